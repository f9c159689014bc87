"""Routes for a client of your own, which needs no board. They send only views and events."""

import contextlib
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Any, Literal

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field

import clock_solitaire as cs
from clock_solitaire import ui, web
from clock_solitaire.session import Session

from .migration import OldGames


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


def add_routes(app: FastAPI, games: web.Games, old: OldGames | None) -> None:
    @contextlib.contextmanager
    def opened(game_id: str) -> Iterator[Session]:
        new_id = old.imported(game_id) if old else None
        try:
            with games.open(new_id or game_id) as session:
                yield session
        except KeyError:
            raise HTTPException(404, "there is no such game") from None

    @app.post("/api/games", status_code=201)
    def new_game(body: NewGame) -> dict[str, Any]:
        winnable = body.winnable or body.daily  # One deal for everyone, and one that can be won.
        rules = cs.Rules.level(
            body.level, practice=body.practice, variant=body.variant, winnable=winnable
        )
        seed = games.daily_seed(datetime.now(UTC).date()) if body.daily else cs.new_seed()
        session = Session(cs.deal(seed, rules))
        return _reply(games.add(session), session, session.game.events)

    @app.get("/api/games/{game_id}")
    def look(game_id: str) -> dict[str, Any]:
        with opened(game_id) as session:
            return _reply(game_id, session)

    @app.post("/api/games/{game_id}/pick")
    def pick(game_id: str, body: Pick) -> dict[str, Any]:
        with opened(game_id) as session:
            _refuse_if_stale(session, body)
            return _reply(game_id, session, session.pick(cs.Position(body.position)))

    @app.post("/api/games/{game_id}/next-round")
    def next_round(game_id: str, body: Move) -> dict[str, Any]:
        with opened(game_id) as session:
            _refuse_if_stale(session, body)
            return _reply(game_id, session, session.next_round())

    @app.post("/api/games/{game_id}/pause")
    def pause(game_id: str) -> dict[str, Any]:
        with opened(game_id) as session:
            session.pause()
            return _reply(game_id, session)

    @app.post("/api/games/{game_id}/resume")
    def resume(game_id: str) -> dict[str, Any]:
        with opened(game_id) as session:
            session.resume()
            return _reply(game_id, session)

    for error in (cs.IllegalMoveError, cs.LoadError, RequestValidationError):
        app.add_exception_handler(error, _explain)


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


def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        # The usual reply echoes the input, which fails for NaN and broken Unicode.
        faults = [f"{fault['loc'][-1]!a}: {fault['msg']}" for fault in error.errors()]
        return JSONResponse({"detail": "; ".join(faults)}, 422)
    return JSONResponse({"detail": str(error)}, 500 if isinstance(error, cs.LoadError) else 409)
