"""The progress chart."""

from datetime import timedelta
from xml.etree import ElementTree

import clock_solitaire as cs
from clock_solitaire import ui
from clock_solitaire.stats import Stats

from ..helpers import misplace

SVG = "{http://www.w3.org/2000/svg}"
RULES = cs.Rules(cards=10, winnable=True)


def played(game, seconds, mistakes=0):
    game = cs.reveal(game)
    for _ in range(mistakes):
        game = misplace(game)
    while not game.phase.ended:
        if game.phase is cs.Phase.PLACE:
            game = cs.tick(game, timedelta(seconds=seconds))
        game = cs.step(game)
    return game


def stats_of(*games):
    stats = Stats()
    for seed, (seconds, mistakes) in enumerate(games):
        stats = stats.record(played(cs.deal(seed, RULES), seconds, mistakes))
    return stats


def heights(stats):
    lines = ElementTree.fromstring(ui.progress_svg(stats)).iter(f"{SVG}polyline")
    return [[-int(point.split(",")[1]) for point in line.get("points").split()] for line in lines]


def test_the_lines_follow_the_results_and_the_trend_is_in_words():
    stats = stats_of((4, 10), (2, 10), (1, 0), (1, 0))
    seconds, accuracy = heights(stats)
    assert seconds[0] > seconds[1] > seconds[2] == seconds[3]
    assert accuracy[0] == accuracy[1] < accuracy[2] == accuracy[3]
    trend = "Your last 2 games: 1.0 s a card, 100% right. The 2 before: 3.0 s, 50%."
    assert trend in ui.progress_svg(stats)


def test_only_the_last_fifty_are_drawn():
    assert len(heights(stats_of(*[(1, 0)] * 52))[0]) == 50


def test_the_time_of_a_win_is_shared_among_the_cards_placed_by_then():
    won = played(cs.deal(1, RULES), 2)
    spoiled = cs.resign(misplace(cs.reveal(cs.step(cs.reveal(cs.next_round(won))))))
    stats = Stats.loads(Stats().record(spoiled).dumps())
    assert (stats.results[0].right, stats.results[0].score) == (11, 10)
    assert ">2.0 s<" in ui.progress_svg(stats)


def test_with_no_game_worth_drawing_it_says_so():
    given_up = Stats().record(cs.resign(cs.step(cs.reveal(cs.deal(61)))))
    assert given_up.played == 1
    assert ui.ENGLISH["stats.none"] in ui.progress_svg(given_up)
    assert heights(given_up) == []


def test_one_long_break_neither_hides_a_gain_nor_sets_the_scale():
    games = [(3 - 0.2 * number, 0) for number in range(10)]
    steady = stats_of(*games)
    stats = stats_of(*games[:8], (121.4, 0), games[9])
    svg = ui.progress_svg(stats)
    assert "Your last 5 games: 1.8 s a card, 100% right. The 5 before: 2.6 s" in svg
    (seconds, _), (usual, _) = heights(stats), heights(steady)
    assert seconds == [*usual[:8], usual[0], usual[9]]
    assert svg.count('r="7"') == 1


def test_helped_games_are_left_out():
    stats = helped = stats_of(*[(3, 0)] * 5)
    for seed in range(5, 10):
        helped = helped.record(played(cs.deal(seed, RULES), 0.5), assisted=True)
    assert ui.progress_svg(helped) == ui.progress_svg(stats)


def test_the_chart_says_what_a_dot_is_and_a_screen_reader_gets_the_figures():
    chart = ElementTree.fromstring(ui.progress_svg(stats_of((3, 10), (2, 0), (1, 0))))
    key = ui.ENGLISH["progress.key"]
    assert key in [each.text for each in chart.iter(f"{SVG}text")]
    assert chart.find(f"{SVG}g[@role='img']").get("aria-label") == (
        f"{key} Seconds a card: 3.0 s, 2.0 s, 1.0 s. Accuracy: 50%, 100%, 100%."
    )
