"""The desktop game, through posted mouse and keyboard events."""

import re
import runpy
import shutil
import sys
import time

import pytest

import clock_solitaire as cs
from clock_solitaire import Phase, Position, testing, ui
from clock_solitaire.profile import Profile

from ..helpers import DATA, ROOT, Clock, english_in, tries_missing_sevens, wrong_pile

pygame = pytest.importorskip("pygame")

from examples.desktop.app import App  # noqa: E402
from examples.desktop.board import LAYOUT  # noqa: E402
from examples.desktop.canvas import Canvas  # noqa: E402
from examples.desktop.player import Player  # noqa: E402
from examples.german import GERMAN  # noqa: E402

CHARACTERS = {"return": "\r", "escape": "\x1b"}


@pytest.fixture(autouse=True)
def no_screen(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(cs, "new_seed", lambda: "61")


class User:
    """Waits five seconds after each input, unless told otherwise."""

    def __init__(self, folder, size=(960, 640), wording=None, clock=None):
        self.clock = clock or Clock()
        self.profile = Profile(folder, clock=self.clock)
        self.app = App(Player(self.profile, wording), self.clock)
        self.app.window = pygame.display.set_mode(size, pygame.RESIZABLE)
        pygame.event.clear()

    @property
    def game(self):
        return self.profile.session.game

    def wait(self, seconds):
        if isinstance(self.clock, Clock):
            self.clock.now += seconds
        else:
            time.sleep(seconds)
        self.app.frame()

    def post(self, kind, wait=5, **details):
        pygame.event.post(pygame.event.Event(kind, details))
        self.app.frame()
        self.wait(wait)

    def mouse(self, kind, point, wait=5):
        self.post(kind, wait, pos=tuple(self.app.canvas().to_pixels(point)), button=1)

    def button(self, label):
        return next(each for each in self.app.scene.buttons() if each.label == label).rect.center

    def press(self, *labels):
        for label in labels:
            self.mouse(pygame.MOUSEBUTTONDOWN, self.button(label))

    def pick(self, position, wait=5):
        self.mouse(pygame.MOUSEBUTTONDOWN, LAYOUT.pile(position).center, wait)

    def type(self, *keys, wait=5):
        for key in keys:
            character = CHARACTERS.get(key, key if len(key) == 1 else "")
            self.post(pygame.KEYDOWN, wait, key=pygame.key.key_code(key), unicode=character)
            if len(key) == 1:  # As SDL does.
                self.post(pygame.TEXTINPUT, 0, text=key)

    def finish(self, wait=5):
        for _ in range(54):
            if not self.game.phase.ended:
                self.pick(cs.hint(self.game), wait)

    def quit(self):
        pygame.event.post(pygame.event.Event(pygame.QUIT))
        self.app.run()

    def dial(self):
        return pygame.image.tobytes(self.app.window.subsurface(0, 0, 660, 600), "RGB")


@pytest.fixture
def written(monkeypatch):
    """Every piece of text that is drawn."""
    texts, text = [], Canvas.text
    monkeypatch.setattr(
        Canvas,
        "text",
        lambda self, words, *a, **k: texts.append(words) or text(self, words, *a, **k),
    )
    return texts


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
    stats = Profile(tmp_path).stats
    assert (stats.played, stats.won) == (1, 1)
    assert stats.high_scores(user.game.rules)[0].score == user.game.score


def test_a_game_is_played_with_the_keyboard(tmp_path):
    user = User(tmp_path)
    user.type("down", "down", "return", "n", "up", "left", "left", "return")
    assert (user.game.rules, user.game.score) == (cs.Rules.level(2), 1)
    while not user.game.phase.ended:
        user.type("c1234567890-="[cs.hint(user.game).value])
    user.type("return")
    assert (user.game.round, user.game.score) == (2, 52)


@pytest.mark.parametrize(
    ("key", "shown", "pile"),
    [("6", "-", 11), ("0", "=", 12), ("[4]", "4", 4), ("[-]", "-", 11), ("c", "C", 0)],
)
def test_a_key_plays_the_pile_that_it_shows(tmp_path, key, shown, pile):
    user = User(tmp_path)
    user.press("New game")
    user.post(pygame.KEYDOWN, key=pygame.key.key_code(key), unicode=shown)
    assert user.game.moves[1] == cs.Place(Position(pile))


@pytest.mark.parametrize(("pile", "gap", "score"), [(3, 0.08, -5), (11, 0.3, 1), (3, 0.7, -10)])
def test_a_double_click_counts_once_in_real_time(pile, gap, score):
    user = User(None, clock=time.monotonic)
    user.type("n", wait=0)
    user.pick(Position(pile), wait=gap)
    user.pick(Position(pile), wait=0)
    assert user.game.score == score


@pytest.mark.parametrize("gap", [0, 0.15])
def test_a_player_who_never_waits_for_an_animation_loses_no_move(gap):
    user = User(None)
    user.press("3")
    user.type("n", wait=gap)
    for placed in range(1, 53):
        user.pick(cs.hint(user.game), gap)
        assert user.game.score == placed
        assert not gap or len(user.app.scene.board.queue) <= 3


def test_the_dial_is_seen_to_turn_until_a_move_ends_that():
    user = User(None)
    user.press("2")
    user.type("n", wait=0.55)
    frames = set()
    for _ in range(10):
        user.wait(0.05)
        frames.add(user.dial())
    assert len(frames) == 10
    user.pick(cs.hint(user.game), wait=0)
    assert list(map(type, user.app.scene.board.queue)) == [cs.Placed, cs.Revealed]


def test_the_card_can_be_dragged_to_its_pile_or_dropped_elsewhere_for_nothing():
    user = User(None)
    user.press("New game")
    for target, score in [((5, 5), 0), (LAYOUT.pile(Position(11)).center, 1)]:
        before = user.dial()
        user.mouse(pygame.MOUSEBUTTONDOWN, LAYOUT.hand.center)
        user.mouse(pygame.MOUSEMOTION, target)
        assert user.dial() != before
        user.mouse(pygame.MOUSEBUTTONUP, target)
        assert user.game.score == score


def test_a_doubled_press_is_one_action():
    user = User(None)

    def double_click(label):
        point = user.button(label)
        user.mouse(pygame.MOUSEBUTTONDOWN, point, 0.2)
        user.mouse(pygame.MOUSEBUTTONDOWN, point)

    double_click("New game")
    double_click("Pause")
    assert (user.game.score, user.profile.session.paused) == (0, True)
    double_click("Play on")
    user.finish()
    double_click("Next round")
    assert (user.game.round, user.profile.session.paused) == (2, False)
    while not user.game.phase.ended:
        user.type("h", "return", wait=0.1)
    user.type(*["return"] * 10, wait=0.1)
    assert user.game.phase is Phase.LOST


def test_a_wrong_pile_is_shown_without_a_number():
    user = User(None)
    user.press("New game")
    before = user.dial()
    user.pick(wrong_pile(user.game), wait=0.1)
    assert user.dial() != before
    assert user.app.scene.message == "Wrong: the jack of diamonds does not go there (-5)."


def test_a_pause_stops_the_time_shows_no_card_and_takes_no_move():
    user = User(None)
    user.press("New game", "Pause")
    game, screen = user.game, user.dial()
    user.pick(cs.hint(game))
    user.type("-", "h", "u")
    assert user.game == game
    user.type("p", "-")
    user.post(pygame.WINDOWFOCUSLOST)
    assert (user.game.score, user.dial()) == (1, screen)


def test_nothing_is_drawn_while_nothing_changes():
    user = User(None)

    def frames_in_ten_seconds():
        drawn = 0
        for _ in range(100):
            user.clock.now += 0.1
            drawn += user.app.frame()
        return drawn

    user.wait(1)
    assert frames_in_ten_seconds() == 0
    user.press("New game")
    user.wait(1)
    assert frames_in_ten_seconds() == 0  # The clock waits for the first move.
    user.type("-")
    user.wait(1)
    assert 9 <= frames_in_ten_seconds() <= 11
    user.press("Pause")
    assert frames_in_ten_seconds() == 0


def test_undo_redo_restart_and_giving_up():
    user = User(None)
    user.press("New game")
    user.type("-")
    scores = []
    for label in ("Undo", "Redo", "Give up", "Undo", "Restart"):
        user.press(label)
        scores.append((user.game.score, user.game.phase.ended))
    assert scores == [(0, False), (1, False), (1, True), (1, False), (0, False)]


def test_a_loss_can_be_explained_and_undoing_it_afterwards_is_help(written):
    user = User(None)
    user.type("s", "0", "return")
    user.finish()
    before = user.dial()
    user.press("Why?")
    assert user.dial() != before
    assert any("wait on each other" in text for text in written)
    user.press("Back", "Review")
    assert {"Cards placed: 42", "Often missed"} <= {text.split(".")[0] for text in written}
    user.press("Back", "Undo")
    assert user.profile.session.assisted


def test_a_seed_can_be_typed_and_is_shown_with_the_rules(written):
    user = User(None)
    user.type("s", "n", "x", "backspace", "1", "return")
    assert user.game.seed == "n1"
    assert {"Seed: n1", "Level 1, Classic"} <= set(written)


@pytest.mark.parametrize("seed", ["é", "\ufe0f", "時計"])
def test_a_seed_typed_with_a_dead_key_or_an_input_method_is_kept_and_plays(seed):
    user = User(None)
    user.type("s")
    user.post(pygame.TEXTINPUT, text=seed)
    user.type("return", "c")
    assert (user.game.seed, len(user.game.events) > 2) == (seed, True)


def test_high_scores_have_dates_and_are_reset_only_after_asking(written):
    user = User(None)
    user.press("New game")
    user.finish()
    user.press("Menu", "Reset statistics", "Back")
    assert any(re.fullmatch(r"1\. +52 in 4:\d\d, Won, \d{4}-\d\d-\d\d", text) for text in written)
    assert user.profile.stats.played == 1
    user.press("Reset statistics", "Reset statistics")
    assert (user.profile.stats.played, user.game.score) == (0, 52)


def test_the_clock_and_score_can_be_hidden(written):
    user = User(None)
    user.press("Hidden", "New game")
    assert {"Score", "Time", "Round"} & set(written) == {"Round"}


def test_a_game_put_aside_by_a_slip_can_be_had_back(tmp_path):
    user = User(tmp_path)
    user.press("New game")
    user.type("-", "escape", "n")
    assert (Profile(tmp_path).stats.played, user.game.score) == (1, 0)
    user.press("Menu", "Earlier games", "Level 1, Classic: round 1, score 1")
    user.type("4")
    assert user.game.score == 2


def test_the_game_and_its_hint_are_kept_even_if_an_idle_window_closes_later(tmp_path):
    User(tmp_path).press("New game")
    idle, user = User(tmp_path), User(tmp_path)
    user.press("Play on", "Hint")
    user.type("return")
    user.quit()
    idle.quit()
    later = User(tmp_path)
    assert (later.game, later.game.score) == (user.game, 1)
    later.press("Play on")
    later.finish()
    assert (later.profile.stats.won, later.profile.stats.high_scores(cs.Rules())) == (1, ())


def test_an_empty_pile_is_no_second_chance(tmp_path):
    game = testing.game_in(Phase.CHOOSE, cs.Rules(variant="relaxed"))
    (tmp_path / "game.json").write_text(cs.dumps(game))
    user = User(tmp_path)
    user.type("return", "c")
    assert user.app.scene.message.startswith("That pile has no face-down card")


def test_a_folder_from_release_1_0_opens_with_its_game_and_settings(tmp_path, written):
    shutil.copytree(DATA / "desktop-1.0", tmp_path, dirs_exist_ok=True)
    user = User(tmp_path)
    assert user.app.player.rules() == cs.Rules.level(2, variant="watch")
    user.wait(0)
    user.press("Play on")
    assert user.game.score == 3
    assert any("Won: 1 of 1" in text for text in written)


@pytest.mark.parametrize(
    "content", ["{", "[" * 100_000, '{"variant": "x", "level": []}'], ids=range(3)
)
def test_bad_settings_give_way_to_the_defaults(tmp_path, content):
    (tmp_path / "settings.json").write_text(content)
    user = User(tmp_path)
    user.press("New game")
    assert (user.game.rules, (tmp_path / "settings.json").read_text()) == (cs.Rules(), content)


def test_a_folder_that_cannot_be_written_does_not_stop_play(tmp_path, written):
    (tmp_path / "file").touch()
    user = User(tmp_path / "file" / "data")
    user.press("2", "New game")
    user.finish()
    user.quit()
    assert user.game.score == 52
    assert ui.say("storage.cannot_save") in written


def test_a_game_in_german_shows_no_english(written):
    user = User(None, wording=GERMAN)
    user.press("3", "Taschenuhr", "Anleitung", "Zurück", "Neues Spiel", "Tipp", "Anhalten")
    user.type("p", "c", "u", "r")
    while user.game.phase is not Phase.LOST:
        user.type("return") if user.game.phase.ended else user.finish()
    user.press(
        "Warum?", "Zurück", "Auswertung", "Zurück", "Neustart", "Aufgeben", "Menü", "Frühere Spiele"
    )
    assert {"B", "D", "Spielende"} <= set(written)
    assert not english_in(written)


def test_the_documented_command_starts_and_stops(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["desktop", "--data", str(tmp_path), "--language", "de"])
    pygame.display.init()
    pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_n, unicode="n"))
    pygame.event.post(pygame.event.Event(pygame.QUIT))
    runpy.run_module("examples.desktop", run_name="__main__")
    assert Profile(tmp_path).session.game.seed == "61"


def play_the_round(user):
    while not user.game.phase.ended:
        user.pick(cs.hint(user.game), wait=1)


@pytest.mark.parametrize("is_slow", [False, True])
def test_the_ladder_is_played_to_its_end_with_a_restart_of_the_program(tmp_path, drawn, is_slow):
    user = User(tmp_path)
    user.press("Ladder", "New game")
    for _ in range(2):
        play_the_round(user)
        user.press("Next round")
    assert any(ui.ENGLISH["help.twelve"] in text for text in drawn)
    user = User(tmp_path)
    user.press("Play on")
    play_the_round(user)
    user.press("Next round")
    assert "4.0" in drawn
    if is_slow:
        user.pick(cs.hint(user.game))
        assert cs.view(user.game).loss is cs.Loss.OUT_OF_TIME
    else:
        play_the_round(user)
        assert (user.game.score, ui.ENGLISH["label.won.game"] in drawn) == (208, True)
    user.press("New game")
    assert user.profile.stats.played == 1


@pytest.fixture
def drawn(monkeypatch):
    texts, text = [], Canvas.text

    def spy(canvas, words, *arguments, **options):
        texts.append(words)
        return text(canvas, words, *arguments, **options)

    monkeypatch.setattr(Canvas, "text", spy)
    return texts


def test_a_review_leads_to_a_drill_which_shows_the_gain_and_leads_back(tmp_path, written):
    user = User(tmp_path)
    user.press("2", "New game")
    for pile in tries_missing_sevens(user.game):
        user.pick(Position(pile))
    user.press("Review", "Practise this")
    assert user.game.rules.drill == {7}
    for _ in range(2):
        user.finish(wait=1)
        user.press("Next round")
    user.finish(wait=1)
    assert any("100% missed.\nIn this drill: " in each for each in written)
    user.press("Back to your level")
    assert (user.game.rules, user.game.score) == (cs.Rules.level(2), 0)


def test_a_level_in_a_python_file_is_offered_and_its_game_goes_on(tmp_path, monkeypatch):
    def start(*options):
        apps = []
        monkeypatch.setattr(App, "run", lambda app: apps.append(app))
        monkeypatch.setattr(sys, "path", sys.path.copy())
        monkeypatch.setattr(sys, "argv", ["desktop", "--data", str(tmp_path), *map(str, options)])
        runpy.run_module("examples.desktop", run_name="__main__")
        return apps[0].player

    player = start("--rules", level := ROOT / "examples" / "policies.py")
    player.profile.new_game(player.rules(), 61)
    assert start("--rules", level).profile.session.game.rules.name == "Level 4"
    assert start().notice == ui.ENGLISH["storage.needs_rules"]


def test_the_keys_play_on_russian_and_german_keyboards(tmp_path):
    def press(scancode, character):
        user.post(pygame.KEYDOWN, key=0, scancode=scancode, unicode=character)

    (user := User(tmp_path)).press("New game")
    press(pygame.KSCAN_MINUS, "ß")
    assert user.game.score == 1
    press(pygame.KSCAN_H, "\N{CYRILLIC SMALL LETTER ER}")
    assert user.profile.session.assisted
    press(pygame.KSCAN_C, "j")  # As on a Dvorak keyboard.
    assert user.game.score == 1


def test_a_first_deal_can_be_won(tmp_path, monkeypatch):
    monkeypatch.setattr(cs, "new_seed", lambda: "0")
    (user := User(tmp_path)).press("New game")
    assert cs.finish(user.game).phase is Phase.WON
