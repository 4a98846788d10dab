"""Results as tables, and as one self-contained HTML page."""

import base64
import io
import re
import warnings
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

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
INK, MUTED = "#1c1c2b", "#55556b"
DOTS_AN_INCH = 150
_BEFORE_A_UNIT = re.compile(r"(?<=\d) (?=(kN|k?g|c?m|s|Hz)\b)")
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
    headings: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    notes: Sequence[str] = ()
    bold: Collection[tuple[int, int]] = ()  # the row and column of each cell that stands out


@dataclass(frozen=True)
class ReportFigure:
    """A finished figure."""

    caption: str
    png_base64: str
    svg: str
    name: str  # a few words, of which its file's name is made
    inches: float = 10  # its width, below a share of which it cannot be read

    @classmethod
    def of(cls, figure: "Figure", caption: str, name: str | None = None) -> "ReportFigure":
        """Without a name, it is called by the title of its first plot."""
        from archsim.lab.reports.labels import move_apart

        png, svg = io.BytesIO(), io.StringIO()
        with warnings.catch_warnings(), plot_style():
            warnings.filterwarnings("ignore", "Glyph .* missing")
            figure.set_dpi(DOTS_AN_INCH)
            figure.draw_without_rendering()
            figure.set_layout_engine("none")  # it is laid out now, which is half the work
            move_apart(figure)
            figure.savefig(png, format="png", dpi=DOTS_AN_INCH, metadata={"Software": None})
            figure.savefig(svg, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
        name = name or figure.axes[0].get_title("left")
        png_base64 = base64.b64encode(png.getvalue()).decode()
        return cls(caption, png_base64, printable(svg.getvalue()), name, figure.get_figwidth())


@dataclass(frozen=True)
class Animation:
    """A finished GIF."""

    caption: str
    gif_base64: str


@dataclass(frozen=True)
class PlainAnswer:
    """The answer in plain words."""

    headline: str
    detail: str = ""
    tone: Literal["plain", "warn", "bad"] = "plain"


@dataclass(frozen=True)
class Subject:
    """What a report is of: its picture, beside its inputs."""

    picture: ReportFigure
    facts: Sequence[tuple[str, str]]  # a label and a value


@dataclass(frozen=True)
class Findings:
    """The main results, each as a topic, a figure and a sentence."""

    results: Sequence[tuple[str, str, str]]


@dataclass(frozen=True)
class Terms:
    """Words, each with its meaning."""

    meanings: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Chapter:
    """Sections under one heading. A folded chapter shows only that until it is opened."""

    title: str
    sections: "Sequence[Section]"
    folded: bool = False


Section = TextTable | ReportFigure | Animation | PlainAnswer | Subject | Findings | Terms | Chapter


def figures_in(sections: Iterable[Section]) -> Iterator[ReportFigure]:
    for section in sections:
        if isinstance(section, Chapter):
            yield from figures_in(section.sections)
        elif isinstance(section, Subject):
            yield section.picture
        elif isinstance(section, ReportFigure):
            yield section


def plot_style() -> AbstractContextManager[None]:
    """Figures are made and saved within this."""
    import matplotlib

    return matplotlib.rc_context(STYLE)  # type: ignore[arg-type]


def page(title: str, lead: str, sections: Iterable[Section], warning: str | None = None, whole: bool = True) -> str:
    """If not `whole`, it is one element to put in another page, such as a notebook, whose look it leaves alone."""
    from jinja2 import Environment

    environment = Environment(autoescape=True, trim_blocks=True, finalize=_shown)
    environment.filters["kind"] = lambda section: type(section).__name__
    environment.filters["units_joined"] = lambda text: _BEFORE_A_UNIT.sub("\N{NO-BREAK SPACE}", text)
    template = environment.from_string(asset("report.html").read_text(encoding="utf-8"))
    return template.render(title=title, lead=lead, sections=sections, warning=warning, whole=whole, version=VERSION)


def _shown(value: object) -> object:
    """What a macro of the template gives has passed through here already."""
    return value if hasattr(value, "__html__") else printable(str(value))
