"""Loading a `Player` from a store's entries, and saving what has changed."""

from collections.abc import Callable, Iterable, Mapping, MutableMapping
from datetime import UTC, datetime
from typing import Any

from .._base.codecs import TEXT, tuple_of
from .._base.strict_json import expect
from .._engine.history import is_untouched
from .._play.play import Play, extras_of, with_clock
from .._player.needs import Needs
from .._player.player import RECENT, GameSummary, Player
from ..stats._results import deck_of
from .endings import PendingEndings
from .entries import Entries, parsed
from .games import StoredGames
from .pages import Moves
from .results import StoredResults
from .rulebook import Rulebook

OLD_ORIGIN = "before format 2"  # Older games stored no origin, so they all share this one.


class StoredPlayer:
    """One player's entries, while a store has lent them.

    :param report: Is called with a message for each thing that cannot be read.
    :param cached: The moves that this process has already replayed, by the game's id.
    """

    def __init__(
        self,
        raw: MutableMapping[str, str],
        rulebook: Rulebook,
        report: Callable[[str], None],
        cached: Mapping[str, Moves],
    ) -> None:
        self._entries, self._rulebook = Entries(raw, report), rulebook
        self.games = StoredGames(self._entries, rulebook, cached)
        self.results = StoredResults(self._entries)
        self.endings = PendingEndings(self._entries, self.games, rulebook)
        ids = self._entries.read("games", "the list of games", _ids)
        self.order: tuple[str, ...] = self.games.find_all() if ids is None else ids

    def load(self, needs: Needs) -> Player:
        """Give the player, with what is needed and whatever was loaded before."""
        games = [id for id in (*self.order[:1], *needs.games) if id in self.order]
        recent = self.order[:RECENT] if needs.recent_summaries else ()
        for id in self.order if needs.every_summary else (*games, *recent):
            if not self.games.exists(id):
                self._convert_whole_save(id)
            elif (stored := self.games.read_summary(id)) and stored.is_old:
                self.results.correct(stored.summary)
        summaries = self.games.summaries
        if needs.every_summary:  # A game that has to make room must be counted first.
            games += [each.id for each in summaries.values() if each.begun and not each.counted]
        for id in games:
            if play := self.games.read_play(id, is_aside=id != self.order[0]):
                self.results.read(summaries[id].deck)
                if (baseline := extras_of(play).baseline) and baseline.game in self.order:
                    self.games.read_summary(baseline.game)  # It is the way back from a drill.
        for deck in needs.decks:
            self.results.read(deck)
        if needs.every_result:
            self.results.read_all()
        return Player(
            order=self.order,
            summaries=self.games.summaries,
            plays=self.games.plays,
            histories=dict(self.results.histories),
            changes=self.results.changes,
        )

    def check(self) -> None:
        """Report any damage to any game, without a replay."""
        self.load(Needs(every_summary=True))
        self.games.check()

    def save(self, player: Player) -> None:
        """Write what has changed in a player that came from `load`."""
        summaries, plays = self.games.summaries, self.games.plays
        for id, summary in player.summaries.items():
            play = player.plays.get(id, plays.get(id))  # It may have been read since `load`.
            if summary is not summaries.get(id) or play is not plays.get(id):
                self.games.write(summary, play)
        for deck, history in player.histories.items():
            self.results.write(deck, history)
        self.results.write_changes(player.changes)
        if player.order != self.order:
            dropped = [id for id in self.order if id not in player.order]
            damaged = [id for id in dropped if not self.games.delete(id)]
            self.order = (*player.order, *damaged)
            self._entries.write("games", self.order)

    def moves_in_progress(self) -> dict[str, Moves]:
        """What a server caches between messages. Any other game is replayed when it is needed."""
        return {id: self.games.moves[id] for id in self.order[:1] if id in self.games.moves}

    def settings(self) -> dict[str, Any]:
        found = self._entries.read("settings", "a setting", lambda data: expect(data, dict, "it"))
        return found or {}

    def change_settings(self, changed: dict[str, Any], removed: Iterable[str]) -> None:
        """Leave the rest as they are, whichever program last changed them."""
        kept = {name: value for name, value in self.settings().items() if name not in removed}
        self._entries.write("settings", kept | changed)

    def _convert_whole_save(self, id: str) -> None:
        """Profiles of format 1 held whole saves. Turn one into a summary and pages, or leave it.

        This waits until the game is read, because it may need a policy that only the program has.
        """
        with self.games.reporting():
            text = self._entries.raw.get(f"save/{id}", "")
            rules = self._rulebook.read(expect(parsed(text), dict, "it").get("rules"))
            play = Play.loads(text, rules=rules)
            play = with_clock(play, waiting=is_untouched(play.game))
            game, deck, now = play.game, deck_of(play.game), datetime.now(UTC)
            summary = GameSummary.of(
                play, id=id, origin=OLD_ORIGIN, deck=deck, at=now, counted=game.phase.ended
            )
            self.games.write(summary, play)
            self.results.write(deck, self.results.read(deck).played(OLD_ORIGIN, game, peeked=False))
            del self._entries.raw[f"save/{id}"]


def _ids(data: object) -> tuple[str, ...]:
    return tuple(dict.fromkeys(tuple_of(TEXT, 100_000).read(data, "it")))
