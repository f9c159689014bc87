"""The smallest site. Run with ``python -m uvicorn examples.web.smallest:app``."""

from fastapi import FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.middleware.gzip import GZipMiddleware

from clock_solitaire import stores, web

app, games = FastAPI(), web.Games(store=stores.SQLite("clock.sqlite3"))
app.add_middleware(GZipMiddleware)
PAGE = """<!doctype html><html lang="en"><title>Clock Solitaire</title>
<meta name="viewport" content="width=device-width">
<script type="module" src="board.js"></script>
<main><h1 style="position: fixed; scale: 0">Clock Solitaire</h1>
<clock-solitaire src="play" storage-key="clock" sound></clock-solitaire></main>"""
app.add_route("/", lambda request: Response(PAGE, media_type="text/html"))
app.add_route("/board.js", lambda request: Response(web.script(), media_type="text/javascript"))


@app.post("/play")
async def play(request: Request) -> dict[str, object]:
    message = b""
    async for chunk in request.stream():
        if len(message := message + chunk) > web.MAX_MESSAGE:
            break  # That is enough for it to be refused.
    return await run_in_threadpool(games.handle, message)  # It may wait for a database.
