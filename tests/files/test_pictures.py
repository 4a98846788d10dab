import pytest

from archsim.base.errors import ArchsimError
from archsim.files.pictures import save_gif


def test_each_gif_has_a_new_name_in_the_pictures_folder(data_folder):
    (pictures := data_folder / "their pictures").mkdir(parents=True)
    assert save_gif(b"one").in_pictures and save_gif(b"two").in_pictures
    assert {path.read_bytes() for path in (pictures / "archsim").iterdir()} == {b"one", b"two"}


def test_no_pictures_folder_is_made(data_folder):
    path, in_pictures = save_gif(b"one")
    assert (path.parent, in_pictures) == (data_folder / "pictures", False)
    assert not (data_folder / "their pictures").exists()


def test_the_data_folder_stands_in_and_the_last_failure_names_its_cause_alone(data_folder):
    (data_folder / "their pictures").mkdir(parents=True)
    (data_folder / "their pictures/archsim").touch()
    (data_folder / "pictures").touch()
    with pytest.raises(ArchsimError, match=r"^[A-Z][^/\\]+\.$"):
        save_gif(b"one")
    (data_folder / "pictures").unlink()
    assert save_gif(b"one").path.read_bytes() == b"one"
