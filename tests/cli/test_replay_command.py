import base64
import io
import sys
from html.parser import HTMLParser
from pathlib import Path

import pygame
import pytest

from tests.recorded import EDITIONS, HOSTILE, played, save_data, written
from wargame.cli import main


@pytest.fixture
def replay(monkeypatch, capsys):
    def replay(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["wargame", "replay", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        assert stop.value.code == status, err
        return err if status else out

    return replay


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.texts, self.links = [], []
        self.feed(path.read_text("utf-8"))

    def handle_data(self, data):
        self.texts.append(data)

    def handle_starttag(self, tag, attrs):
        self.links += [value for name, value in attrs if name in ("src", "href")]


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_report_is_printed(replay, tmp_path, edition):
    text, battle = replay(written(tmp_path, save_data(edition)), "--text"), played(edition)
    assert text.startswith(battle.rules.title)
    first = f"{battle.rules.round_name.capitalize()} 1"
    assert all(words in text for words in (battle.result.reason, first, "Took out", "Expected"))


def test_an_unfinished_save_from_before_luck_was_recorded_has_a_report(replay):
    text = replay(Path(__file__).parents[1] / "samples" / "save-1.json", "--text")
    assert "Unfinished: Round" in text and "luck cannot be measured" in text


def test_the_web_page_stands_alone_and_keeps_names_as_text(replay, tmp_path):
    data = save_data("kill-team")
    side = data["setup"]["sides"][0]
    side["team"]["models"][0]["name"] = side["faction"]["short"] = data["setup"]["mission"]["name"] = HOSTILE
    text = replay(written(tmp_path, data), "--text", "--html", tmp_path / "report.html")
    page = Page(tmp_path / "report.html")
    assert f"\n  {HOSTILE}  " in text
    assert HOSTILE in page.texts and all(HOSTILE in each for each in page.texts if "Ørk" in each)
    assert len(set(page.links)) == played("kill-team").state.round + 1
    for link in page.links:
        picture = pygame.image.load(io.BytesIO(base64.b64decode(link.removeprefix("data:image/jpeg;base64,"))))
        assert len({tuple(picture.get_at((x, 400))) for x in range(picture.width)}) > 100


def test_without_a_flag_it_opens_the_window_or_says_what_to_do(replay, tmp_path, monkeypatch):
    path, shown = written(tmp_path, save_data("kill-team")), []
    assert "replay SAVE --text" in replay(path, status=1)
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "x11")
    monkeypatch.setattr(pygame, "quit", lambda: None)
    monkeypatch.setattr("wargame.ui.app.App.run", lambda app, _: shown.append(app.screen))
    replay(path)
    assert shown[0].timeline.frames[-1].state == played("kill-team").state


def test_bad_input_is_refused_with_its_cause(replay, tmp_path):
    data = save_data("kill-team")
    assert "missing.json" in replay(tmp_path / "missing.json", "--text", status=1)
    path = written(tmp_path, data)
    assert "must end in .html" in replay(path, "--html", path, status=1)
    refusal = replay(written(tmp_path, data | {"start": {}}), "--text", status=1)
    assert "battle.json: The record of the battle is damaged at the start" in refusal
