"""The one passing remark that a table shows: news, a hint, or why something was refused."""

from typing import NamedTuple

from archsim.table.moment import Remark

NOTICE_S = 4.5


class Notice(NamedTuple):
    """It is shown for `NOTICE_S` at most."""

    remark: Remark
    since_s: float
    only_for: int | None = None  # a seat
    while_waiting: bool = False  # it ends as soon as a person may act

    def shown_to(self, seat: int | None, now_s: float) -> bool:
        return now_s < self.since_s + NOTICE_S and self.only_for in (None, seat)
