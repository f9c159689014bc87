"""`apply` does a command to a player. Every change to their games and results goes through it."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

import attrs

import clock_solitaire as cs

from .._engine.history import cards_placed, helped_by_host, same_moves
from .._play.act import act_in_turn
from .._play.actions import CardsSeen, Do, Fact, Restarted, RoundEnded
from .._play.play import (
    Play,
    all_mistakes,
    clock_of,
    extras_of,
    put_aside,
    taken_up,
    with_extras,
    with_game,
    with_help,
)
from ..stats._results import Played, deck_of
from .commands import (
    Act,
    Command,
    Deal,
    Ended,
    Happening,
    Merge,
    Merged,
    Put,
    Refused,
    Reset,
    TurnTo,
)
from .merge import Verdict, as_helped, judge
from .player import GameSummary, Now, Player, games_to_drop

_Result: TypeAlias = tuple[Player, tuple[Happening, ...]]


def apply(player: Player, command: Command, now: Now) -> _Result:
    """Give the player after a command, and what happened."""
    match command:
        case Act():
            after, happened = _act(player, command, now)
        case Deal(id, play):
            after, happened = _turn_to(player, id, play, (), now)
        case TurnTo(id):
            after, happened = _go_back(player, id, now)
        case Put(id, play, facts):
            after, happened = put_game(player, id, play, facts, now)
        case Merge():
            after, happened = _merge(player, command, now)
        case Reset():  # pragma: no branch
            after, happened = _reset(player), ()
    if after.order != player.order:
        after = _make_room(after, now)
    return after, happened


def apply_in_turn(player: Player, commands: Iterable[Command], now: Now) -> _Result:
    happened: tuple[Happening, ...] = ()
    for command in commands:
        player, more = apply(player, command, now)
        happened += more
    return player, happened


def _act(player: Player, command: Act, now: Now) -> _Result:
    id, before = command.id, player.plays[command.id]
    play, facts, refusal = act_in_turn(before, command.actions, now.clock, is_stored=True)
    # A ranked game in play stays the game in progress, unless it cannot be read.
    may_turn = _may_go_back(player, id) and player.ranked_in_play not in player.plays
    if may_turn and not same_moves(play.game, before.game):
        player, happened = _turn_to(player, id, taken_up(play, now.clock), facts, now)
    else:
        player, happened = put_game(player, id, play, facts, now)
    return player, (*happened, Refused(refusal)) if refusal else happened


def _go_back(player: Player, id: str, now: Now) -> _Result:
    if id not in player.plays:  # It cannot be read.
        return player, ()
    play, facts, _ = act_in_turn(
        player.plays[id], (Do.SKIP_TIME, Do.RESUME), now.clock, is_stored=True
    )
    if _may_go_back(player, id) and not play.over:
        return _turn_to(player, id, taken_up(play, now.clock), facts, now)
    return put_game(player, id, play, facts, now)


def _may_go_back(player: Player, id: str) -> bool:
    return id != player.in_progress and not player.plays[id].ranked


def _turn_to(
    player: Player, id: str, play: Play, facts: tuple[Fact, ...], now: Now, origin: str = ""
) -> _Result:
    """Put the game in progress aside, and make this one the game in progress."""
    last = player.in_progress
    if id == last:
        return put_game(player, id, play, facts, now)
    player, given_up = _leave(player.with_game_at(0, id), last, now)
    player, happened = put_game(player, id, play, facts, now, origin=origin, is_turned_to=True)
    return player, (*given_up, *happened)


def _leave(player: Player, id: str | None, now: Now) -> _Result:
    """Put aside a game that the player has left, if it can be read. A ranked one is given up."""
    if id is None or id not in player.plays:
        return player, ()
    # If the round has ended or its time has run out, Resign is refused, and that does no harm.
    actions = (Do.COUNT_TIME, cs.Resign()) if player.plays[id].ranked else ()
    play, facts, _ = act_in_turn(player.plays[id], actions, now.clock, is_stored=True)
    return put_game(player, id, play, facts, now)


def _merge(player: Player, command: Merge, now: Now) -> _Result:
    verdict, is_behind = judge(player, command)
    if verdict is Verdict.IGNORE:
        return player, ()
    if verdict is Verdict.GIVE_UP:
        return _leave(player, command.id, now)
    if verdict is Verdict.KEEP_AS_HELPED:
        command = as_helped(command)
    # If two programs have played on, both games are kept.
    id = command.spare_id if is_behind else command.id
    may_turn = command.may_give_up or not player.ranked_in_play
    if command.turn_to and may_turn and verdict is not Verdict.KEEP_ASIDE:
        player, happened = _turn_to(player, id, command.play, command.facts, now, command.origin)
    else:
        player, happened = put_game(
            player, id, command.play, command.facts, now, origin=command.origin
        )
    return player, (*happened, Merged(id, player.plays[id]))


def _reset(player: Player) -> Player:
    """Forget the results. Mark each game as counted, so only more play gives it a new result."""
    return attrs.evolve(
        player,
        summaries={id: attrs.evolve(each, counted=True) for id, each in player.summaries.items()},
        histories={deck: attrs.evolve(each, rows={}) for deck, each in player.histories.items()},
        changes=player.changes + 1,
    )


def _make_room(player: Player, now: Now) -> Player:
    """Drop the games that are no longer listed."""
    dropped = games_to_drop(player)
    for id in dropped:
        # Releases 1.1 and 1.2 did not always count a game when it was put aside.
        if id in player.plays and not player.summaries[id].counted:
            player, _ = put_game(player, id, player.plays[id], (), now)
    return attrs.evolve(
        player,
        order=tuple(id for id in player.order if id not in dropped),
        summaries={id: summary for id, summary in player.summaries.items() if id not in dropped},
        plays={id: play for id, play in player.plays.items() if id not in dropped},
    )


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
    """Put a play under that id. Unless it is the game in progress, stop its clock and count it.

    :param facts: What has happened in it since it was last put here.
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
    extras = extras_of(play)
    if summary.mistakes > last.mistakes:
        history = history.with_mistakes(play.game.rules, last.mistakes, summary.mistakes)
    for fact in facts:
        if isinstance(fact, RoundEnded):
            game = fact.game
            helped = fact.assisted or history.helps(origin, game) or helped_by_host(game)
            if extras.baseline is None:  # A host does not hear of a drill after a review.
                endings.append(Ended(summary.id, game, helped, summary.ranked, summary.daily))
            if game.over or not game.rules.rounds:
                played = Played(game, helped, fact.undone_mistakes, summary.at, summary.daily)
                history = history.recorded(id, origin, played, number)
    if as_it_stands:
        played = Played(play.game, play.assisted, extras.undone_mistakes, summary.at, summary.daily)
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
