"""Where pictures that a player saves are kept."""

import os
import secrets
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_pictures_path

from archsim.base.errors import ArchsimError
from archsim.files import data_folder
from archsim.files.writing import write_atomically


class SavedPicture(NamedTuple):
    """Where it went."""

    path: Path
    in_pictures: bool  # in the person's own Pictures folder, and not in the data folder


def save_gif(content: bytes) -> SavedPicture:
    """Under a new name, in the first folder that takes it. The error names the cause, and no file."""
    # Two windows may save in the same second.
    name = f"fall-{datetime.now().astimezone():%Y-%m-%d-%H%M%S}-{secrets.token_hex(3)}.gif"
    pictures = user_pictures_path()
    places = [SavedPicture(data_folder.root() / "pictures" / name, False)]
    # A desktop that has no Pictures folder names the home folder in its place.
    if os.path.isdir(pictures) and pictures != Path.home():  # noqa: PTH112 (never raises)
        places.insert(0, SavedPicture(pictures / "archsim" / name, True))
    for place in places:
        try:
            write_atomically(place.path, content)
        except ArchsimError as error:
            cause = str(error).rpartition(": ")[2]
        else:
            return place
    raise ArchsimError(cause)
