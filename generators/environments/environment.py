"""The Gymnasium environment: episodes, rewards and masks, for any family's game."""

from __future__ import annotations

import math
import operator
from collections.abc import Mapping
from typing import Any, SupportsIndex, cast

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from puzzlesmith.puzzles.errors import PuzzlesmithError, RequestError, quote
from puzzlesmith.puzzles.puzzle import Puzzle, as_puzzle
from puzzlesmith.solvers.budget import DEFAULT_TIMEOUT, Budget, OutOfBudget, checked_timeout

from ..options import require_whole
from .game import Game, Limits, Observation
from .number_game import NumberGame
from .panel_game import PanelGame
from .riddle_game import RiddleGame
from .sources import Generated, Listed, OwnPuzzles, checked_copy, read_split, sizes_of

GAMES: dict[str, type[Game[Any]]] = {"witness": PanelGame, "riddle": RiddleGame, "polyomino": NumberGame}
MAX_LIMIT = 100_000

# Words, since a vector environment would store None among booleans as False.
YES, NO, UNKNOWN = "yes", "no", "unknown"


class NoEpisode(PuzzlesmithError, gymnasium.error.ResetNeeded):
    """The environment has not been reset, or its episode is over."""


class PuzzleEnv(gymnasium.Env[Observation, SupportsIndex]):
    """One puzzle an episode, a move at a time. A win earns 1, and an illegal move loses at once."""

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012  (Gymnasium declares it so)

    def __init__(
        self,
        family: str,
        *,
        puzzles: OwnPuzzles | None = None,
        split: str | None = None,
        solvable_reward: float = 0,
        timeout: float | None = DEFAULT_TIMEOUT,
        limits: Limits | None = None,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        if render_mode not in (None, "ansi"):
            raise RequestError(f'render_mode: expected "ansi" or None, not {quote(render_mode)}')
        if not (isinstance(solvable_reward, int | float | np.number) and 0 <= solvable_reward < math.inf):
            raise RequestError(f"solvable_reward: expected a number from 0 up, not {quote(solvable_reward)}")
        if puzzles is not None and options:
            raise RequestError(f"{next(iter(options))}: the generator's options cannot go with puzzles of your own")
        self.render_mode, split = render_mode, read_split(split)
        self._kind = GAMES[family]
        self._solvable_reward = float(solvable_reward)
        self._timeout = checked_timeout(timeout)
        self._source = (
            Generated(family, self._kind, split, options)
            if puzzles is None
            else Listed(self._kind, puzzles, split, self._timeout)
        )
        self._limits = chosen_limits(self._source.sizes, limits or {})
        self._arrays = self._kind.arrays(self._limits)
        self.action_space = spaces.Discrete(self._kind.action_count(self._limits))
        boxes: Any = {
            key: spaces.Box(a.low, a.high, a.shape, np.dtype(a.dtype).type) for key, a in self._arrays.items()
        }
        self.observation_space = cast("spaces.Space[Observation]", spaces.Dict(boxes))
        self._game: Game[Any] | None = None
        self._shown: Observation = {}
        self._legal: list[int] = []
        self._is_over, self._solvable = True, UNKNOWN

    @property
    def limits(self) -> dict[str, int]:
        """The sizes to which observations and actions are padded."""
        return dict(self._limits)

    @property
    def puzzle(self) -> Puzzle:
        """A players' copy of this episode's puzzle."""
        return as_puzzle(self._current.puzzle)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Begin an episode, on `options["puzzle"]` if that is given. Return its observation and info."""
        super().reset(seed=seed)
        self.close()
        for name in sorted(set(options or ()) - {"puzzle"}):
            raise RequestError(f'reset has no option {quote(name)}; its one option is "puzzle"')
        if options:
            require_fit(sizes_of(self._kind, given := as_puzzle(options["puzzle"])), self._limits)
            puzzle = checked_copy(given, self._timeout)
        else:
            require_fit(self._kind.sizes(puzzle := self._source.draw(self.np_random)), self._limits)
        self._game = game = self._kind(puzzle, self._limits)
        self._shown = {key: np.full(a.shape, a.blank, a.dtype) for key, a in self._arrays.items()}
        game.show_puzzle(self._shown)
        self._legal, self._is_over, self._solvable = game.legal_actions(), False, UNKNOWN
        if self._solvable_reward:
            self._solvable = self._solvability()
        return self._observation(), self._info(won=False, illegal=False)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Make a move. Return the observation, the reward, whether the episode is over, False, and the info."""
        game, move = self._current, operator.index(action)
        if self._is_over:
            raise NoEpisode("the episode is over; call reset()")
        if not 0 <= move < (count := self._kind.action_count(self._limits)):
            raise RequestError(f"action: expected a whole number from 0 to {count - 1}, not {move}")
        if is_legal := move in self._legal:
            game.play(move)
        self._legal = game.legal_actions() if is_legal and not game.is_handed_in else []
        self._is_over, won = not self._legal, game.is_handed_in and game.is_right()
        reward = float(won)
        if self._solvable_reward and self._solvable != NO:
            self._solvable = (YES if won else NO) if self._is_over else self._solvability()
            reward += self._solvable_reward * {YES: 1, NO: -1, UNKNOWN: 0}[self._solvable]
        return self._observation(), reward, self._is_over, False, self._info(won=won, illegal=not is_legal)

    def action_masks(self) -> NDArray[np.bool_]:
        """Return whether each action is legal now. None is, once the episode is over."""
        mask = np.zeros(self._kind.action_count(self._limits), np.bool_)
        mask[self._legal] = True
        return mask

    def legal_moves(self) -> dict[int, str]:
        """Return each legal action, in order, with its move in words."""
        return {action: self._current.action_text(action) for action in sorted(self._legal)}

    def actions_for(self, answer: Any) -> list[int]:
        """Return the actions that play a whole answer, right or wrong, from the beginning of this episode."""
        return self._current.actions_for(self.puzzle.read_answer(answer))

    def render(self) -> Any:
        """Return the puzzle and the moves so far as text, or None if there is no render mode."""
        return self._current.text() if self.render_mode else None

    def close(self) -> None:
        """End any episode, and free its solver."""
        if self._game:
            self._game.close()
        self._game, self._legal, self._is_over = None, [], True

    @property
    def _current(self) -> Game[Any]:
        if self._game is None:
            raise NoEpisode("there is no episode yet; call reset()")
        return self._game

    def _solvability(self) -> str:
        try:
            return YES if self._current.can_be_won(Budget(seconds=self._timeout)) else NO
        except (OutOfBudget, TimeoutError):
            return UNKNOWN

    def _observation(self) -> Observation:
        observation = {key: array.copy() for key, array in self._shown.items()}
        self._current.show_moves(observation)
        return observation

    def _info(self, *, won: bool, illegal: bool) -> dict[str, Any]:
        # `Discrete.sample` takes a mask only of int8.
        info = {"action_mask": self.action_masks().astype(np.int8), "is_success": won, "illegal": illegal}
        return info | {"solvable": self._solvable} if self._solvable_reward else info


def chosen_limits(usual: Limits, given: Mapping[str, int]) -> Limits:
    """Return the usual limits, with the user's in place of some. Raises `RequestError` for a bad one."""
    given = {name: int(value) if isinstance(value, np.integer) else value for name, value in given.items()}
    for name, value in given.items():
        if name not in usual:
            raise RequestError(f"limits: expected any of {', '.join(usual)}, not {quote(name)}")
        require_whole(f"limits.{name}", value, 1, MAX_LIMIT)
    return {**usual, **given}


def require_fit(sizes: Limits, limits: Limits) -> None:
    """Raise `RequestError` if a puzzle of these sizes is over the limits."""
    if over := {name: size for name, size in sizes.items() if size > limits[name]}:
        raise RequestError(f"the puzzle does not fit this environment's spaces; make it with at least limits={over}")
