"""The server: the page, and the one route that its board talks to."""

import asyncio
import contextlib
import json
import os
from collections.abc import AsyncIterator, Awaitable, Callable
from datetime import timedelta
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import JSONResponse

from clock_solitaire import stores, web

from . import rest
from .migration import GamesWithOldKey, OldGames, has_old_games

MAX_BODY = 1024
KEPT_FOR = timedelta(days=90)  # After a player's last change.
STATIC = Path(__file__).parent / "static"


def create_app(database: Path | str | None = None) -> FastAPI:
    """*database* is an SQLite file or a PostgreSQL URL. Workers get it from the environment."""
    place = str(database or os.environ["CLOCK_DATABASE"])
    store = stores.SQL(place) if "://" in place else stores.SQLite(place)
    games, old = web.Games(store=store), None
    if has_old_games(Path(place)):
        games = GamesWithOldKey(Path(place), store)
        old = OldGames(Path(place), games)
    answer = old.handle if old else games.handle

    def clear_idle_players() -> None:
        store.forget_idle(KEPT_FOR)
        if old:
            old.forget_idle(KEPT_FOR)

    async def clear_daily() -> None:
        while True:
            await asyncio.sleep(timedelta(days=1).total_seconds())
            with contextlib.suppress(OSError):
                await run_in_threadpool(clear_idle_players)

    @contextlib.asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        clearing = asyncio.create_task(clear_daily())
        yield
        clearing.cancel()

    clear_idle_players()
    # FastAPI's own documentation pages load scripts from outside.
    app = FastAPI(title="Clock Solitaire", docs_url=None, redoc_url=None, lifespan=lifespan)

    @app.post("/api/board")
    async def board(request: Request) -> Response:
        reply = await run_in_threadpool(answer, await request.body())
        return Response(json.dumps(reply), media_type="application/json")

    # Each type is given here, because some Windows machines call .js plain text.
    page = (STATIC / "index.html").read_text("utf-8")
    for path, text, kind in [
        ("/", page, "text/html"),
        ("/index.html", page, "text/html"),
        ("/style.css", (STATIC / "style.css").read_text("utf-8"), "text/css"),
        ("/board.js", web.script(), "text/javascript"),
    ]:
        app.add_route(path, _serving(text, kind))
    rest.add_routes(app, games, old)
    app.add_middleware(GZipMiddleware, compresslevel=4)
    app.middleware("http")(_guard)
    return app


def _serving(text: str, kind: str) -> Callable[[Request], Response]:
    return lambda request: Response(text, media_type=kind)


async def _guard(request: Request, call_next: Callable[[Request], Awaitable[Response]]) -> Response:
    most = web.MAX_MESSAGE if request.url.path == "/api/board" else MAX_BODY
    if "transfer-encoding" in request.headers:
        return JSONResponse({"detail": "a request must state its length"}, 411)
    if int(request.headers.get("content-length", 0)) > most:
        return JSONResponse({"detail": f"a request may have at most {most} bytes"}, 413)
    response = await call_next(request)
    response.headers["Content-Security-Policy"] = "default-src 'self'; img-src data:"
    return response
