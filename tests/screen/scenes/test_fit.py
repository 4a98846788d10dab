"""Every scene around the game, at its fullest, on the smallest stages."""

from datetime import date

import pygame
import pytest
from window import check_buttons, opened

from archsim import save_record
from archsim.table.remembered import DailyResult

WAYS = [
    [],
    ["Quizzes"],
    ["Friends"],
    ["Friends", "Who sits here?"],
    ["Friends", "Classic"],
    *(["Friends", *["Add a seat"] * added] for added in range(1, 7)),
    ["Friends", "Add a phone"],
    ["Ladder"],
    ["Ladder", "Start afresh"],
    ["Daily"],
    ["Challenges"],
    ["Solo"],
    ["Earlier games"],
    ["How to play"],
    ["Settings"],
    ["Settings", "Records"],
]


@pytest.mark.parametrize("size", [(800, 450), (450, 800), (560, 560), (1260, 450)])
def test_buttons_are_inside_the_stage_and_apart_and_the_arrows_reach_them(size, record, data_folder):
    person, flow = opened(players=("A name as long as can be", "bot:expert"))
    app = person.app
    person.press(pygame.K_RETURN)  # so that a ladder match waits
    flow.menu()
    for number in range(9):
        save_record(record, data_folder / "games" / f"{number}.json")
        app.memory.count(f"Person {number}", won=1, rungs=5)
    app.memory.remember(text_size=1.3, dailies={date.today(): DailyResult(score=17)})
    pygame.display.set_mode(size)
    for way in WAYS:
        flow.menu()
        flow.settings.players = flow.settings.players[:2]
        app.frame(0)
        for label in way:
            person.click_button(label)
        person.pass_frames(9)
        app.frame(0)
        stage = app.canvas.box
        assert min(size) > 450 or (stage.width, stage.height) == size
        check_buttons(app, way)
