"""Pillow's images, pygame's surfaces, figures and encoded files."""

import io

import cv2
import gifcast
import numpy as np
import pygame
import pytest
from developing import photo, pixels_of, same, shown
from gifcast._pictures import Camera, Look
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image
from watching import Script, eventually, status, still, wait_for_picture

RGB = photo()
RGBA = np.dstack([RGB, photo(seed=1)[:, :, 0]])


def encoded(image, format, **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def near(pixels, expected, tolerance=1):
    return np.abs(pixels.astype(int) - expected).max() <= tolerance


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("mode", Image.MODES)
def test_every_mode_of_pillow(mode):
    if mode.startswith("I;16"):
        values = np.array([0, 4095], ">u2" if mode == "I;16B" else "u2")
        image = Image.frombytes(mode, (2, 1), values.tobytes())
    else:
        detour = {"La": "LA", "RGBa": "RGBA"}.get(mode, "RGB")
        image = Image.frombytes("L", (2, 1), b"\0\xff").convert(detour).convert(mode)
    assert near(shown(image), [[[0] * 3, [255] * 3]])


@pytest.mark.parametrize(
    "array", [RGB, RGBA, RGB[:, :, 0], RGBA[:, :, 2:], RGB[:, :, 0] / np.float32(9)]
)
@pytest.mark.parametrize(
    "look",
    [{}, {"bgr": True}, {"vmin": 5, "vmax": 99}, {"cmap": "magma"}, {"cmap": "tab10"}],
)
def test_an_image_looks_like_its_array(array, look):
    image = Image.fromarray(array).copy()
    snapshot = Camera().snap(image, Look(**look))
    image.paste(0, (0, 0, 5, 5))
    assert near(pixels_of(snapshot), shown(array, **look))


def test_a_palette_with_a_transparent_entry():
    image = Image.frombytes("P", (2, 1), b"\0\1")
    image.putpalette([9, 9, 9, 200, 0, 0])
    image.info["transparency"] = 0
    assert shown(image).tolist() == [[[255, 255, 255], [200, 0, 0]]]


@pytest.mark.parametrize("depth", [16, 24, 32])
def test_surfaces(depth):
    surface = pygame.Surface((9, 6), 0, depth)
    surface.blit(pygame.surfarray.make_surface(RGB.swapaxes(0, 1)), (0, 0))
    snapshot = Camera().snap(surface.subsurface((2, 1, 7, 5)), Look())
    surface.fill(0)
    assert near(pixels_of(snapshot), RGB[1:, 2:], tolerance=7 if depth == 16 else 0)


def test_a_transparent_surface():
    surface = pygame.image.frombuffer(RGBA.tobytes(), (9, 6), "RGBA")
    assert near(shown(surface), shown(RGBA), tolerance=2)


def test_the_last_frame_of_a_game_outlives_pygame(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    window = pygame.display.set_mode((4, 3))
    window.fill((1, 2, 3))
    snapshot = Camera().snap(window, Look())
    pygame.quit()
    assert (pixels_of(snapshot) == (1, 2, 3)).all()
    with pytest.raises(ValueError, match="pygame surface"):
        shown(window)


@pytest.mark.parametrize("has_canvas", [False, True])
def test_figures_and_their_parts(has_canvas):
    figure = Figure((2.01, 1), dpi=50, facecolor="blue")
    if has_canvas:
        FigureCanvasAgg(figure)
    canvas = figure.canvas
    axes = figure.subfigures(1, 1).add_subplot()
    for thing, red in ((figure, 255), (axes, 51), (canvas, 0)):
        axes.set_facecolor((red / 255, 0, 0))
        pixels = shown(thing, bgr=True)
        assert pixels.shape == (50, 100, 3)
        assert pixels[25, 50].tolist() == [red, 0, 0]
    assert figure.canvas is canvas


THUMBNAIL = encoded(Image.new("RGB", (2, 2)), "JPEG")
FILES = {
    "png": encoded(Image.fromarray(RGB), "PNG"),
    "jpeg": encoded(
        Image.new("RGB", (9, 6), "grey"), "JPEG", progressive=True, comment=THUMBNAIL
    ),
    "ppm": encoded(Image.fromarray(RGB), "PPM"),
    "pbm": encoded(Image.fromarray(RGB).convert("1"), "PPM"),
    "16 bits": b"P5 # deep\n2 1 65535\n\0\0\xff\xff",
    "text": b"P3 2 1 3\n3 0 0  0 0 3",
}


@pytest.mark.parametrize("kind", FILES)
def test_a_whole_file_is_shown_and_any_part_of_it_is_refused(kind):
    file = FILES[kind]
    with gifcast.Screen(port=0) as screen:
        for length in range(len(file)):
            with pytest.raises(ValueError):
                screen.show(file[:length])
        screen.show(file)
        eventually(lambda: status(screen.url)["phase"] == "live")
        expected = [[[0] * 3, [255] * 3]] if kind == "16 bits" else shown(file)
        assert near(still(screen.url), expected)
        screen.show(photo(seed=5))
        wait_for_picture(screen.url, photo(seed=5))


def test_files_in_other_wrappings():
    png = FILES["png"]
    array = cv2.imencode(".png", RGB[:, :, ::-1])[1]
    for file in (
        bytearray(png),
        memoryview(png),
        io.BytesIO(png),
        png + b"\0\0",
        array,
    ):
        assert same(shown(file), RGB)


def test_other_files_are_refused():
    with pytest.raises(ValueError, match="GIF8"):
        shown(encoded(Image.fromarray(RGB), "GIF"))
    for format in ("PNG", "JPEG", "PPM"):
        with pytest.raises(ValueError, match="too large"):
            shown(encoded(Image.new("L", (16385, 1)), format))
    with pytest.raises(ValueError, match="can't be read"):
        shown(Image.open(io.BytesIO(FILES["png"][:80])))


def test_without_numpy_and_matplotlib():
    source = """
        for name in ("numpy", "matplotlib"):
            sys.modules[name] = None
        import pygame
        from PIL import Image
        from gifcast._pictures import Camera, Look

        def pixels(image, **look):
            return list(Camera().snap(image, Look(**look)).develop()[-1])

        surface = pygame.Surface((1, 1))
        surface.fill((1, 2, 3))
        assert pixels(surface) == [1, 2, 3]
        assert pixels(Image.new("RGB", (1, 1), (1, 2, 3)), bgr=True) == [3, 2, 1]
        assert pixels(Image.new("L", (1, 1)), cmap="viridis") == [68, 1, 84]
        assert pixels(Image.frombytes("I;16B", (2, 1), b"\\0\\0\\x0f\\xff")) == [0] * 3 + [255] * 3
        assert pixels(Image.new("F", (1, 1), float("nan"))) == [255, 0, 255]
        assert pixels(b"P5 1 1 255 a")[-1] == ord("a")
        pixels(surface, cmap="jet")
    """
    with Script(source) as script:
        _, _, errors = script.end()
    assert (
        "'jet' is unknown: without matplotlib, there are gray"
        in errors.splitlines()[-1]
    )
