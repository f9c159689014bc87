"""The widget, which carries messages between the element and the kernel."""

from importlib import resources
from typing import Any

import anywidget

import clock_solitaire as cs

from .. import ui, web
from .._base.checks import check_type
from ..session import Session


class Board(anywidget.AnyWidget):
    """A game that can be played in a notebook. Put it last in a cell to show it.

    >>> from clock_solitaire.notebook import Board
    >>> board = Board(cs.deal(61))
    >>> board.game
    <Game round=1 phase=PLACE score=0>

    :param wording: As for :func:`clock_solitaire.ui.describe`.
    """

    _esm = web.script() + (resources.files(__package__) / "widget.js").read_text("utf-8")

    def __init__(
        self, game: cs.Game, *, wording: ui.Wording | None = None, theme: ui.Theme = ui.Theme()
    ) -> None:
        check_type("game", game, cs.Game)
        self._games = web.Games(game.rules, wording=wording, theme=theme)
        super().__init__()
        self.game = game
        self.on_msg(self._answer)

    @property
    def game(self) -> cs.Game:
        """The game on the board, as it is now. Set it to show another."""
        with self._games.open(self._game_id) as session:
            return session.game

    @game.setter
    def game(self, game: cs.Game) -> None:
        check_type("game", game, cs.Game)
        self._game_id = self._games.add(Session(game, wait=True))
        self.send({"show": self._game_id})

    def _answer(self, widget: object, content: dict[str, Any], buffers: object) -> None:
        message = content["message"]
        if message["type"] == "open":
            message["game"] = self._game_id
        reply = self._games.handle(message)
        if message["type"] != "look":  # Another view of this board may be showing an older game.
            self._game_id = reply.get("game", self._game_id)
        self.send({"id": content["id"], "reply": reply})
