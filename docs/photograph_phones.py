"""Take the manual's picture of the guests' page, in Chromium: the lobby, a hold, and that hold on another phone.

python docs/photograph_phones.py
"""

import io
import sys
import tempfile
from pathlib import Path
from unittest import mock

from PIL import Image

from archsim.table.toys import PARTY_TOY, playable

sys.path.append(str(Path(__file__).parent.parent / "tests/support"))
from browser_guests import Phone
from browsers import LiveHost, chromium

GAP = 24  # pixels between two phones


def photograph(phone: Phone) -> Image.Image:
    phone.page.wait_for_timeout(300)
    return Image.open(io.BytesIO(phone.page.screenshot()))


def three_phones() -> list[Image.Image]:
    with chromium() as browser, LiveHost(haste=1, best_of=3) as host:
        ann = Phone(browser, host.url).sit("Ann")
        lobby = photograph(ann)
        ben = Phone(browser, host.url).sit("Ben")
        host.set_up(lambda state: state.need == "place" and state.decider == 0 and state.pieces_placed >= 7)
        ann.wait_for_task("take")
        ann.take()
        ann.until(lambda: ann.ease() == "safe" and not ann.page.wait_for_timeout(1000) and ann.ring == "safe")
        return [lobby, photograph(ann), photograph(ben)]


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch("archsim.files.data_folder.root", lambda: Path(folder)),
        mock.patch("tables.load_toy", lambda changes: playable(PARTY_TOY)),
    ):
        phones = three_phones()
    width, height = phones[0].size
    picture = Image.new("RGBA", (len(phones) * (width + GAP) - GAP, height))
    for place, phone in enumerate(phones):
        picture.paste(phone, (place * (width + GAP), 0))
    picture.save(Path(__file__).with_name("pictures") / "phones.png", optimize=True)


if __name__ == "__main__":
    main()
