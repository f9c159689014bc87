"""The server: the page, and the one route that its board talks to."""

import json
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse

from clock_solitaire import web

from . import rest
from .store import Store

MAX_BODY = 1024
MAX_MESSAGE = 4096  # It may hold a seed.
STATIC = Path(__file__).parent / "static"


def create_app(database: Path) -> FastAPI:
    store = Store(database)
    # FastAPI's own documentation pages load scripts from outside.
    app = FastAPI(title="Clock Solitaire", docs_url=None, redoc_url=None)

    @app.post("/api/board")
    async def board(request: Request) -> Response:
        reply = await run_in_threadpool(store.handle, _parsed(await request.body()))
        return Response(json.dumps(reply), media_type="application/json")

    # Each type is given here, because some Windows machines call .js plain text.
    page = (STATIC / "index.html").read_text("utf-8")
    for path, text, kind in [
        ("/", page, "text/html"),
        ("/index.html", page, "text/html"),
        ("/style.css", (STATIC / "style.css").read_text("utf-8"), "text/css"),
        ("/page.js", (STATIC / "page.js").read_text("utf-8"), "text/javascript"),
        ("/board.js", web.script(), "text/javascript"),
    ]:
        app.add_route(path, _serving(text, kind))
    rest.add_routes(app, store)
    app.middleware("http")(_guard)
    return app


def _serving(text: str, kind: str) -> Callable[[Request], Response]:
    return lambda request: Response(text, media_type=kind)


def _parsed(body: bytes) -> Any:
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        return None  # The library refuses this with a reason.


async def _guard(request: Request, call_next: Callable[[Request], Awaitable[Response]]) -> Response:
    most = MAX_MESSAGE if request.url.path == "/api/board" else MAX_BODY
    if "transfer-encoding" in request.headers:
        return JSONResponse({"detail": "a request must state its length"}, 411)
    if int(request.headers.get("content-length", 0)) > most:
        return JSONResponse({"detail": f"a request may have at most {most} bytes"}, 413)
    response = await call_next(request)
    response.headers["Content-Security-Policy"] = "default-src 'self'; img-src data:"
    return response
