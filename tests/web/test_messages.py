"""The messages that the browser board sends, and their replies."""

import importlib
import json
import re
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import clock_solitaire as cs
from clock_solitaire import Phase, stores, testing, ui, web
from clock_solitaire.session import Session
from examples.german import GERMAN

from ..helpers import PACK, SECOND, Clock, english_in, refused
from .client import Tab, reason

TYPES = ["open", "look", "pause", "resume", "pick", "hint", "undo", "redo", "restart", "give_up"]


class Client:
    def __init__(self, game=cs.deal(61), wait=False, **options):
        self.clock, self.options = Clock(), options
        self.session = Session(game, wait=wait, clock=self.clock)
        self.reply = {"seen": None}
        self.send("look")

    def send(self, type, **fields):
        self.clock.now += fields.pop("after", 0)
        message = {"type": type, "seen": self.reply["seen"], **fields}
        self.reply = json.loads(json.dumps(web.handle(self.session, message, **self.options)))
        return self.reply


@settings(max_examples=settings().max_examples // 2)
@given(testing.games(), st.lists(st.tuples(st.sampled_from(TYPES), st.integers(0, 12)), max_size=8))
def test_no_reply_holds_the_seed_or_a_card_that_is_still_face_down(game, messages):
    client = Client(game)
    for kind, position in messages:
        sent = json.dumps(client.send(kind, position=position, after=1))
        assert len(game.seed) < 8 or game.seed not in sent
        for card in (card for pile in cs.peek(client.session.game).values() for card in pile):
            assert f'"{card}"' not in sent
            assert ui.describe(card) not in sent


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 14) | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=3,
)
OPTIONS = st.dictionaries(st.sampled_from(["level", "variant", "practice", "winnable"]), JUNK)
FIELDS = ["type", "seen", "game", "position", "depth", "deck", "if_right", "away", "seed", "daily"]
FIELDS += ["choice", "standard", "earlier", "latest", "setup", "svg", "ask", "stay", "watch"]


@settings(max_examples=settings().max_examples * 6)
@given(
    st.sampled_from(
        [*TYPES, "deal", "seed", "record", "reset", "place", "choose", "next_round", "view", "won"]
    ),
    st.dictionaries(st.sampled_from(FIELDS), JUNK, max_size=3)
    | st.fixed_dictionaries({"options": JUNK | OPTIONS}),
    JUNK,
)
def test_nothing_that_a_client_sends_raises(kind, fields, junk):
    games = web.Games()
    first = games.handle({"type": "deal", "seed": 61})
    for message in ({"type": kind, "game": first["game"], "seen": first["seen"], **fields}, junk):
        reply = games.handle(message)
        assert json.loads(json.dumps(reply, allow_nan=False)) == reply
    assert reason(web.handle(Session(cs.deal(61)), junk)) == "malformed"


@pytest.mark.parametrize(
    ("message", "why"),
    [
        *(
            (cs.to_data(move), "host_only")
            for move in (cs.Rotate(1), cs.Adjust(9), cs.Tick(SECOND))
        ),
        (cs.to_data(cs.Resign()), "host_only"),
        (cs.to_data(cs.NextRound(PACK)), "host_only"),
        (cs.to_data(cs.NextRound()), "not_now"),
        (cs.to_data(cs.deal(61).events[0]), "malformed"),
        ({"type": "pick", "position": True}, "malformed"),
        ({"type": "pick", "position": 13}, "malformed"),
        ({"type": "pick", "position": 3, "seen": "older"}, "stale"),
        ({"type": "undo"}, "no_undo"),
        ({"type": "redo"}, "no_redo"),
    ],
)
@pytest.mark.parametrize("wait", [False, True])
def test_a_refusal_has_a_reason_and_costs_nothing(message, why, wait):
    client = Client(wait=wait)
    before = client.session.dumps()
    assert reason(client.send(**message)) == why
    assert (client.session.dumps(), client.session.waiting) == (before, wait)
    assert client.reply["view"]["score"] == 0
    assert client.reply["refusal"]["text"] == ui.ENGLISH[f"refusal.{why}"]


def test_a_move_must_say_what_it_was_aimed_at():
    assert reason(web.handle(Session(cs.deal(61)), {"type": "pick", "position": 3})) == "malformed"


def test_a_click_is_stale_after_other_play_of_the_same_length():
    client = Client()
    seen = client.send("pick", position=11)["seen"]
    client.send("undo")
    client.send("pick", position=1, after=1)
    assert client.send("pick", position=2)["view"]["event_count"] == 4
    assert reason(client.send("pick", position=4, seen=seen)) == "stale"


def test_a_players_move_can_be_sent_as_data():
    client = Client(testing.game_in(Phase.WON, before=1))
    client.send(**cs.to_data(cs.best_move(client.session.game)))
    assert client.send("next_round")["view"]["round"] == 2


def test_a_doubtful_click_counts_only_if_it_is_right():
    client = Client()
    assert client.send("pick", position=3, if_right=True)["events"] == []
    assert client.send("pick", position=11, if_right=True)["view"]["score"] == 1


def test_the_clock_starts_with_the_first_move_and_again_after_a_restart():
    client = Client(wait=True)
    for _ in range(2):
        assert (client.reply["paused"], client.reply["running"]) == (False, False)
        client.send("pick", position=11, after=60)
        assert client.send("look", after=2)["view"]["elapsed_us"] == 2_000_000
        client.send("restart")


def test_a_session_that_is_paused_before_its_first_move_shows_no_card():
    session = Session(cs.deal(61), paused=True)
    games = web.Games()
    look = {"type": "look", "game": games.add(session)}
    for reply in (web.handle(session, look), games.handle(look)):
        assert (reply["paused"], "view" in reply) == (True, False)


def test_a_restart_goes_back_to_the_deal():
    client = Client()
    dealt = client.reply["view"]
    client.send("pick", position=11, after=1)
    assert (client.send("restart")["view"], client.session.assisted) == (dealt, True)


@pytest.mark.parametrize("begun", [False, True])
def test_a_pause_shows_no_card_and_takes_no_move(begun):
    client = Client(wait=True)
    if begun:
        client.send("pick", position=11)
        client.send("look", after=1)
    client.send("pause")
    for kind in ("look", "hint", "pick"):
        reply = client.send(kind, position=4, after=5)
        assert reply["paused"]
        assert reply.keys().isdisjoint({"view", "svg", "events", "prompt", "hint"})
    assert reason(reply) == "paused"
    assert client.send("resume")["view"]["elapsed_us"] <= 1_000_000


def test_time_out_of_sight_is_not_counted_but_thinking_is():
    client = Client(cs.deal(61, cs.Rules(time_limit=30 * SECOND)))
    client.send("look", after=5)
    assert client.send("look", after=60, away=True)["view"]["elapsed_us"] == 5_000_000
    assert "time has run out" in client.send("look", after=60)["prompt"]


def test_a_session_that_the_host_has_seen_run_out_of_time_stays_lost():
    client = Client(cs.deal(61, cs.Rules(time_limit=SECOND)))
    client.clock.now += 2
    assert client.session.game.phase.ended
    assert client.send("look", away=True)["view"]["loss"] == "out_of_time"


def test_hint_undo_and_redo_are_help():
    client = Client()
    assert client.send("hint")["hint"] == 11
    assert client.send("pick", position=11)["actions"].count("undo")
    assert client.send("undo")["actions"].count("redo")
    assert [event["type"] for event in client.send("redo")["events"]] == ["placed", "revealed"]
    assert (client.send("give_up")["view"]["loss"], client.session.assisted) == ("resigned", True)


def test_the_face_down_cards_are_shown_only_after_a_loss_and_undoing_then_is_help():
    client = Client(cs.undo(cs.finish(cs.deal(0))))
    assert (reason(client.send("why")), "nine of spades" in json.dumps(client.reply)) == (
        "not_now",
        False,
    )
    client.send("pick", position=0)
    assert "nine of spades" in client.send("why")["spoken"]
    assert not client.session.assisted
    client.send("undo")
    assert client.session.assisted


def test_every_word_and_colour_comes_from_the_wording_and_the_theme():
    client = Client(cs.deal(61, cs.Rules.level(2)), wording=GERMAN, theme=ui.Theme(table="plum"))
    setup = client.send("open")["setup"]
    said = [*setup["words"].values(), *setup["variants"].values()]
    for kind in ("hint", "pick", "redo", "give_up"):
        reply = client.send(kind, position=1)
        said += [reply[key] for key in ("rules", "prompt", "news", "spoken")]
        said += [*reply["help"], *reply["piles"], (reply["refusal"] or {}).get("text", "")]
    assert not english_in(said)
    assert (setup["theme"]["table"], 'fill="plum"' in reply["svg"]) == ("plum", True)
    used = set(re.findall(r'"((?:button|option|web|label)\.[\w.]+)"', web.script()))
    assert len(used) > 20
    assert setup["words"]["web.error"] == GERMAN["web.error"]  # The element fills in its status.
    assert used <= setup["words"].keys()


def test_a_deal_takes_its_options_or_else_the_last_games_rules():
    games = web.Games(cs.Rules(name="House", lives=2))
    first = games.handle({"type": "open"})
    assert (first["rules"], first["running"]) == ("House", False)
    options = {"level": 3, "variant": "watch", "practice": True, "winnable": False}
    second = games.handle({"type": "deal", "options": options, "seed": "61"})
    assert (second["options"], second["view"]["card"]) == (options, "JD")
    assert games.handle({"type": "deal", "game": second["game"]})["options"] == options
    assert games.handle({"type": "deal", "options": {"winnable": True}})["options"]["winnable"]
    assert reason(games.handle({"type": "deal", "seed": "\ud800"})) == "bad_seed"
    assert reason(games.handle({"type": "open", "game": "gone"})) == "unknown_game"


@pytest.mark.parametrize("daily", [False, True])
def test_the_seed_is_told_only_on_request_after_a_loss_and_never_the_days(daily):
    games = web.Games()
    reply = games.handle({"type": "deal", "seed": "swordfish", "daily": daily})
    ask = {"type": "seed", "game": reply["game"]}
    assert reason(games.handle(ask)) == "not_now"
    lost = games.handle({"type": "give_up", "game": reply["game"], "seen": reply["seen"]})
    assert "swordfish" not in json.dumps([reply, lost])
    told = games.handle(ask)
    assert reason(told) if daily else told["news"] == told["spoken"] == "Seed: swordfish"


def test_the_deal_of_the_day_is_winnable_dated_and_each_hosts_own_secret():
    def deal(games):
        reply = games.handle({"type": "deal", "daily": True, "options": {}})
        with games.open(reply["game"]) as session:
            return reply, session.game.seed

    games = web.Games()
    (reply, seed), day = deal(games), re.compile(r"\d{4}-\d\d-\d\d")
    assert (reply["rules"], day.search(reply["daily"])[0]) == (
        "Level 1, Classic, winnable",
        day.search(seed)[0],
    )
    assert seed != deal(web.Games())[1]
    assert games.handle({"type": "look", "game": reply["game"]})["daily"] == reply["daily"]
    assert games.handle({"type": "deal"})["daily"] is None


def test_games_answer_in_their_own_wording_and_theme_and_name_the_game():
    games = web.Games(
        cs.Rules(rotation=cs.Wandering(2)), wording=GERMAN, theme=ui.Theme(table="plum")
    )
    dealt = games.handle({"type": "deal", "seed": "0"})
    assert [event["type"] for event in dealt["events"]] == ["dealt", "rotated", "revealed"]
    assert ("setup" in dealt, dealt["options"]["level"]) == (False, 1)
    looked = games.handle({"type": "look", "game": dealt["game"]})
    assert looked["game"] == dealt["game"]
    for reply in (dealt, looked):
        assert ("Wohin" in reply["prompt"], 'fill="plum"' in reply["svg"]) == (True, True)
    assert reason(games.handle({"type": "look"})) == "malformed"


@pytest.mark.parametrize(
    ("game", "loops"), [(cs.finish(cs.deal(0)), 2), (cs.resign(cs.deal(0)), 0)]
)
def test_why_draws_the_face_down_cards_in_the_wording_and_theme(game, loops):
    reply = Client(game, wording=GERMAN, theme=ui.Theme(table="plum")).send("why")
    assert reply["svg"] == ui.svg(
        cs.view(game), peek=cs.peek(game), wording=GERMAN, theme=ui.Theme(table="plum")
    )
    assert reply["svg"].count("data-loop") == loops
    assert reply["news"] == ("" if loops else GERMAN["why.no_loop"])
    assert not english_in([reply["spoken"]])


def test_what_is_seen_names_no_pile_and_what_is_spoken_does():
    client = Client(cs.deal(61, cs.Rules(time_limit=60 * SECOND)), wait=True)
    assert (client.reply["news"], "setup" in client.reply) == (ui.say("start"), False)
    hint, wrong = client.send("hint"), client.send("pick", position=12, after=1)
    assert (hint["news"], hint["spoken"]) == tuple(
        f"{ui.say('hint', numbers=numbers, pile='pile 11')} {ui.say('helped')}"
        for numbers in (False, True)
    )
    assert wrong["news"] == "Wrong: the jack of diamonds does not go there (-5)."
    assert (wrong["running"], "does not go on pile 12" in wrong["spoken"]) == (True, True)
    right = client.send("pick", position=11, after=1)
    assert (right["news"], "turn up" in right["spoken"]) == ("", False)
    assert (client.send("give_up")["running"], Client(cs.resign(cs.deal(0))).reply["news"]) == (
        False,
        "",
    )
    assert ">B<" in Client(wording=GERMAN).reply["svg"]


@pytest.mark.parametrize("seed", [0, 61])
def test_a_moves_reply_is_at_most_30_kb(seed):
    tab = Tab(web.Games(wording=GERMAN))
    tab.send("deal", seed=seed)
    name = tab.send("open")["setup"]["name"]
    assert max(len(json.dumps(tab.play(1, setup=name))) for _ in range(52)) <= 30_000


def test_an_aim_that_lay_on_two_piles_counts_for_the_right_one():
    client = Client()
    assert client.send("pick", position=10, also=[9, 11])["view"]["score"] == 1
    assert client.send("pick", position=2, also=[3])["events"][0]["position"] == 2


@pytest.mark.parametrize("also", [11, [13], [None], "11"])
def test_other_piles_that_are_no_list_of_positions_are_refused(also):
    assert reason(Client().send("pick", position=10, also=also)) == "malformed"


@pytest.mark.parametrize("excuse", [{"also": list(range(13))}, {"if_right": True}])
def test_a_ranked_pick_is_one_pile_and_is_charged_if_wrong(excuse):
    tab = Tab(web.Games(ranked=True))
    tab.send("deal")
    view = tab.send("pick", position=(tab.right_pile() + 1) % 13, **excuse)["view"]
    assert (view["placed"], view["mistakes"]) == (0, 1)


def test_an_onlooker_changes_neither_the_game_nor_its_clock():
    client = Client(cs.deal(61, cs.Rules(time_limit=30 * SECOND)))
    assert reason(client.send("give_up", watch=True, after=60)) == "not_now"
    assert client.send("look", watch=True)["view"]["loss"] is None
    assert client.send("look", away=True)["view"]["elapsed_us"] == 0
    games = web.Games()
    assert reason(games.handle({"type": "open", "watch": True}, player="ann")) == "unknown_game"
    dealt = games.handle({"type": "open"}, player="ann")
    assert games.handle({"type": "look", "watch": True}, player="ann")["game"] == dealt["game"]


def test_an_ending_has_its_figures_a_review_and_its_place_or_why_it_has_none():
    tab = Tab(web.Games())
    tab.send("open")
    assert reason(tab.send("review")) == "not_now"
    for seed, cards, helps, place in [
        (1, 2, False, "Your first result"),
        (2, 3, False, "Your best result"),
        (3, 1, False, "Place 3 of 3"),
        (4, 0, False, "no card was tried"),
        (5, 1, True, "you had help"),
    ]:
        tab.send("deal", seed=seed)
        tab.send("hint" if helps else "look")
        tab.play(cards)
        assert tab.send("give_up")["ending"]["figures"] == {
            "score": cards,
            "time": "0:00",
            "mistakes": 0,
        }
        assert place in tab.record()["place"]
    assert "too few" in tab.send("review")["review"]["lines"][-1]


def test_the_typings_have_every_field_of_a_view_and_of_each_event():
    game = cs.finish(cs.adjust(cs.deal(0, cs.Rules.level(2, variant="watch")), 1))
    fields = {key for item in (cs.view(game), *game.events) for key in cs.to_data(item)}
    assert fields <= set(re.findall(r"(\w+):", web.typings()))


def test_a_wording_with_only_a_numbered_hint_is_given_the_pile():
    assert Client(wording={"hint": "Try {pile}!"}).send("hint")["news"].startswith("Try pile 11!")


def test_the_hosts_own_mistakes_are_raised():
    with refused(TypeError, "Session"):
        web.handle(cs.deal(61), {"type": "look"})
    with refused(TypeError, "Theme"):
        web.Games(theme="green")


def test_without_anywidget_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "anywidget", None)
    monkeypatch.delitem(sys.modules, "clock_solitaire.notebook", raising=False)
    with refused(ModuleNotFoundError, "'notebook' extra"):
        importlib.import_module("clock_solitaire.notebook")


def test_a_client_that_paints_for_itself_gets_no_drawing_and_none_is_made():
    asked = []
    tab = Tab(web.Games(theme=ui.Theme(art=lambda card: asked.append(card) or "art.png")))
    for kind in ("deal", "pick", "hint", "give_up", "why", "review"):
        reply = tab.send(kind, position=1, svg=False)
        assert ("view" in reply, "<svg" in json.dumps(reply), asked) == (True, False, [])
    assert ("svg" in tab.send("look"), bool(asked)) == (True, True)


@pytest.mark.parametrize("state", ["waiting", "paused", "ranked", "lost"])
def test_a_heartbeat_that_changes_nothing_writes_nothing(state):
    store, clock = stores.Memory(), Clock(1.8e9)
    tab = Tab(web.Games(store=store, ranked=state == "ranked", clock=clock), player="ann")
    tab.send("deal")
    tab.play(0 if state == "waiting" else 2)
    tab.send({"paused": "pause", "lost": "give_up"}.get(state, "look"))
    for away in (False, True):
        with store.open("ann") as entries:
            before = dict(entries)
        clock.now += 5.0000003
        tab.send("look", away=away)
        with store.open("ann") as entries:
            assert dict(entries) == before


@pytest.mark.parametrize("entry", ["Runde {runde}!", "{round.x}", lambda: "", lambda **_: None, 5])
def test_an_entry_that_fails_is_logged_and_said_in_english_and_the_move_stands(entry, caplog):
    (tab := Tab(web.Games(wording={"won": entry}))).send("deal", seed=61)
    assert (tab.play()["news"], "wording['won']" in caplog.text) == (
        "You win round 1! Score 52.",
        True,
    )
