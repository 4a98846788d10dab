"""The folders that results go to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from archsim.base.arguments import PathLike
from archsim.files import drafts
from archsim.files.kinds import FileKind, beginning_with
from archsim.files.writing import Content, as_folder, check_writable, write_together
from archsim.lab.reports.figure_files import figure_files
from archsim.lab.reports.page import ReportFigure


@dataclass(frozen=True)
class ResultFolder:
    """The files that one command's result is made of, by name. Any other file in its folder is left alone."""

    kinds: Mapping[str, FileKind]

    def checked(self, folder: PathLike) -> Path:
        """Its path, if a result may be written there."""
        path = as_folder(folder)
        drafts.clear_abandoned(path)
        for name, kind in self.kinds.items():
            kind.check_replaceable(path / name, "Choose another folder.")
        check_writable(path)
        return path

    def write(
        self,
        folder: PathLike,
        files: Mapping[str, Content | None],
        pictures: Sequence[ReportFigure],
        rename: Mapping[str, str] | None = None,
    ) -> None:
        """Replace the earlier result as a whole. None is a file that this result lacks, so an earlier one's goes."""
        path = self.checked(folder)
        figures, stale = figure_files(path, pictures)
        present = {name: content for name, content in files.items() if content is not None}
        write_together(path, present | figures, [*files, *stale], rename)


def report_titled(pattern: str, noun: str) -> FileKind:
    """A page that `page` made, with a title that begins so."""
    head = rb'\s*<!doctype html>.*?<title>(%s)[^<]*</title>\s*(<div class="archsim">|<style>)' % pattern.encode()
    titled = beginning_with(head, noun)
    return FileKind(noun, lambda path: titled.recognises(path) and b"<footer>archsim " in path.read_bytes())
