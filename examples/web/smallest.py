"""The smallest site. Run with ``python -m uvicorn examples.web.smallest:app``."""

from typing import Any

from fastapi import FastAPI, Response

from clock_solitaire import web

app, games = FastAPI(), web.Games()
PAGE = """<!doctype html><title>Clock Solitaire</title>
<clock-solitaire storage-key="clock"></clock-solitaire>
<script type="module">
  import "./board.js";
  document.querySelector("clock-solitaire").send = async (message) => {
    const headers = { "Content-Type": "application/json" };
    return (await fetch("play", { method: "POST", headers, body: JSON.stringify(message) })).json();
  };
</script>"""
app.add_route("/", lambda request: Response(PAGE, media_type="text/html"))
app.add_route("/board.js", lambda request: Response(web.script(), media_type="text/javascript"))


@app.post("/play")
def play(message: dict[str, Any]) -> dict[str, Any]:
    return games.handle(message)
