"""A newcomer's first games, sound, and the Menu's switches."""

import re

import pytest

from clock_solitaire import ui

expect = pytest.importorskip("playwright.sync_api").expect

from .homes import CardApp, Hosted, Smallest  # noqa: E402
from .player import Player  # noqa: E402

# Notes what the page's real audio and vibration are asked to do.
LISTEN = """
window.heard = {contexts: [], notes: 0, buzzes: 0};
window.AudioContext = class extends AudioContext {
  constructor() { super(); heard.contexts.push(this); }
};
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { heard.notes += 1; start.call(this, at); };
navigator.vibrate = () => (heard.buzzes += 1);
"""


def heard(player):
    return player.page.evaluate("[heard.contexts.length, heard.notes, heard.buzzes]")


def key(player, pile):
    count = player.read("board.view.event_count")
    player.type([pile])
    player.until(f"board.view.event_count > {count}")


@pytest.mark.parametrize("size", [(375, 667)])
def test_a_newcomer_follows_the_marks_wins_and_reaches_level_2_without_the_menu(home, context):
    player = home.visit(context.new_page())
    for score in (1, 2, 3):
        expect(player["#lesson"]).to_be_in_viewport(ratio=1)
        player.take_a_moment()
        player.page.touchscreen.tap(*player.middle("[data-guide]"))
        player.sees(score=score)
    expect(player["[data-guide]"]).to_have_count(0)
    player.finish_round()
    player.sees(ui.ENGLISH["stats.place.first"])
    expect(player.button("next_level")).to_be_in_viewport(ratio=1)
    assert player.violations() == []
    player.press("next_level")
    expect(player["#rules"]).to_contain_text("Level 2")
    expect(player["[data-label]"].filter(has_text=re.compile(r"\d"))).to_have_count(4)


@pytest.mark.parametrize("kind", [Hosted])
def test_there_is_no_sound_before_a_gesture_when_muted_or_without_the_attribute(home, context):
    context.add_init_script(LISTEN)
    player = home.show(context.new_page(), '<clock-solitaire src="SRC" sound></clock-solitaire>')
    player.ready().act("give_up")
    player.until("board.view.over")
    player.act("restart")
    player.until("!board.view.over")
    assert heard(player) == [0, 0, 0]

    player.click(11)
    player.sees(score=1)
    assert heard(player) == [1, 1, 0]
    key(player, 0 if player.right_pile() else 1)
    assert heard(player) == [1, 3, 1]
    player.until("heard.contexts[0].state === 'suspended'")

    player.press("menu")
    player["[name=mute]"].check()
    player.reload().press("resume")
    player.sees(score=-4)
    player["[data-pile='12']"].focus()
    key(player, 0 if player.right_pile() else 1)
    assert heard(player) == [0, 0, 0]

    player = home.show(player.page, '<clock-solitaire src="SRC" storage-key=""></clock-solitaire>')
    player.ready().click(3)
    player.sees(score=-5)
    assert heard(player) == [0, 0, 0]
    player.press("menu")
    expect(player["[name=hide_time]"]).to_be_visible()
    expect(player["[name=mute]"]).to_have_count(0)


def test_the_running_time_can_be_hidden_for_good_but_an_ending_tells_it(player):
    player.press("menu")
    player["[name=hide_time]"].check()
    assert player.violations() == []
    player.reload().sees(score=0)
    expect(player["[data-figure=time]"]).to_be_hidden()
    player.act("give_up")
    expect(player["[data-figure=time]"]).to_be_visible()


@pytest.mark.parametrize("kind", [Smallest, CardApp])
def test_axe_finds_nothing_in_an_example_page(home, context):
    page = context.new_page()
    page.goto(home.url)
    assert Player(page).ready().violations() == []


@pytest.mark.parametrize("kind", [Hosted])
def test_notes_that_cannot_be_played_are_dropped_a_loss_sounds_and_a_button_mutes(home, context):
    # As on iOS, the browser allows no sound until it is told to.
    context.add_init_script(f"""{LISTEN}
        const {{ promise, resolve }} = Promise.withResolvers();
        const {{ resume }} = AudioContext.prototype;
        AudioContext.prototype.resume = function () {{ return promise.then(resume.bind(this)); }};
        Object.defineProperty(AudioContext.prototype, "state", {{ value: "suspended" }});
        window.allowSound = resolve;""")
    player = home.show(context.new_page(), '<clock-solitaire src="SRC" sound></clock-solitaire>')
    player.ready().play(1, 2, 3)
    player.skip()
    player.run("allowSound()")
    player.act("give_up")
    player.until("heard.notes")
    assert heard(player)[1] == 3
    player["#mute"].click()
    expect(player["#mute"]).to_have_attribute("aria-pressed", "true")
    player.act("undo")
    player.play(4)
    assert heard(player)[1] == 3
