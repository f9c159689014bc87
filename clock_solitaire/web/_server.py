"""Finding the player whom a message is from, and opening their record to answer it."""

import attrs

from ._answers import Answer, Request
from ._offer import Offer
from ._players import Player, names_its_player, new_visitor
from ._replies import Reply
from ._site import Site


class Server:
    def __init__(self, site: Site, offer: Offer) -> None:
        self.site, self.offer = site, offer

    def handle(self, request: Request) -> Reply:
        """The player is the host's account, or the visitor who owns the game, or someone new."""
        game_id, account = request.game_id, request.account
        if game_id is None:
            return self._open_and_answer(request, account or new_visitor())
        owner = self.site.owners.find(game_id, asking=account)
        if owner is None:
            player = account or new_visitor()
            is_anothers = names_its_player(game_id)  # If it named this player, it had an owner.
        else:
            player = account or (owner if owner.is_visitor else new_visitor())
            is_anothers = owner != player
        return self._open_and_answer(attrs.evolve(request, is_anothers_game=is_anothers), player)

    def _open_and_answer(self, request: Request, player: Player) -> Reply:
        with self.site.visit(player) as visit:
            return Answer(request, visit, self.offer).reply()
