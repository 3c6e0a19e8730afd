"""The wrapper for gymnasium."""

import gifcast.gymnasium
import gymnasium
import pytest
from gifcast.gymnasium import Watch
from watching import eventually, grey, status, wait_for_picture
from windows import new_pages_on_a_new_wall  # noqa: F401

pytestmark = pytest.mark.usefixtures("new_pages")


class Clock:
    now = 0.0

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


class Corridor(gymnasium.Env):
    """A step takes a millisecond, and a picture ten. It gets brighter, and ends after 200 steps."""

    render_mode = "rgb_array"

    def __init__(self, clock):
        self.metadata = {"render_fps": 20}
        self.clock = clock
        self.pictures = 0

    def reset(self, *, seed=None, options=None):
        self.place = 0
        return self.place, {}

    def step(self, action):
        self.clock.sleep(0.001)
        self.place += 1
        return self.place, 0.5, self.place == 200, False, {}

    def render(self):
        self.clock.sleep(0.01)
        self.pictures += 1
        return grey(self.place)


@pytest.fixture
def corridor(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(gifcast.gymnasium, "time", clock)
    return Corridor(clock)


def walk(env, steps):
    env.reset()
    for _ in range(steps):
        env.step(0)


def test_few_steps_are_rendered_but_the_outcome_and_the_last_one_are(corridor):
    env = Watch(corridor)
    walk(env, 200)
    assert 3 <= corridor.pictures <= 5
    wait_for_picture(env.screen.url, grey(200))
    walk(env, 3)
    env.close()
    wait_for_picture(env.screen.url, grey(3))
    assert status(env.screen.url)["caption"] == "episode 2, step 3, return 1.5"


def test_in_real_time_every_step_is_shown_at_the_environments_rate(corridor):
    walk(Watch(corridor, realtime=True), 40)
    assert corridor.pictures == 41
    assert corridor.clock.now == pytest.approx(2, abs=0.02)


def test_a_real_environment_behaves_as_it_does_unwatched(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    plain = gymnasium.make("CartPole-v1", render_mode="rgb_array")
    watched = Watch(gymnasium.make("CartPole-v1", render_mode="rgb_array"))
    assert repr(watched.reset(seed=1)) == repr(plain.reset(seed=1))
    for action in (0, 1, 1):
        assert repr(watched.step(action)) == repr(plain.step(action))
    expected = plain.render()
    watched.close()
    wait_for_picture(watched.screen.url, expected)
    eventually(lambda: status(watched.screen.url)["title"] == "CartPole-v1")
    assert isinstance(gymnasium.make(watched.spec), Watch)


def test_an_environment_without_pictures_is_refused_with_the_cure():
    with pytest.raises(ValueError, match='render_mode="rgb_array"'):
        Watch(gymnasium.make("CartPole-v1"))
    with pytest.raises(TypeError, match="one environment"):
        Watch(gymnasium.make_vec("CartPole-v1", 2))
