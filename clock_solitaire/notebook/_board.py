"""The widget, which carries messages between the element and the kernel."""

import contextlib
from functools import partial
from importlib import resources
from typing import Any

import anywidget
import traitlets

import clock_solitaire as cs

from .. import ui, web
from .._base.checks import check_type
from .._engine.history import is_untouched
from ..session import Session
from ..stores import Memory, Store


class Board(anywidget.AnyWidget):
    """A game that can be played in a notebook. Put it last in a cell to show it.

    >>> from clock_solitaire.notebook import Board
    >>> board = Board(cs.deal(61))
    >>> board.game
    <Game round=1 phase=PLACE score=0>

    :param wording: As for :func:`clock_solitaire.ui.describe`.
    :param store: Where to keep the player's games and results, so that they outlast the kernel.
    :param player: Whose they are, as for :meth:`Profile.of <clock_solitaire.profile.Profile.of>`.
    """

    _esm = web.script() + (resources.files(__package__) / "widget.js").read_text("utf-8")
    _rerun = traitlets.Unicode().tag(sync=True)

    def __init__(
        self,
        game: cs.Game,
        *,
        wording: ui.Wording | None = None,
        theme: ui.Theme = ui.Theme(),
        store: Store | None = None,
        player: str = "player",
    ) -> None:
        check_type("game", game, cs.Game)
        store = Memory() if store is None else store
        self._games_with = partial(web.Games, wording=wording, theme=theme, store=store)
        self._games = self._games_with(game.rules)
        self._player, self._draw = player, partial(ui.svg, wording=wording, theme=theme)
        self._store_failed = ui.say("storage.failed", wording=wording)
        super().__init__(_rerun=ui.say("web.rerun", wording=wording))
        self.game = game
        self.on_msg(self._answer)

    @property
    def game(self) -> cs.Game:
        """The game on the board, as it is now. Set it to show another."""
        with contextlib.suppress(KeyError), self._games.open(self._game_id) as session:
            return session.game
        return self._session.game

    @game.setter
    def game(self, game: cs.Game) -> None:
        check_type("game", game, cs.Game)
        session = Session(game, wait=is_untouched(game))
        try:
            self._add(session)
        except ValueError:  # Its rules hold a policy that is new to this board.
            self._games = self._games_with(game.rules)
            self._add(session)
        self.send({"show": self._game_id})

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """Add a picture, for wherever the widget cannot run, such as an exported notebook."""
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        picture = {"image/svg+xml": self._draw(cs.view(self.game)), "text/plain": repr(self.game)}
        return data | picture, metadata

    def _add(self, session: Session) -> None:
        # The session is kept too, since another board on the store may push it out of there.
        self._game_id, self._session = self._games.add(session, player=self._player), session

    def _answer(self, widget: object, content: dict[str, Any], buffers: object) -> None:
        try:
            self.send({"id": content["id"], "reply": self._reply(content["message"])})
        except OSError:
            self.send({"id": content["id"], "error": self._store_failed})

    def _reply(self, message: dict[str, Any]) -> dict[str, Any]:
        if message["type"] == "open":
            message |= {"game": self._game_id, "latest": False}
        reply = self._games.handle(message, player=self._player)
        is_gone = reply["refusal"] and reply["refusal"]["reason"] == "unknown_game"
        if is_gone and message.get("game") == self._game_id:
            self._add(self._session)
            reply = self._games.handle(message | {"game": self._game_id}, player=self._player)
        # A look may come from another view of this board, which is showing an older game.
        if message["type"] != "look" and "game" in reply:
            self._game_id = reply["game"]
            with self._games.open(self._game_id) as session:
                self._session = session
        return reply
