import uuid
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

import archsim

# The same examples on every run, and nothing that depends on how busy the machine is.
settings.register_profile(
    "archsim",
    derandomize=True,
    deadline=None,
    max_examples=30,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("archsim")


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """No test may touch the real autosaves or pictures."""
    folder = tmp_path_factory.getbasetemp() / f"data-{uuid.uuid4().hex}"
    monkeypatch.setattr("archsim.files.data_folder.user_data_path", lambda *_, **__: folder)
    monkeypatch.setattr("archsim.files.pictures.user_pictures_path", lambda: folder / "their pictures")
    return folder


@pytest.fixture
def no_display(monkeypatch):
    import pygame

    pygame.display.quit()
    monkeypatch.setenv("SDL_VIDEODRIVER", "none such")


@pytest.fixture
def text_input(monkeypatch):
    """What SDL was last told about text input, which pygame cannot be asked. It starts on, as in SDL."""
    told = SimpleNamespace(on=True, rectangle=None)
    monkeypatch.setattr("pygame.key.start_text_input", lambda: setattr(told, "on", True))
    monkeypatch.setattr("pygame.key.stop_text_input", lambda: setattr(told, "on", False))
    monkeypatch.setattr("pygame.key.set_text_input_rect", lambda rectangle: setattr(told, "rectangle", rectangle))
    return told


@pytest.fixture(scope="session")
def record():
    game = archsim.Game(seed=3)
    game.play()
    return game.record()


@pytest.fixture(scope="session")
def held_record():
    """Its last step is a hold of several seconds."""
    game = archsim.Game(players="Ann,Ben", seed=5)
    game.act(archsim.Roll())
    game.act(archsim.Choose(3))
    game.act(game.view().by_hand(game.legal_actions()[0], speed_cm_s=1))
    return game.record()
