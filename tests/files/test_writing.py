import os
import stat

import pytest

from archsim import ArchsimError
from archsim.files.writing import write_atomically


@pytest.mark.skipif(os.name != "posix", reason="modes are POSIX")
@pytest.mark.parametrize("mode", [0o600, 0o664, 0o755])
def test_saving_over_a_file_keeps_its_mode(tmp_path, mode):
    path = tmp_path / "save.json"
    write_atomically(path, "old")
    path.chmod(mode)
    write_atomically(path, "new")
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("new", mode)


def test_a_failed_save_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    write_atomically(tmp_path / "save.json", "old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(ArchsimError, match="No space left"):
        write_atomically(tmp_path / "save.json", "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
