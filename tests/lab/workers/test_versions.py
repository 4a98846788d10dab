import sys
from types import SimpleNamespace

from archsim.lab.workers.versions import versions_of


def test_a_library_is_known_by_its_number_and_a_users_package_by_all_its_source(tmp_path, monkeypatch):
    folder = tmp_path / "site-packages/team"
    folder.mkdir(parents=True)
    package = SimpleNamespace(__version__="1.0", __file__=str(folder / "__init__.py"), __path__=[str(folder)])
    monkeypatch.setitem(sys.modules, "team", package)
    seen = []
    for source in ("A = 1", "A = 2"):
        (folder / "imported_later.py").write_text(source)
        assert versions_of(["team.bots", "json", "archsim.game"], own=[]) == {"team": "1.0"}
        seen.append(versions_of(["team.bots"], own=["team.bots"]))
    assert seen[0] != seen[1]
