"""A host with several sites, which serves any page that a test gives it."""

import json
from datetime import timedelta
from unittest import mock

from fastapi import FastAPI, Request, Response

import clock_solitaire as cs
from clock_solitaire import stores, ui, web
from clock_solitaire.profile import Profile
from clock_solitaire.session import Session
from examples.card_app import art
from examples.german import GERMAN

from ..helpers import LADDER, NOON, Clock, in_round
from .hebrew import HEBREW
from .story import SEEDS, summary


class Seeded(web.Games):
    def handle(self, message, **options):
        return super().handle({"seed": "61"} | message, **options)


class Steady(web.Games):
    """Each pick takes a second, so the server takes none for a double click or a slow one."""

    def __init__(self, *rules, **options):
        self.clock = Clock(NOON)
        super().__init__(*rules, clock=self.clock, **options)

    def handle(self, message, **options):
        self.clock.now += message["type"] == "pick"
        return super().handle(message, **options)


class SeededSteady(Seeded, Steady):
    pass


class Stacked(web.Games):
    """A ranked game takes no seed from a message, but its cards are the same in every run."""

    def handle(self, message, **options):
        with mock.patch.object(cs, "new_seed", return_value="61"):
            return super().handle(message, **options)


class Daily(web.Games):
    def daily_seed(self, day):
        return f"daily/{day}"


class Scripted(Steady):
    """Each kind of deal draws the seed that the story gives it."""

    def handle(self, message, **options):
        step = "level" if "options" in message else message["type"]
        with mock.patch.object(cs, "new_seed", return_value=SEEDS.get(step, "")):
            return super().handle(message, player="ann")


STORE = stores.Memory()
CLOCK = Clock(NOON)  # For the sites whose time passes only when a test says so.
CUP = cs.Rules.level(2, lives=3, name="Cup", time_limit=timedelta(minutes=5))
TURNING = cs.Rules.level(3, winnable=True, rotation=cs.Wandering(one_in=1))
SITES = {
    "plain": SeededSteady(theme=ui.Theme(back="plum")),
    "unseeded": Steady(),
    "cup": web.Games(CUP),
    "levels": web.Games(levels=[CUP, cs.Rules(name="Easy", winnable=True)], ranked=True),
    "daily": Daily(cs.Rules(winnable=True), ranked="daily", clock=CLOCK),
    "hebrew": SeededSteady(cs.Rules.level(2), wording=HEBREW),
    "days": web.Games(clock=CLOCK),
    "story": Scripted(store=STORE),
    "timed": Seeded(clock=CLOCK),
    "ladder": Seeded(levels=[LADDER], clock=CLOCK),
    "art": Seeded(cs.Rules.level(2), theme=ui.Theme(art=lambda card: "/" + art.url(card))),
    "broken-art": Seeded(theme=ui.Theme(art=lambda card: '/none"><script>alert(1)</script>')),
    "turning": SeededSteady(TURNING),
    "turning-ranked": Stacked(levels=[TURNING], ranked=True),
    "ranked": Stacked(levels=[cs.Rules(winnable=True)], ranked=True),
    "forgetful": Seeded(),
    "brief": Seeded(cs.Rules(time_limit=timedelta(seconds=1))),
}
app = FastAPI()


@app.get("/page")
def page(body: str, headers: str):
    return Response(body, media_type="text/html", headers=json.loads(headers))


@app.get("/board.js")
def script():
    return Response(web.script(), media_type="text/javascript")


@app.get("/art/{name}.svg")
def picture(name: str):
    card = None if name == "back" else cs.as_card(name)
    return Response(art.picture(card), media_type="image/svg+xml")


HANGING = []  # For each request that is never answered, whether the browser has hung up.


@app.post("/hang")
async def hang(request: Request):
    number = len(HANGING)
    HANGING.append(False)
    while (await request.receive())["type"] != "http.disconnect":
        pass
    HANGING[number] = True


@app.get("/hanging")
def hanging():
    return HANGING


@app.post("/pass/{seconds}")
def let_pass(seconds: int):
    CLOCK.now += seconds


@app.get("/now")
def now():
    return CLOCK.now


@app.get("/story")
def story():
    return summary(Profile.of(STORE, "ann"))


@app.post("/last-round")
def last_round():
    """Give the id of a new game of the ladder, in which three rounds have been won."""
    return SITES["ladder"].add(Session(cs.reveal(in_round(4)), wait=True))


@app.post("/forget/{site}")
def forget(site: str):
    """As a restart does to a server with no store."""
    SITES[site] = Seeded()


@app.post("/play/{site}")
async def play(site: str, request: Request, language: str = "en", player: str | None = None):
    wording = {"de": GERMAN}.get(language)
    return SITES[site].handle(await request.json(), wording=wording, player=player)
