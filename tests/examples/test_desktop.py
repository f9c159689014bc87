"""The desktop game, through posted mouse and keyboard events."""

import runpy
import sys

import pytest

import clock_solitaire as cs
from clock_solitaire import Phase, testing

from ..helpers import wrong_pile

pygame = pytest.importorskip("pygame")

from examples.desktop.app import App  # noqa: E402
from examples.desktop.board import LAYOUT  # noqa: E402
from examples.desktop.canvas import Canvas  # noqa: E402
from examples.desktop.player import Player  # noqa: E402


@pytest.fixture(autouse=True)
def no_screen(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(cs, "new_seed", lambda: "61")


class User:
    def __init__(self, folder, size=(960, 640)):
        self.app = App(Player(folder))
        self.app.window = pygame.display.set_mode(size, pygame.RESIZABLE)
        pygame.event.clear()

    @property
    def game(self):
        return self.app.player.session.game

    def post(self, kind, wait=5, **details):
        pygame.event.post(pygame.event.Event(kind, details))
        self.app.frame(wait)

    def click(self, point, wait=5):
        pixel = tuple(Canvas(self.app.window).to_pixels(point))
        self.post(pygame.MOUSEBUTTONDOWN, wait, pos=pixel, button=1)

    def press(self, *labels):
        for label in labels:
            self.click(next(b for b in self.app.scene.buttons() if b.label == label).rect.center)

    def pick(self, position, wait=5):
        self.click(LAYOUT.pile(position).center, wait)

    def type(self, *keys):
        for key in keys:
            self.post(pygame.KEYDOWN, key=pygame.key.key_code(key))

    def finish(self):
        for _ in range(54):
            if not self.game.phase.ended:
                self.pick(cs.hint(self.game))

    def quit(self):
        pygame.event.post(pygame.event.Event(pygame.QUIT))
        self.app.run()

    def dial(self):
        return pygame.image.tobytes(self.app.window.subsurface(0, 0, 660, 640), "RGB")


@pytest.mark.parametrize("size", [(960, 640), (400, 700), (1500, 700)])
def test_a_game_is_played_to_the_end_with_the_mouse(tmp_path, size):
    user = User(tmp_path, size)
    user.press("3", "Practice", "Watch", "New game")
    assert user.game.rules == cs.Rules.level(3, practice=True, variant="watch")
    user.pick(wrong_pile(user.game))
    user.finish()
    assert (user.game.phase, user.game.score) == (Phase.WON, 47)
    while user.game.phase is Phase.WON:
        user.press("Next round")
        user.finish()
    assert user.game.phase is Phase.LOST
    user.press("Menu (Esc)")
    stats = Player(tmp_path).stats
    assert (stats.played, stats.won) == (1, 1)
    assert stats.high_scores(user.game.rules)[0].score == user.game.score


def test_a_game_is_played_with_the_keyboard(tmp_path):
    user = User(tmp_path)
    user.type("down", "down", "return")
    assert user.app.player.settings.level == 2
    user.type("left", "return", "left", "return")
    user.type("up", "left", "return")
    assert user.game.score == 1
    while not user.game.phase.ended:
        user.type("c1234567890-="[cs.hint(user.game).value])
    user.type("return")
    assert (user.game.round, user.game.score) == (2, 52)


def test_cards_glide_and_the_dial_turns_before_a_click_is_taken(tmp_path):
    user = User(tmp_path)
    user.press("3", "New game")
    while not isinstance(cs.step(user.game).events[-1], cs.Rotated):
        user.pick(cs.hint(user.game))
    user.pick(cs.hint(user.game), wait=0)
    score, frames = user.game.score, set()
    for _ in range(23):
        user.pick(cs.hint(user.game), wait=0.05)
        frames.add(user.dial())
    assert len(frames) == 23
    assert user.game.score == score


def test_a_wrong_pile_is_shown(tmp_path):
    user = User(tmp_path)
    user.press("New game")
    before = user.dial()
    user.pick(wrong_pile(user.game), wait=0.1)
    assert user.dial() != before
    assert user.app.scene.message.startswith("Wrong")


def test_a_pause_stops_the_time_shows_no_card_and_takes_no_move(tmp_path):
    user = User(tmp_path)
    user.press("New game", "Pause (P)")
    game, screen = user.game, user.dial()
    user.pick(cs.hint(game))
    user.type("-", "h", "u")
    assert user.game == game
    user.type("p", "-")
    user.post(pygame.WINDOWFOCUSLOST)
    assert (user.game.score, user.dial()) == (1, screen)


def test_the_game_is_saved_on_exit_and_resumed(tmp_path):
    user = User(tmp_path)
    user.press("Winnable", "New game", "Undo (U)", "Hint (H)")
    user.type("return", "escape")
    user.quit()
    later = User(tmp_path)
    assert later.game == user.game
    later.press("Resume")
    later.finish()
    stats = later.app.player.stats
    assert (stats.won, stats.high_scores(later.game.rules)) == (1, ())


def test_an_abandoned_game_is_recorded(tmp_path):
    user = User(tmp_path)
    user.press("New game")
    user.type("-", "escape", "n")
    assert (Player(tmp_path).stats.played, user.game.score) == (1, 0)


def test_two_windows_keep_each_others_statistics(tmp_path):
    players = Player(tmp_path), Player(tmp_path)
    for level, player in enumerate(players, 1):
        player.settings.level = level
        player.new_game().pick(cs.Position(1))
        player.record()
    assert Player(tmp_path).stats.played == 2


def test_an_empty_pile_is_no_second_chance(tmp_path):
    (tmp_path / "game.json").write_text(
        cs.dumps(testing.game_in(Phase.CHOOSE, cs.Rules(variant="relaxed")))
    )
    user = User(tmp_path)
    user.type("return", "c")
    assert user.app.scene.message.startswith("That pile has no face-down card")


@pytest.mark.parametrize("name", ["game.json", "stats.json", "settings.json"])
@pytest.mark.parametrize("content", ["{", "[]", '{"variant": "x"}'])
def test_a_damaged_file_is_set_aside_and_not_lost(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    user = User(tmp_path)
    user.press("New game")
    assert name in user.app.player.notice
    assert [path.read_text() for path in tmp_path.glob("*.damaged")] == [content]


def test_the_documented_command_starts_and_stops(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["desktop", "--data", str(tmp_path / "new")])
    pygame.display.init()
    pygame.event.post(pygame.event.Event(pygame.QUIT))
    runpy.run_module("examples.desktop", run_name="__main__")
    assert (tmp_path / "new" / "settings.json").exists()
