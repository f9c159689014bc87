"""The game as a Gymnasium environment. The adapter holds no rule of Clock.

Run with ``python -m examples.gym_env`` to score a random agent.
"""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces

import clock_solitaire as cs

Observation = dict[str, Any]

# An action is a number, so list every move that a player might ever make.
ACTIONS: list[cs.Move] = [
    cs.Reveal(),
    cs.NextRound(),
    *(cs.Place(position) for position in cs.Position),
    *(cs.Choose(position, depth) for position in cs.Position for depth in range(len(cs.Suit))),
]


class ClockEnv(gymnasium.Env[Observation, np.int64]):
    """The reward is the points scored. An action outside ``action_mask`` does nothing."""

    def __init__(self, rules: cs.Rules = cs.Rules.level(3)) -> None:
        self.rules = rules
        self.action_space = spaces.Discrete(len(ACTIONS))
        self.observation_space = spaces.Dict(
            rank=spaces.Discrete(1 + len(cs.Rank)),  # 0 when no card is in hand.
            twelve=spaces.Discrete(len(cs.Position)),
            face_down=spaces.MultiDiscrete([1 + len(cs.Suit)] * len(cs.Position)),
        )

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self.game = cs.deal(int(self.np_random.integers(2**63)), self.rules)
        return self._observe()

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        before = self.game
        if ACTIONS[action] in cs.legal_moves(before):
            self.game = cs.apply(before, ACTIONS[action])
        observation, info = self._observe()
        over = not cs.legal_moves(self.game)
        return observation, self.game.score - before.score, over, False, info

    def _observe(self) -> tuple[Observation, dict[str, Any]]:
        view = cs.view(self.game)
        observation = {
            "rank": np.int64(view.card.rank if view.card else 0),
            "twelve": np.int64(view.twelve.value),
            "face_down": np.array([pile.face_down for pile in view.piles], np.int64),
        }
        legal = cs.legal_moves(view)
        return observation, {"action_mask": np.array([m in legal for m in ACTIONS], np.int8)}


if __name__ == "__main__":
    env = ClockEnv()
    observation, info = env.reset()
    over = False
    while not over:
        observation, reward, over, cut_short, info = env.step(
            env.action_space.sample(info["action_mask"])
        )
    print("A random agent scored", env.game.score)
