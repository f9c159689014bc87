"""The HTTP API. All that it sends is made from views and events."""

from collections.abc import Awaitable, Callable, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, ConfigDict, Field

import clock_solitaire as cs
from clock_solitaire import ui
from clock_solitaire.session import Session

from .store import NoSuchGameError, Store

MAX_BODY = 1024


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class NewGame(Body):
    level: int = Field(1, ge=1, le=3)
    practice: bool = False
    variant: Literal["classic", "watch", "relaxed"] = "classic"
    winnable: bool = False
    daily: bool = False


class Move(Body):
    #: From the view that the player was looking at.
    event_count: int


class Pick(Move):
    position: int = Field(ge=0, le=12)


def create_app(database: Path) -> FastAPI:
    store = Store(database)
    # FastAPI's own documentation pages load scripts from outside.
    app = FastAPI(title="Clock Solitaire", docs_url=None, redoc_url=None)

    @app.post("/api/games", status_code=201)
    def new_game(body: NewGame) -> dict[str, Any]:
        rules = cs.Rules.level(
            body.level, practice=body.practice, variant=body.variant, winnable=body.winnable
        )
        seed = store.daily_seed(datetime.now(UTC).date()) if body.daily else cs.new_seed()
        session = Session(cs.deal(seed, rules))
        return _reply(store.add(session), session, session.game.events)

    @app.get("/api/games/{game_id}")
    def look(game_id: str) -> dict[str, Any]:
        with store.open(game_id) as session:
            return _reply(game_id, session)

    @app.post("/api/games/{game_id}/pick")
    def pick(game_id: str, body: Pick) -> dict[str, Any]:
        with store.open(game_id) as session:
            _refuse_if_stale(session, body)
            return _reply(game_id, session, session.pick(cs.Position(body.position)))

    @app.post("/api/games/{game_id}/next-round")
    def next_round(game_id: str, body: Move) -> dict[str, Any]:
        with store.open(game_id) as session:
            _refuse_if_stale(session, body)
            return _reply(game_id, session, session.next_round())

    @app.post("/api/games/{game_id}/pause")
    def pause(game_id: str) -> dict[str, Any]:
        with store.open(game_id) as session:
            session.pause()
            return _reply(game_id, session)

    @app.post("/api/games/{game_id}/resume")
    def resume(game_id: str) -> dict[str, Any]:
        with store.open(game_id) as session:
            session.resume()
            return _reply(game_id, session)

    app.middleware("http")(_guard)
    for error in (NoSuchGameError, cs.IllegalMoveError, RequestValidationError):
        app.add_exception_handler(error, _explain)
    app.mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True))
    return app


def _reply(game_id: str, session: Session, events: Sequence[cs.Event] = ()) -> dict[str, Any]:
    if session.paused:
        return {"id": game_id, "paused": True}
    view = cs.view(session.game)
    return {
        "id": game_id,
        "paused": False,
        "view": cs.to_data(view),
        "events": [cs.to_data(event) | {"text": ui.describe(event)} for event in events],
        "svg": str(ui.svg(view)),
        "prompt": ui.prompt(view),
        "description": ui.describe(view),
    }


def _refuse_if_stale(session: Session, move: Move) -> None:
    if move.event_count != cs.view(session.game).event_count:
        raise HTTPException(409, "that click came too late: the game had moved on")


async def _guard(request: Request, call_next: Callable[[Request], Awaitable[Response]]) -> Response:
    if "transfer-encoding" in request.headers:
        return JSONResponse({"detail": "a request must state its length"}, 411)
    if int(request.headers.get("content-length", 0)) > MAX_BODY:
        return JSONResponse({"detail": f"a request may have at most {MAX_BODY} bytes"}, 413)
    response = await call_next(request)
    response.headers["Content-Security-Policy"] = "default-src 'self'; img-src data:"
    return response


def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        # The usual reply echoes the input, which fails for NaN and broken Unicode.
        faults = [f"{fault['loc'][-1]!a}: {fault['msg']}" for fault in error.errors()]
        return JSONResponse({"detail": "; ".join(faults)}, 422)
    if isinstance(error, NoSuchGameError):
        return JSONResponse({"detail": "there is no such game"}, 404)
    return JSONResponse({"detail": str(error)}, 409)
