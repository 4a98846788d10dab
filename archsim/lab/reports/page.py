"""Results as tables, and as one self-contained HTML page."""

import base64
import io
import warnings
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from archsim.base.errors import printable
from archsim.base.version import VERSION
from archsim.files.assets import asset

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
    "svg.fonttype": "none",  # text stays text, to be searched and edited
    "svg.hashsalt": "archsim",  # or ids would be random
    "text.parse_math": False,  # a design's name is plain text
}


@dataclass(frozen=True)
class TextTable:
    """Rows of finished text, for a terminal or a page."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class ReportFigure:
    """A finished figure."""

    caption: str
    png_base64: str
    svg: str
    name: str  # a few words, of which its file's name is made

    @classmethod
    def of(cls, figure: "Figure", caption: str, name: str | None = None) -> "ReportFigure":
        """Without a name, it is called by the title of its first plot."""
        png, svg = io.BytesIO(), io.StringIO()
        with warnings.catch_warnings(), plot_style():
            warnings.filterwarnings("ignore", "Glyph .* missing")
            figure.savefig(png, format="png", dpi=130, metadata={"Software": None})
            figure.set_layout_engine("none")  # it is laid out now, which is half the work
            figure.savefig(svg, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
        name = name or figure.axes[0].get_title("left")
        return cls(caption, base64.b64encode(png.getvalue()).decode(), printable(svg.getvalue()), name)


@dataclass(frozen=True)
class Animation:
    """A finished GIF."""

    caption: str
    gif_base64: str


Section = TextTable | ReportFigure | Animation


def plot_style() -> AbstractContextManager[None]:
    """Figures are made and saved within this."""
    import matplotlib

    return matplotlib.rc_context(STYLE)  # type: ignore[arg-type]


def page(title: str, lead: str, sections: Iterable[Section], warning: str | None = None, whole: bool = True) -> str:
    """If not `whole`, it is one element to put in another page, such as a notebook, whose look it leaves alone."""
    from jinja2 import Environment

    environment = Environment(autoescape=True, trim_blocks=True, finalize=_shown)
    template = environment.from_string(asset("report.html").read_text(encoding="utf-8"))
    return template.render(title=title, lead=lead, sections=sections, warning=warning, whole=whole, version=VERSION)


def _shown(value: object) -> object:
    """What a macro of the template gives has passed through here already."""
    return value if hasattr(value, "__html__") else printable(str(value))
