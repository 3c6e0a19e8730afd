import pytest


@pytest.fixture(autouse=True)
def own_surroundings(monkeypatch, tmp_path):
    """No test takes the usual port, or touches what the user has stored."""
    monkeypatch.setenv("GIFCAST_PORT", "0")
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.delenv("GIFCAST_TOKEN", raising=False)
