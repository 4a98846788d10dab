"""Results as tables, and as one self-contained HTML page."""

import base64
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from archsim.arguments import PathLike
from archsim.errors import InputError, printable
from archsim.files.assets import asset
from archsim.version import VERSION

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Okabe and Ito's palette, which stays distinct for colour-blind readers.
BLUE, VERMILION, GREEN, PURPLE, ORANGE, SKY = SERIES = (
    "#0072B2",
    "#D55E00",
    "#009E73",
    "#CC79A7",
    "#E69F00",
    "#56B4E9",
)
STYLE = {
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "axes.titlesize": 11,
    "axes.axisbelow": True,
    "figure.constrained_layout.use": True,
    "grid.color": "#e4e4ea",
    "legend.frameon": False,
    "text.parse_math": False,  # a design's name is plain text
}


@dataclass(frozen=True)
class Table:
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class Picture:
    caption: str
    png_base64: str

    @classmethod
    def of(cls, figure: "Figure", caption: str) -> "Picture":
        import warnings

        buffer = io.BytesIO()
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")
            figure.savefig(buffer, format="png", dpi=130, metadata={"Software": None})
        return cls(caption, base64.b64encode(buffer.getvalue()).decode())


def page(title: str, lead: str, sections: Iterable[Table | Picture]) -> str:
    from jinja2 import Environment

    environment = Environment(autoescape=True, trim_blocks=True, finalize=lambda value: printable(str(value)))
    template = environment.from_string(asset("report.html").read_text(encoding="utf-8"))
    return template.render(title=title, lead=lead, sections=sections, version=VERSION)


def check_folder(folder: PathLike, marker: str, others: Iterable[str]) -> None:
    """Refuse a folder where files of ours would replace those that another kind of run, or a person, put there."""
    path = Path(folder)
    if blocked := next((part for part in (path, *path.parents) if part.exists() and not part.is_dir()), None):
        raise InputError(f"{blocked} is a file, not a folder.")
    if not (path / marker).exists() and (taken := [name for name in others if (path / name).exists()]):
        raise InputError(f"{folder} already holds a {taken[0]} from something else. Choose another folder.")
