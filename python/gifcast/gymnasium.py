"""Watch an agent in the browser while it learns.

env = gifcast.gymnasium.Watch(gymnasium.make("CartPole-v1", render_mode="rgb_array"))
"""

from __future__ import annotations

import math
import time
from typing import TYPE_CHECKING, Any, SupportsFloat

import gymnasium
from gymnasium.core import ActType, ObsType

from . import _wall

if TYPE_CHECKING:
    from ._screen import Screen

__all__ = ["Watch"]

_USUAL_FPS = 30
# Rendering can cost a hundred steps. The agent gets this many times as long as a picture took.
_REST_FACTOR = 9
# The first picture may take long, because it loads a library.
_LONGEST_REST = 0.5


class Watch(
    gymnasium.Wrapper[ObsType, ActType, ObsType, ActType],
    gymnasium.utils.RecordConstructorArgs,
):
    """Shows an environment, with the episode, the step and the return as its caption.

    The environment needs `render_mode="rgb_array"`. Only some of its steps are rendered, so that
    training keeps its speed. With `realtime`, every step is shown, and waits for its turn at the
    environment's `render_fps`. `name` is the picture's name, and by default the environment's.
    """

    def __init__(
        self,
        env: gymnasium.Env[ObsType, ActType],
        name: str | None = None,
        *,
        realtime: bool = False,
    ) -> None:
        if not isinstance(env, gymnasium.Env):
            raise TypeError(f"Watch takes one environment, not a {type(env).__name__}")
        if env.render_mode != "rgb_array":
            raise ValueError(
                f"this environment's render_mode is {env.render_mode!r}: "
                'make it with gymnasium.make(..., render_mode="rgb_array")'
            )
        gymnasium.utils.RecordConstructorArgs.__init__(
            self, name=name, realtime=realtime
        )
        gymnasium.Wrapper.__init__(self, env)
        self._name = name or (env.spec.id if env.spec else type(env.unwrapped).__name__)
        self._realtime = realtime
        self._episode = 0
        self._steps = 0
        self._return = 0.0
        self._is_up_to_date = True
        self._next_picture = -math.inf
        self._next_ending = -math.inf

    @property
    def screen(self) -> Screen:
        """The screen that shows this environment."""
        return _wall.screen(self._name)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[ObsType, dict[str, Any]]:
        """Start an episode, and show it if a picture is due."""
        result = self.env.reset(seed=seed, options=options)
        self._episode += 1
        self._steps = 0
        self._return = 0.0
        self._show_if_due(is_ending=False)
        return result

    def step(
        self, action: ActType
    ) -> tuple[ObsType, SupportsFloat, bool, bool, dict[str, Any]]:
        """Take a step, and show it if a picture is due."""
        result = self.env.step(action)
        _, reward, terminated, truncated, _ = result
        self._steps += 1
        self._return += float(reward)
        self._show_if_due(is_ending=terminated or truncated)
        return result

    def close(self) -> None:
        """Show the last step, and close the environment. The picture stays."""
        if not self._is_up_to_date:
            self._show()
        super().close()

    def _show_if_due(self, is_ending: bool) -> None:
        self._is_up_to_date = False
        now = time.monotonic()
        if self._realtime:
            time.sleep(max(self._next_picture - now, 0))
            fps = self.metadata.get("render_fps") or _USUAL_FPS
            self._next_picture = max(self._next_picture, now) + 1 / fps
            self._show()
        elif is_ending and now >= self._next_ending:
            # A program that plays one episode should be left with its outcome.
            self._next_ending = now + _LONGEST_REST
            self._show()
        elif now >= self._next_picture:
            self._show()
            done = time.monotonic()
            rest = min(_REST_FACTOR * (done - now), _LONGEST_REST)
            self._next_picture = done + max(rest, 1 / _USUAL_FPS)

    def _show(self) -> None:
        caption = (
            f"episode {self._episode}, step {self._steps}, return {self._return:.6g}"
        )
        self.screen.show(self.env.render(), caption=caption)
        self._is_up_to_date = True
