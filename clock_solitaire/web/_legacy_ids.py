"""Legacy: games that a subclass of `Games` keeps, and that are in no player's record yet.

Their ids are *foreign*: the subclass or release 1.1 made them, so they do not name a player. Only
the element knows which belong together. It sends those that it remembers when it opens, and the
server adds them to that player's record.
"""

import contextlib

import clock_solitaire as cs

from ..profile._keeper import Keeper
from ._answers import Answer, Request
from ._legacy_hooks import HookedVisit, Hooks
from ._messages import is_id
from ._offer import Offer
from ._players import Player, names_its_player, new_visitor, visitor_for
from ._replies import Reply
from ._server import Server
from ._site import Site
from ._visit import Visit

_MOST_REMEMBERED = 12


class SubclassServer(Server):
    """Answers for a subclass that overrides `add` or `open`."""

    def __init__(self, site: Site, offer: Offer, hooks: Hooks, *, overrides_add: bool) -> None:
        super().__init__(site, offer)
        self._hooks, self._overrides_add = hooks, overrides_add

    def _stranger(self, game_id: str) -> Player:
        """A foreign game with no owner gets a visitor of its own. All servers choose the same."""
        return visitor_for(game_id) if _is_foreign(game_id) else new_visitor()

    def _open_and_answer(self, request: Request, player: Player) -> Reply:
        message = request.message
        is_opening = message["type"] == "open" and not request.is_watching
        claims = self._claims(request, player) if is_opening else []

        def hooked(keeper: Keeper) -> HookedVisit:
            return HookedVisit(
                self.site, player, keeper, self._hooks, overrides_add=self._overrides_add
            )

        with self.site.visit_with(player, hooked) as visit:
            before = visit.keeper.record.order
            for game_id in claims:
                _take_in(visit, game_id)
            reply = Answer(request, visit, self.offer).reply()
        order = visit.keeper.record.order
        visit.add_other_players_games()
        if is_opening or set(order) != set(before):
            # With no store, the record ends with this process, so the element must go on knowing.
            ids = [] if self.site.has_store else [each for each in order if _is_foreign(each)]
            reply["remember"] = ids[:_MOST_REMEMBERED]
        return reply

    def _claims(self, request: Request, player: Player) -> list[str]:
        """The foreign games that the element remembers, and that this player may have."""
        earlier = request.message.get("earlier")
        oldest_first = earlier[:_MOST_REMEMBERED][::-1] if type(earlier) is list else []
        # With no store, a second server may have met each of one visitor's games as a stranger's.
        may_merge = player.is_visitor and not self.site.has_store
        claims = []
        for game_id in [request.game_id, *oldest_first]:
            if game_id and is_id(game_id) and _is_foreign(game_id):
                owner = self.site.owners.find(game_id)
                if owner is None or (may_merge and owner.is_visitor):
                    claims.append(game_id)
        return claims


def _take_in(visit: Visit, game_id: str) -> None:
    if game_id not in visit.keeper.record.order:
        with contextlib.suppress(cs.IllegalMoveError), visit.attending(game_id, away=True) as game:
            visit.keeper.store(game)


def _is_foreign(game_id: str) -> bool:
    return not names_its_player(game_id)
