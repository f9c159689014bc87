import os
import random
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import clock_solitaire as cs
from clock_solitaire import Phase, testing, ui
from clock_solitaire._cli import main
from clock_solitaire.profile import Profile
from clock_solitaire.session import Session

from ..helpers import DATA, LADDER, ROOT, SECOND, converse, in_round, of_kind, pile_for
from .helpers import COMMAND, best_play

PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | {"cwd": ROOT}
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals")


def test_auto_plays_one_round(run):
    assert run("play", "--auto", "--seed", 61) == "You win round 1! Score 52.\n"
    assert re.fullmatch(r"You lose round 1.*fourth king.*Score 42\.\n", run("--auto", "--seed", 0))


def test_the_options_set_the_rules(run, save):
    run("--level", 3, "--practice", "--variant", "watch", "--winnable", "--save", save)
    rules = cs.Rules.level(3, practice=True, variant="watch", winnable=True)
    assert cs.loads(save.read_text()).rules == rules


@pytest.mark.parametrize("level", [1, 2, 3])
def test_a_win_leads_to_the_next_round_on_screens_that_fit(run, data, level):
    game = cs.deal(61, cs.Rules.level(level))
    out = run("--level", level, "--seed", 61, typed=best_play(game) + "5\n\n?\n\nq\n")
    assert "You win round 1! Score 52." in out
    assert "Round 2 is dealt." in out
    assert out.count("The dial turns!") == len(of_kind(cs.Rotated, cs.next_round(cs.finish(game))))
    for screen in re.split(r"> \n|play on\. \n", out.removesuffix(f"Saved in {data}.\n")):
        assert len(screen.strip("\n").split("\n")) <= 24
        assert max(map(len, screen.split("\n"))) <= 80


def test_plain_mode_can_be_played_by_ear():
    def answer(heard):
        assert heard.isascii()
        assert "---" not in heard
        if asked := re.search(r"is at pile (\d+)\. Where does the (\w+)", heard):
            return pile_for(asked[2], int(asked[1]))
        return "q"

    out = converse([*COMMAND[1:], "--plain", "--level", 3, "--seed", 61], answer, "> ")
    assert "You win round 1! Score 52." in out


def test_typos_cost_nothing_and_hint_and_undo_work(run):
    out = run("--seed", 61, typed=b"13\nx\n\n-1\n\xff\n\xc2\xb2\nu\nh\n C \nu\n11\nl\n\nq\n5\n")
    assert out.count("That is not a pile.") == 6
    for expected in [
        "nothing to undo",
        "Hint: pile 11.",
        "Wrong:",
        "Undone.",
        "pile 11: 3 face down",
    ]:
        assert expected in out
    assert "Score 1. Saved in" in out.splitlines()[-1]


def test_a_pause_shows_no_card_and_takes_no_move(run):
    out = run("--seed", 61, typed="p\n11\n")
    assert re.search(r"> \nPaused\.\n\nPress Enter to play on\. \n", out)
    assert "Score 0. Saved in" in out.splitlines()[-1]


def test_a_second_chance_is_taken_by_pile(run, save):
    game = testing.game_in(Phase.CHOOSE, cs.Rules(variant="watch"))
    save.write_text(cs.dumps(game))
    out = run("--save", save, typed=f"c\n{cs.hint(game).value}\n")
    assert ui.ENGLISH["refusal.empty_pile"] in out
    assert cs.peek(cs.loads(save.read_text())) == cs.peek(cs.step(game))


def test_a_save_is_resumed_under_its_own_rules(run, save):
    run("--seed", 61, "--save", save, typed="11\n")
    assert ui.ENGLISH["terminal.resumed"] in run("--seed", 61, "--save", save)
    assert ui.ENGLISH["terminal.resumed.own_rules"] in run("--level", 2, "--save", save)
    assert run("--auto", "--save", save) == "You win round 1! Score 52.\n"
    assert "round 2" in run("--auto", "--save", save)
    run("--save", save, typed="\n")
    assert cs.loads(save.read_text()).phase is Phase.LOST
    assert ui.ENGLISH["terminal.resumed.own_rules"] in run("--auto", "--seed", 0, "--save", save)
    assert "Seed: 61" in run("--level", 3, "--save", save, typed="n\n")
    game = cs.loads(save.read_text())
    assert (game.seed != "61", game.rules) == (True, cs.Rules.level(3))


def test_a_file_that_changes_during_play_is_not_overwritten(save):
    with subprocess.Popen([*COMMAND, "--save", save], **PIPES) as game:
        while game.stdout.read(1) not in (b">", b""):
            pass
        save.write_text("from another terminal")
        _, error = game.communicate(b"q\n")
    assert (game.returncode, save.read_text()) == (1, "from another terminal")
    assert b"another program has changed" in error


def test_of_two_programs_on_one_file_both_play_on_and_no_move_is_lost(save, data):
    with subprocess.Popen([*COMMAND, "--seed", "61", "--save", save], **PIPES) as first:
        while first.stdout.read(1) not in (b">", b""):
            pass
        second = subprocess.run(
            [*COMMAND, "--save", save], input=b"11\n", capture_output=True, cwd=ROOT, timeout=60
        )
        out, error = first.communicate(b"c\nc\nq\n", timeout=60)
    assert (first.returncode, second.returncode) == (1, 0)
    assert b"Cannot save in" in out
    assert b"another program has changed" in error
    assert (cs.loads(save.read_text()).score, list(save.parent.iterdir())) == (1, [save])
    profile = Profile(data)
    assert [each.game.score for each in (profile.session, *profile.earlier)] == [-10, 1]


def test_a_read_only_save_is_left_alone(run, save):
    save.write_text(text := cs.dumps(cs.deal(61)))
    save.chmod(0o444)
    assert "read-only" in run("--save", save, typed="11\n", status=1)
    assert save.read_text() == text


def test_a_save_remembers_a_hint_and_can_still_be_read_as_a_game(run, save):
    run("--seed", 61, "--save", save, typed="h\n11\n")
    assert (Session.loads(save.read_text()).assisted, cs.loads(save.read_text()).score) == (True, 1)


@pytest.mark.parametrize(
    ("typed", "score", "said"),
    [
        ("11\nu\nr\n", 1, "Right"),
        ("r\n", 0, "nothing to redo"),
        ("11\nrestart\n", 0, "same cards"),
        ("11\nresign\n4\n", 1, "give up"),
        ("11\nresign\nu\n4\n", 2, "Undone"),
        ("11\nseed Mine\nSEED\n", 0, "Seed: Mine"),
        ("11\nseed " + "x" * 300 + "\n", 1, "256 characters"),
        ("seed \x1b[2J\nseed\n", 0, "Seed: ?[2J"),
        ("11\nn\n", 1, "not a pile"),
        ("11\nnew\nback\n1\n4\n", 2, "1. Level 1, Classic: round 1, score 1"),
        ("back\n\n", 0, "None yet"),
        ("seed 0\n" + best_play(cs.deal(0)) + "w\n\n", 42, "Pile 9 waits on itself."),
        ("w\n", 0, "not a pile"),
        ("3\n" + best_play(cs.deal(61)) + "v\n\n", 47, "Cards placed: 52. Mistakes: 1."),
    ],
    ids=range(14),
)
def test_each_command_does_its_job(run, typed, score, said):
    out = run("--seed", 61, typed=typed)
    assert said in out
    assert f"Score {score}. Saved in" in out.splitlines()[-1]


@pytest.mark.parametrize("plain", [[], ["--plain"]])
def test_the_rules_are_named_and_explained(run, plain):
    out = run("--level", 3, "--variant", "relaxed", *plain, typed="?\n\n")
    assert "Level 3, Relaxed" in out
    assert ui.ENGLISH["help.level.3"] in out


def test_a_data_folder_keeps_the_game_and_the_high_scores(run, tmp_path):
    moves = best_play(cs.deal(61)).splitlines(keepends=True)
    run("--data", tmp_path, "--seed", 61, typed="".join(moves[:9]))
    out = run("--data", tmp_path, typed="".join(moves[9:]) + "scores\n\n")
    assert re.search(r"Won: 1 of 1.*High scores\n 1\. 52 in 0:0\d, Won, \d{4}-\d\d-\d\d", out, re.S)
    assert "type back" in run("--data", tmp_path, "--level", 2)
    profile = Profile(tmp_path)
    assert (len(profile.earlier), len(profile.stats.high_scores(cs.Rules()))) == (1, 1)


SPRINT = (ROOT / "examples" / "sprint.toml").read_text().replace("Sprint", "Größe")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_level_file_is_played_as_notepad_saves_it_and_options_change_it(run, save, encoding):
    (file := save.with_name("level.toml")).write_text(SPRINT, encoding, newline="\r\n")
    assert "Größe" in run("--rules", file, "--level", 2, "--save", save)
    rules = cs.loads(save.read_text()).rules
    assert (rules.rotation, rules.lives, rules.scoring.base.right) == (cs.RandomStart(), 3, 10)


def test_the_level_option_replaces_a_files_own_rotation(run, save):
    (file := save.with_name("level.toml")).write_text('rotation = "wandering"')
    run("--rules", file, "--level", 2, "--save", save)
    assert cs.loads(save.read_text()).rules == cs.Rules.level(2)


@pytest.mark.parametrize(
    ("content", "fact"),
    [
        (b"live = 3", "'live'"),
        (b"", "no keys"),
        (b"\nname = Sprint", "line 2"),
        (SPRINT.encode("cp1252"), "UTF-8"),
        (b"#" * 70_000, "65,536"),
        (b"a = " + b"[" * 9000, "TOML"),
    ],
    ids=range(6),
)
def test_a_bad_level_file_is_named_with_its_fault(run, tmp_path, content, fact):
    (file := tmp_path / "level.toml").write_bytes(content)
    assert re.fullmatch(
        f"clock-solitaire: .*level.toml.*{fact}.*\n", run("--rules", file, status=1)
    )


def test_a_small_window_is_told_what_to_do_and_can_still_be_played_in(run, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    out = run("--seed", 61, typed="11\n")
    assert ui.ENGLISH["terminal.small"] in out
    assert "┌" not in out
    assert "Score 1. Saved in" in out.splitlines()[-1]


def test_an_endless_line_is_refused(run):
    assert "10,000 characters" in run(typed="1" * 50_000, status=1)


@pytest.mark.parametrize("content", [b"", b"my notes", b'{"format": 2}'])
def test_a_file_that_does_not_load_is_never_overwritten(run, save, content):
    save.write_bytes(content)
    assert "cannot be loaded, and is left as it is: the save" in run("--save", save, status=1)
    assert save.read_bytes() == content


def test_a_place_that_cannot_hold_a_save_is_refused_before_play(run, tmp_path):
    assert "cannot save to" in run("--save", tmp_path / "missing" / "game.json", status=1)
    assert str(tmp_path) in run("--save", tmp_path, status=1)


@pytest.mark.parametrize("arguments", [["--level", "4"], ["--seed", ""], ["--lev", "1"], ["x"]])
def test_a_bad_option_gets_usage(arguments, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(arguments)
    assert "error:" in capsys.readouterr().err


@posix
def test_killing_the_game_leaves_a_save_that_loads(save):
    chance, lengths = random.Random(0), []
    for _ in range(8):
        with subprocess.Popen(
            [*COMMAND, "--plain", "--seed", "61", "--save", save], **PIPES
        ) as game:
            game.stdin.write(b"1\n" * 300)
            game.stdin.flush()
            for _ in range(chance.randrange(5, 30)):
                game.stdout.readline()
            time.sleep(chance.random() / 200)
            game.kill()
        lengths.append(len(cs.loads(save.read_bytes()).events))
    assert lengths == sorted(set(lengths))


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP", "SIGTERM"])
@pytest.mark.parametrize("option", ["--save", "--data"])
def test_a_signal_saves_the_time_played_and_gives_no_traceback(save, name, option):
    def as_in_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    command, number = [*COMMAND, option, save], getattr(signal, name)
    with subprocess.Popen(command, preexec_fn=as_in_a_terminal, **PIPES) as game:
        game.stdin.write(b"1\n")
        game.stdin.flush()
        for _ in range(2):
            while game.stdout.read(1) not in (b">", b""):
                pass
        time.sleep(0.3)
        game.send_signal(number)
        status = -number if name == "SIGINT" else 128 + number  # A shell shows both alike.
        assert (game.wait(), game.stderr.read().strip()) == (status, b"")
    saved = Profile(save).session.game if save.is_dir() else cs.loads(save.read_bytes())
    assert saved.elapsed.total_seconds() >= 0.3


@pytest.mark.parametrize(("look", "high_scores"), [("why\n\n", 0), ("", 1)])
def test_cards_that_were_seen_after_giving_up_earn_no_high_score(run, tmp_path, look, high_scores):
    run("--data", tmp_path, "--seed", 61, typed=f"resign\n{look}seed 61\n{best_play(cs.deal(61))}")
    stats = Profile(tmp_path).stats
    assert (stats.won, len(stats.high_scores(cs.Rules()))) == (1, high_scores)


def test_the_statistics_are_reset_only_after_a_yes(run, tmp_path):
    run("--data", tmp_path, "--seed", 61, typed=best_play(cs.deal(61)) + "reset\n\n")
    assert Profile(tmp_path).stats.played == 1
    assert "Won: 0 of 0" in run("--data", tmp_path, typed="reset\nyes\n\n")
    assert Profile(tmp_path).session.game.score == 52


def test_a_damaged_profile_is_named_and_left_alone_and_the_game_goes_on(tmp_path):
    Profile(tmp_path).new_game(cs.Rules())
    file = tmp_path / "profile.sqlite3"
    file.write_bytes(damaged := file.read_bytes()[:5000])
    command = [*COMMAND, "--data", tmp_path, "--seed", "61"]
    done = subprocess.run(command, input="11\nscores\n\n", text=True, capture_output=True, cwd=ROOT)
    assert (done.returncode, done.stderr.count("\n"), file.read_bytes()) == (1, 2, damaged)
    assert f"Score 1. Not saved in {tmp_path}: " in done.stdout


PRINTERS = [[], ["--auto"], ["--help"], ["solve", DATA / "decks" / "ok-clean.txt"]]


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("arguments", PRINTERS)
def test_a_full_disk_is_one_line_and_status_1(arguments):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*COMMAND, *arguments], **PIPES | {"stdout": full}, timeout=60)
    assert (done.returncode, done.stderr.count(b"\n"), b"No space" in done.stderr) == (1, 1, True)


def test_solve_answers_each_deck_before_it_reads_the_next():
    with subprocess.Popen([*COMMAND, "solve", "--order", "top-first"], **PIPES) as solver:
        solver.stdin.write(" ".join(map(str, cs.shuffled(0))).encode() + b"\n")
        solver.stdin.flush()
        assert solver.stdout.readline().strip() == b"42,KC"


@pytest.mark.parametrize("arguments", PRINTERS)
def test_a_closed_pipe_gives_no_traceback(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, *arguments], **PIPES | {"stdout": writer})
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp437"])
def test_a_console_without_unicode_gets_ascii(encoding):
    done = subprocess.run(COMMAND, **PIPES | {"env": os.environ | {"PYTHONIOENCODING": encoding}})
    assert (done.returncode, done.stderr) == (0, b"")
    assert "|####|" in done.stdout.decode("ascii")


@pytest.mark.parametrize("path", sorted((DATA / "decks").glob("ok-*")), ids=lambda path: path.name)
def test_solve_prints_the_expected_answers(run, path):
    expected = (DATA / "decks" / "expected.txt").read_text()
    assert run("solve", path) == run("solve", typed=path.read_bytes()) == expected


def test_solve_can_read_top_first(run):
    deck = " ".join(map(str, cs.shuffled(0)))
    assert run("solve", "--order", "top-first", typed=deck) == "42,KC\n" != run("solve", typed=deck)


@pytest.mark.parametrize("name", ["bad-joker.txt", "bad-repeated.txt", "bad-short.txt", "absent"])
def test_solve_refuses_bad_input_in_one_line(run, name):
    error = run("solve", DATA / "decks" / name, status=1)
    assert re.fullmatch(r"clock-solitaire: (line \d: |.*absent: No such file).*\n", error)


def piles_of_round(number):
    placed = of_kind(cs.Placed, cs.finish(in_round(number)))[-52:]
    return "".join(f"{event.position.value}\n" for event in placed)


def test_the_ladder_is_played_to_its_last_win_across_two_runs(run, tmp_path):
    ladder = "--rules", ROOT / "examples/ladder.toml", "--seed", 61
    first = run(*ladder, "--data", tmp_path, typed=f"{piles_of_round(1)}\n{piles_of_round(2)}\n")
    assert "Round 2 of 4. The dial turns once, at the start. Three, six" in " ".join(first.split())
    rest = run("--data", tmp_path, typed=f"{piles_of_round(3)}\n{piles_of_round(4)}scores\n\nn\n")
    for words in ("Only twelve o'clock is marked.", "Time left 4.0", "GAME WON", "1. 208 in"):
        assert words in " ".join(rest.split())
    assert Profile(tmp_path).session.game.round == 1


def test_a_slow_card_loses_in_the_terminal_and_is_not_called_giving_up(run, save):
    save.write_text(cs.dumps(cs.tick(cs.reveal(in_round(4, LADDER)), 3.999999 * SECOND)))
    assert "time has run out" in run("--save", save, typed="1\n")


def test_full_width_characters_and_the_digits_of_any_script_are_understood(run):
    typed = "\uff11\uff11\n\u0664\n\uff51\n1\n"  # 11, 4 and q. The 1 is never read.
    assert "Score 2. Saved" in run("--seed", 61, typed=typed)


def test_the_rule_is_shown_only_while_the_player_is_new_to_the_level(run):
    def is_taught(*options):
        return ui.ENGLISH["terminal.start"] in run("--plain", *options)

    assert is_taught("--seed", 61)
    run(typed=best_play(cs.deal(61)))
    assert (is_taught("--seed", 0), is_taught("--level", 2)) == (False, True)


@pytest.mark.parametrize("winnable", [False, True])
def test_a_winner_is_told_if_the_next_round_may_be_lost(run, winnable):
    out = run("--plain", "--seed", 61, *["--winnable"] * winnable, typed=best_play(cs.deal(61)))
    assert (ui.ENGLISH["new.random"] in out) is not winnable


@pytest.mark.parametrize("options", [[], ["--plain"]])
def test_a_drill_ends_as_practice_and_not_as_a_win(run, tmp_path, options):
    (level := tmp_path / "drill.toml").write_text("drill = [7]\ncards = 3\nrounds = 1")
    typed = best_play(cs.deal(61, cs.read_level(level)))
    out = run("--rules", level, "--seed", 61, *options, typed=typed).lower()
    assert ui.ENGLISH["drill.over.prompt"].lower() in out
    assert ("you win" in out, "won" in out) == (False, False)
