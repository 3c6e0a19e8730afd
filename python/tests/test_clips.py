"""`save_clip`, for a screen and for a name."""

import gifcast
import numpy as np
import pytest
from PIL import Image, ImageSequence
from watching import fetch, grey


def levels_in(file):
    """Each level once, in the order in which they show."""
    with Image.open(file) as clip:
        pictures = ImageSequence.Iterator(clip)
        seen = [picture.convert("L").getpixel((0, 0)) for picture in pictures]
    return list(dict.fromkeys(seen))


@pytest.fixture
def screen():
    with gifcast.Screen(port=0, private=True) as screen:
        yield screen


@pytest.fixture
def new_wall(request):
    gifcast.configure(title=request.node.name)
    yield
    gifcast.configure()


def test_a_clip_ends_with_the_last_frame_and_replaces_an_older_one(screen, tmp_path):
    for level in (10, 20, 30):
        screen.show(grey(level))
        screen.save_clip(tmp_path / "Clip.GIF", seconds=60)
        assert levels_in(tmp_path / "Clip.GIF")[-1] == level
    assert levels_in(tmp_path / "Clip.GIF") == [10, 20, 30]
    assert [path.name for path in tmp_path.iterdir()] == ["Clip.GIF"]


def test_a_name_picks_the_picture(new_wall, tmp_path):
    clip = tmp_path / "clip.gif"
    with pytest.raises(ValueError, match="no picture yet"):
        gifcast.save_clip(clip)
    gifcast.imshow(grey(10), "left")
    gifcast.save_clip(clip)
    assert levels_in(clip) == [10]

    gifcast.imshow(grey(20), "right")
    gifcast.save_clip(clip, "right")
    assert levels_in(clip) == [20]
    for name in (None, "middle"):
        with pytest.raises(ValueError, match="'left', 'right'"):
            gifcast.save_clip(clip, name)


def test_what_cannot_be_saved_is_explained_and_harms_no_file(screen, tmp_path):
    screen.show(grey(10))
    notes = tmp_path / "notes.gif"
    notes.write_text("my notes")
    with pytest.raises(FileExistsError, match="is no GIF"):
        screen.save_clip(notes)
    with pytest.raises(ValueError, match=r"must end in \.gif"):
        screen.save_clip(tmp_path / "clip.mp4")
    with pytest.raises(FileNotFoundError, match=r"clip\.gif"):
        screen.save_clip(tmp_path / "missing" / "clip.gif")
    for seconds in (0, 61, float("nan")):
        with pytest.raises(ValueError, match="at most 60"):
            screen.save_clip(tmp_path / "clip.gif", seconds=seconds)
    screen.close()
    with pytest.raises(ValueError, match="closed"):
        screen.save_clip(tmp_path / "clip.gif")
    assert (list(tmp_path.iterdir()), notes.read_text()) == ([notes], "my notes")


def test_a_clip_that_had_to_be_cut_short_says_so(screen, tmp_path, capsys):
    noise = np.random.default_rng(1).integers(0, 256, (20, 600, 800), np.uint8)
    clip = tmp_path / "noise.gif"
    for frame in noise:
        screen.show(frame)
        screen.save_clip(clip, seconds=60)
        if "only" in (message := capsys.readouterr().err):
            break
    with Image.open(clip) as gif:
        length = sum(frame.info["duration"] for frame in ImageSequence.Iterator(gif))
    assert f"noise.gif has only {length / 1000:.0f} of 60 seconds" in message


def test_a_later_configure_keeps_the_pictures_private(new_wall, capsys):
    gifcast.configure(private=True)
    gifcast.imshow(grey(10))
    gifcast.configure(title="Another")
    assert "end the earlier pictures" in capsys.readouterr().err
    assert fetch(gifcast.imshow(grey(10)).url + "status.json")[0] == 403


def test_a_variable_makes_the_pictures_private(new_wall, monkeypatch):
    monkeypatch.setenv("GIFCAST_PRIVATE", "1")
    assert fetch(gifcast.imshow(grey(10)).url + "status.json")[0] == 403
