import sys
from dataclasses import replace

import numpy as np
import pytest

from archsim.lab.workers.import_watch import ImportWatch
from archsim.lab.workers.user_code import CannotLoad, Requirement, UserCode
from archsim.lab.workers.versions import packages_named_by, version_of


def test_a_library_is_known_by_its_number_and_a_users_package_by_all_its_source(tmp_path, monkeypatch):
    folder = tmp_path / "site-packages/team"
    folder.mkdir(parents=True)
    (folder / "__init__.py").write_text("raise SystemExit")
    monkeypatch.syspath_prepend(folder.parent)
    seen = []
    for source in (b"A = 1\n", b"A = 1\r\n", b"A = 2\n"):
        (folder / "imported_later.py").write_bytes(source)
        seen.append(version_of("team", own=["team"]))
    assert seen[0] == seen[1] != seen[2]
    assert [version_of(name, own=[]) for name in ("numpy", "json", "nowhere")] == [np.__version__, None, None]


def test_imports_are_followed_through_helpers_but_not_into_libraries(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text("import archsim.game\ndef act():\n    from aide import plan\n")
    (tmp_path / "aide.py").write_text("import mine, numpy.linalg, garbled\nfrom . import nothing\n")
    (tmp_path / "garbled.py").write_text("import (")
    monkeypatch.syspath_prepend(tmp_path)
    assert packages_named_by(["mine"]) == {"mine", "aide", "numpy", "garbled"}


@pytest.mark.parametrize("named", [True, False])
def test_a_library_that_archsim_imports_too_is_compared_if_the_bot_names_it(monkeypatch, named):
    monkeypatch.setattr(sys, "meta_path", list(sys.meta_path))
    code = UserCode("mine", str, "mine", {"mine": None}, 60).packed()
    watch = ImportWatch(replace(code, requirements={"numpy": Requirement("1.0", named)}))
    if named:
        with pytest.raises(CannotLoad, match=rf"another version of numpy \({np.__version__}, where yours is 1.0\)"):
            watch.check()
    else:
        assert watch.check() is None
