import sys
from unittest.mock import Mock

import pygame
import pytest
from window import Person

from archsim.screen.ui.desktop import copy_text, open_folder


def test_text_reaches_the_clipboard():
    Person()
    assert copy_text(text := "Daily\n23 pieces · Zoë")
    scrap = pygame.scrap
    assert text == (scrap.get_text() if hasattr(scrap, "get_text") else scrap.get("text/plain;charset=utf-8").decode())


def test_a_missing_clipboard_is_reported(monkeypatch):
    Person()
    monkeypatch.setattr(pygame, "scrap", Mock(**{"put_text.side_effect": pygame.error}))
    assert not copy_text("23 pieces")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows needs no program on the path")
def test_a_folder_is_handed_to_the_file_manager_if_there_is_one(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert not open_folder(tmp_path)
    for name in ("open", "xdg-open"):
        (tmp_path / name).write_text('#!/bin/sh\n: > "$1/opened"\n')
        (tmp_path / name).chmod(0o700)
    assert open_folder(tmp_path)
    assert (tmp_path / "opened").exists()
