"""Putting one game into a player's record, and counting it in their results."""

from collections.abc import Sequence

import attrs

from .._engine.history import cards_placed, helped_by_host, same_moves
from .._play.actions import CardsSeen, Fact, Restarted, RoundEnded
from .._play.play import (
    Play,
    all_mistakes,
    clock_of,
    extras_of,
    put_aside,
    with_extras,
    with_game,
    with_help,
)
from ..stats._results import Played, deck_of
from .commands import Ended
from .player import GameSummary, Now, Player


def put_game(
    player: Player,
    id: str,
    play: Play,
    facts: Sequence[Fact],
    now: Now,
    *,
    origin: str = "",
    is_turned_to: bool = False,
) -> tuple[Player, tuple[Ended, ...]]:
    """Keep a play under that id. Unless it is the game in progress, stop its clock and count it.

    :param facts: Those that have come of it since it was last kept.
    :param origin: For a new game that is a copy of another, that game's `GameSummary.origin`.
    """
    if id not in player.order:
        player = player.with_game_at(1, id)
    if is_aside := id != player.in_progress:
        play = put_aside(play)
    old, game = player.summaries.get(id), play.game
    origin, deck = (old.origin, old.deck) if old else (origin or id, deck_of(game))

    last = player.plays[id].game if old else None
    has_moved = last is None or last.phase is not game.phase or not same_moves(game, last)
    if has_moved and not play.assisted and player.history(deck).helps(origin, game):
        play = with_help(play)
    at = now.date
    if old and not is_turned_to:
        has_tried_a_card = (cards_placed(game), all_mistakes(play)) != (old.placed, old.mistakes)
        at = now.date if has_tried_a_card else old.at
    was_counted = old is not None and old.counted and not has_moved
    # A game with `rounds` is neither won nor lost until it is over, so it is not counted before.
    counted = was_counted or is_aside or (play.over if game.rules.rounds else game.phase.ended)
    summary = GameSummary.of(play, id=id, origin=origin, deck=deck, at=at, counted=counted)
    player = attrs.evolve(
        player, summaries={**player.summaries, id: summary}, plays={**player.plays, id: play}
    )

    arrives_with_a_win = old is None and summary.outcome.won
    is_due = (counted or arrives_with_a_win) and not was_counted
    player, endings = _count(player, old or summary, summary, play, facts, as_it_stands=is_due)
    for fact in facts:
        if isinstance(fact, Restarted) and fact.spare_id not in player.order:
            replaced, then = _replaced(play, fact), now._replace(date=old.at if old else at)
            player, _ = put_game(player, fact.spare_id, replaced, (), then, origin=origin)
    return player, endings


def _count(
    player: Player,
    last: GameSummary,
    summary: GameSummary,
    play: Play,
    facts: Sequence[Fact],
    *,
    as_it_stands: bool,
) -> tuple[Player, tuple[Ended, ...]]:
    """Record each round that has ended, and what the player has seen of the deck."""
    id, origin, number, endings = summary.id, summary.origin, player.changes, []
    history = old = player.history(summary.deck)
    if summary.mistakes > last.mistakes:
        history = history.with_mistakes(play.game.rules, last.mistakes, summary.mistakes)
    for fact in facts:
        if isinstance(fact, RoundEnded):
            game = fact.game
            helped = fact.assisted or history.helps(origin, game) or helped_by_host(game)
            if (
                extras_of(play).baseline is None
            ):  # A drill after a review is no game for a host's leaderboard.
                endings.append(Ended(summary.id, game, helped, summary.ranked, summary.daily))
            if game.over or not game.rules.rounds:
                played = Played(game, helped, fact.undone_mistakes, summary.at, summary.daily)
                history = history.recorded(id, origin, played, number)
    if as_it_stands:
        played = Played(
            play.game, play.assisted, extras_of(play).undone_mistakes, summary.at, summary.daily
        )
        history = history.recorded(id, origin, played, number)
    history = history.played(origin, play.game, peeked=CardsSeen() in facts)
    if play.assisted:
        history = history.with_help(play.game.rules)
    if history is not old:
        changes = number if history.rows is old.rows else number + 1
        histories = {**player.histories, summary.deck: history}
        player = attrs.evolve(player, histories=histories, changes=changes)
    return player, tuple(endings)


def _replaced(play: Play, restart: Restarted) -> Play:
    """The game as it was before a restart, so that the player can have it back.

    It is helped, since the player may now see more of its cards in the other game.
    """
    play = with_game(play, restart.game, clock_of(play)._replace(paused=True, waiting=False))
    return with_extras(play, undone=(), undone_mistakes=restart.undone_mistakes)
