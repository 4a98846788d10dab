"""Which key a press means on any layout, which keys are down, and when one repeats."""

import string
import sys
import unicodedata

import pygame

ARROWS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1, pygame.K_UP: -1j, pygame.K_DOWN: 1j}

_DIGIT_ROW = {getattr(pygame, f"KSCAN_{digit}"): ord(digit) for digit in string.digits}
_US_LAYOUT = {
    **{getattr(pygame, f"KSCAN_{letter.upper()}"): ord(letter) for letter in string.ascii_lowercase},
    pygame.KSCAN_COMMA: pygame.K_COMMA,
    pygame.KSCAN_PERIOD: pygame.K_PERIOD,
}
_SIGNS_IN_THE_WAY = {  # by physical key and the sign that a layout puts there
    (pygame.KSCAN_Q, pygame.K_SEMICOLON): pygame.K_q,  # Greek
    (pygame.KSCAN_Q, pygame.K_SLASH): pygame.K_q,  # Hebrew
    (pygame.KSCAN_W, pygame.K_QUOTE): pygame.K_w,  # Hebrew
    (pygame.KSCAN_COMMA, pygame.K_SEMICOLON): pygame.K_PERIOD,  # AZERTY, whose full stop is this key with Shift
}
_TWINS = {
    **{getattr(pygame, f"K_KP{digit}"): ord(digit) for digit in string.digits},
    pygame.K_KP_PERIOD: pygame.K_PERIOD,
    pygame.K_KP_ENTER: pygame.K_RETURN,
    pygame.K_RSHIFT: pygame.K_LSHIFT,
}
_KEYPAD_ARROWS = {
    pygame.K_KP4: pygame.K_LEFT,
    pygame.K_KP6: pygame.K_RIGHT,
    pygame.K_KP8: pygame.K_UP,
    pygame.K_KP2: pygame.K_DOWN,
}


def meant_key(key: int, scancode: int, modifiers: int) -> int:
    """The key as shortcuts name it: a Latin letter, a digit of the top row, the main Enter, the left Shift."""
    num_lock = modifiers & pygame.KMOD_NUM or sys.platform == "darwin"  # a Mac has no such key
    if key in _KEYPAD_ARROWS and not num_lock:
        return _KEYPAD_ARROWS[key]
    if key in _TWINS:
        return _TWINS[key]
    if scancode in _DIGIT_ROW:
        return _DIGIT_ROW[scancode]
    if _is_of_another_script(key):
        return _US_LAYOUT.get(scancode, key)
    return _SIGNS_IN_THE_WAY.get((scancode, key), key)


def _is_of_another_script(key: int) -> bool:
    return 128 <= key <= sys.maxunicode and not unicodedata.name(chr(key), "").startswith("LATIN")


class Keyboard:
    """The keys that are down. The last one pressed repeats by the frames' time.

    pygame's own repeat runs on a timer, which goes on firing through a stall, while the key's release waits unread.
    """

    def __init__(self, repeat_after_s: float = 0.3, repeat_every_s: float = 0.04) -> None:
        self._after_s, self._every_s = repeat_after_s, repeat_every_s
        # What each physical key meant when it went down: Num Lock or the layout may change before it comes up.
        self._down: dict[int, int] = {}
        self._repeating: int | None = None
        self._until_repeat_s = 0.0

    @property
    def held(self) -> set[int]:
        return set(self._down.values())

    def press(self, event: pygame.event.Event) -> int | None:
        """The key that is meant, or None if it was down already."""
        key = meant_key(event.key, getattr(event, "scancode", 0), getattr(event, "mod", 0))
        return self.hold(self._physical(event), key)

    def release(self, event: pygame.event.Event) -> None:
        self.lift(self._physical(event))

    def hold(self, physical: int, key: int) -> int | None:
        if physical in self._down:
            return None
        self._down[physical] = key
        if key != pygame.K_LSHIFT:
            self._repeating, self._until_repeat_s = physical, self._after_s
        return key

    def lift(self, physical: int) -> None:
        self._down.pop(physical, None)

    def release_all(self) -> None:
        self._down.clear()

    def stop_repeating(self) -> None:
        self._repeating = None

    def repeat(self, seconds: float) -> int | None:
        """Let time pass, and give the key that is due to repeat, if any."""
        if self._repeating not in self._down:
            return None
        self._until_repeat_s -= seconds
        if self._until_repeat_s > 0:
            return None
        self._until_repeat_s = max(self._until_repeat_s + self._every_s, 0)
        return self._down[self._repeating]

    @staticmethod
    def _physical(event: pygame.event.Event) -> int:
        """A key without a scancode goes by its own code, negated to keep the two apart."""
        return int(getattr(event, "scancode", 0) or -event.key)
