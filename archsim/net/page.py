"""The files of the page, which are served as they are."""

import hashlib
import io
from functools import cache

import segno

from archsim.base.version import VERSION
from archsim.files.assets import asset

Served = tuple[bytes, str]  # the content and its type
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_VERSION_MARK = b"PAGE_VERSION"  # in index.html


@cache
def _sources() -> dict[str, Served]:
    folder = asset("page")
    paths = sorted(path for path in folder.rglob("*") if path.suffix in _TYPES)
    return {path.relative_to(folder).as_posix(): (path.read_bytes(), _TYPES[path.suffix]) for path in paths}


@cache
def page_version() -> str:
    """It changes with any of the page's files, so nobody has to remember to raise it."""
    return f"{VERSION}-{hashlib.sha256(b''.join(content for content, _ in _sources().values())).hexdigest()[:12]}"


def page_files(link: str) -> dict[str, Served]:
    """By their paths under the link."""
    files, code = dict(_sources()), io.BytesIO()
    index, content_type = files.pop("index.html")
    segno.make_qr(link).save(code, kind="svg", omitsize=True, border=3, light="white")
    return files | {
        "": (index.replace(_VERSION_MARK, page_version().encode()), content_type),
        "qr.svg": (code.getvalue(), "image/svg+xml"),
    }
