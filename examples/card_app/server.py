"""The app's server: its page, its art, and the route that the board talks to."""

import shutil
import subprocess
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool

import clock_solitaire as cs
from clock_solitaire import ui, web

from ..german import GERMAN
from . import art

HERE = Path(__file__).parent


def create_app() -> FastAPI:
    app = FastAPI(docs_url=None, redoc_url=None)
    games = web.Games(cs.Rules.level(2, winnable=True), theme=ui.Theme(art=art.url))
    options = ["--bundle", "--format=esm", "--jsx=automatic", "--external:./board.js"]
    command = [shutil.which("npx") or "npx", "--no", "--", "esbuild", "app.tsx", *options]
    files = {
        "": ((HERE / "index.html").read_text("utf-8"), "text/html"),
        "app.js": (subprocess.check_output(command, cwd=HERE, encoding="utf-8"), "text/javascript"),
        "board.js": (web.script(), "text/javascript"),
        **{art.url(card): (art.picture(card), "image/svg+xml") for card in (None, *cs.shuffled(0))},
    }

    @app.post("/play")
    async def play(request: Request, language: str = "en") -> dict[str, object]:
        message = b""
        async for chunk in request.stream():
            if len(message := message + chunk) > web.MAX_MESSAGE:
                break
        wording = GERMAN if language == "de" else None
        return await run_in_threadpool(games.handle, message, wording=wording)

    @app.get("/{path:path}")
    def file(path: str) -> Response:
        text, kind = files.get(path, ("", None))
        return Response(text, 200 if kind else 404, media_type=kind)

    return app
