"""The game's advice is written for mouse and keys. These are its words for a gamepad."""

import re
from functools import lru_cache

_PHRASES = {
    r"Click the \w+ below, or press \d+": "Use LB and RB",
    r"Click a cup, or use the arrows and Enter": "Use the stick and A",
    r"Click, or press Enter": "Press A",
    r"Click to\b": "Press A to",
    r"the wheel, or Q and E": "the triggers",
    r"the mouse or the arrows": "the stick",
    r"by mouse or arrows": "with the stick",
    r"\bEnter\b": "A",
}


@lru_cache(maxsize=64)
def for_pad(text: str) -> str:
    for phrase, instead in _PHRASES.items():
        text = re.sub(phrase, instead, text)
    return text
