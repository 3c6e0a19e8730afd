"""Gives each fuzz target its first inputs in corpus/TARGET, and words in corpus/TARGET.dict.

Most of them come from the tests' data, and from the strings in the tests and in the parsers.
"""

import codecs
import hashlib
import json
import re
import struct
import zlib
from pathlib import Path

FUZZ = Path(__file__).resolve().parent
CRATES = FUZZ.parent / "crates"

# As in src/lib.rs.
SEPARATOR = b"\x1e"
TOKEN = "token-for-fuzzing"

LONGEST_WORD = 40

RUST_STRING = re.compile(rb"""'\\?"'|\br(#*)"(.*?)"\1|"((?:[^"\\]|\\.)*)\"""", re.DOTALL)


def files(*patterns):
    return [path.read_bytes() for pattern in patterns for path in sorted(CRATES.glob(pattern))]


def unescaped(string):
    string = re.sub(rb"\\\n\s*", b"", string)
    string = re.sub(rb"\\u\{(\w+)\}", lambda code: chr(int(code[1], 16)).encode(), string)
    return codecs.escape_decode(string)[0]


def strings(*patterns):
    """The string literals in these Rust files."""
    found = (match for source in files(*patterns) for match in RUST_STRING.finditer(source))
    return [match[2] or unescaped(match[3] or b"") for match in found]


def joined(*parts):
    return SEPARATOR.join(part.encode() if isinstance(part, str) else part for part in parts)


def deflated(data):
    """Without compression, so that a changed byte is one changed byte of the data."""
    packer = zlib.compressobj(0, wbits=-15)
    return packer.compress(data) + packer.flush()


def png_chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def frames():
    header = png_chunk(b"IHDR", struct.pack(">IIBBBBB", 2, 1, 8, 2, 0, 0, 0))
    animation = png_chunk(b"acTL", struct.pack(">II", 1, 0))
    animation += png_chunk(b"fcTL", struct.pack(">5I2H2B", 0, 2, 1, 0, 0, 1, 10, 0, 0))
    pixels = png_chunk(b"IDAT", zlib.compress(b"\0abcdef", 0)) + png_chunk(b"IEND", b"")
    pngs = [b"\x89PNG\r\n\x1a\n" + header + more + pixels for more in (b"", animation)]
    images = pngs + files("codec/tests/data/*.jpg") + strings("codec/tests/*.rs")
    return images + [2 * image for image in images]


def gradebook():
    heading = "Identifier,Full name,Grade,Maximum grade,Grade can be changed,Feedback comments\n"
    tables = [
        heading + 'Participant 101,Ada Lovelace,,10.00,Yes,\nParticipant 102,"B, b",3.5,10.00,No,ok\n',
        "sep=;\r\nId;Cijfer;Maximum;Gewijzigd (cijfer);Commentaar\r\nDeelnemer 1;;10,0\r\n",
        "Student,ID,Dot (1),Total\nPoints Possible,,5.00,(read only)\nAda,1,,\nB,101,EX,\n",
    ]
    encoded = [table.encode(encoding) for table in tables for encoding in ("utf-8", "utf-16")]
    return encoded + strings("gradebook/tests/**/*.rs")


def packs():
    manifest = (
        'format = 1\ntitle = "Strip"\nname = "strip"\nfiles = ["1.keys"]\n[[task]]\nname = "moves"\n'
        'keys = "1.keys"\nframes = "1.frames"\npoints = 0.5\nignore = [[6, 0, 2, 2]]\n'
    )
    tasks = "gifcast/tests/data/pack-1/tasks"
    pairs = zip(files(f"{tasks}/*.keys"), files(f"{tasks}/*.frames"), strict=True)
    example = joined(*files("exercise/example/exercise.toml"), "1 up")
    return [example] + [joined(manifest, keys, film) for keys, film in pairs]


def relay():
    layout = {"frame_size": [2, 1], "zoom": 2, "colors": [[0, 0, 0], [9, 9, 9]]}
    head = {"frame_size": [2, 1], "at_micros": 0, "lasts_micros": 100, "report": {"run_id": "a"}}
    one_pixel = bytes.fromhex("21f9 0400 0200 0000 2c 0000 0000 0100 0100 00 02 0244 0100")
    keyframe, delta = (
        json.dumps({**head, "number": number, "layout": layout}).encode() + b"\n" + one_pixel
        for number, layout in [(1, layout), (2, None)]
    )
    part = b"gifcast1" + struct.pack(">QQII", 1, 1, 0, 2) + b"{"
    return [joined(keyframe, delta), joined(part, part)]


def requests():
    messages = [
        {"type": "hello", "page": [1, 2, 3, 4]},
        {"type": "watch", "name": "", "token": TOKEN, "size": "thumbnail"},
        {"type": "keys", "screen": 0, "words": "up @1,1 mouse1 text=a", "at": 1.5},
        {"type": "drawn", "at": 2},
        {"type": "leave", "screen": 0},
    ]
    polls = [
        "channel\n\n" + json.dumps({"id": "a", "wish": wish, "messages": said})
        for wish, said in [("open", messages[:2]), ("say", messages[2:]), ("close", [])]
    ]
    others = [
        f"?token={TOKEN}&embed\naccept: text/html\nhost: localhost:1\nx-proxycontextpath: /a",
        f"keys?token={TOKEN}\norigin: http://localhost\n\nkeys=up+-up+2:a",
        "still.png?zoom=1",
        "clip.gif?seconds=0.5&download",
        "live.gif?as=gif\nuser-agent: github-camo",
        "status.json\nx-forwarded-for: 127.0.0.2, ::1\nforwarded: for=127.0.0.2",
        "enter\n\nticket=a",
    ]
    return [joined(*polls)] + [request.encode() for request in others]


def wall():
    def update(number, coding, data, size=(2, 1)):
        head = {"number": number, "phase": "live", "message": "", "is_leaving": False}
        frame = {"view": "whole", "tick": number, "age_ms": 0, "size": size, "coding": coding}
        return json.dumps([head, [[frame, len(data)]]]).encode() + b"\n" + data

    patch = deflated(struct.pack("<II", 1, 1) + b"\0")
    indexed = update(1, {"indexed": [[0, 0, 0], [9, 9, 9]]}, deflated(b"\0\1"))
    true_color = update(1, "true_color", deflated(b"abcdef"))
    [jpeg] = files("codec/tests/data/plain.jpg")
    return [
        joined("Ada", indexed, update(2, {"changes": {"is_indexed": True}}, patch)),
        joined("%C3%A9", true_color, update(2, {"changes": {"is_indexed": False}}, patch)),
        joined("Ada", true_color, update(2, "same", b"")),
        joined("Ada", update(1, "jpeg", jpeg.replace(SEPARATOR, b"\x1f"), (40, 24))),
    ]


def options():
    settings = re.findall(
        rb'Setting::\w+\(\s*"([\w-]+)",\s*(?:"[^"]*",\s*"([^"]*)",)?',
        b"".join(files("games/src/**/*.rs")),
    )
    values = [b"$2,500", b"0.5", b"127.0.0.1:5002/k7m3xw", b"https://localhost:{{port}}/a/"]
    return values + [name + b"=" + (default or b"true") for name, default in settings]


# Each target's inputs, and the code whose strings are its words.
TARGETS = {
    "downloads": (strings("class/tests/*.rs"), "class/src"),
    "frames": (frames(), "codec/src/read"),
    "gradebook": (gradebook(), "gradebook/src"),
    "homework": (
        strings("logic/tests/homework.rs", "gifcast/tests/cli/logic_homework.rs"),
        "logic/src",
    ),
    "key_files": (files("**/*.keys") + strings("session/tests/*.rs"), "kit/src"),
    "life": (strings("life/tests/**/*.rs"), "life/src"),
    "logic": (strings("logic/tests/*.rs"), "logic/src/read"),
    "options": (options(), "games/src"),
    "packs": (packs(), "exercise/src/own"),
    "relay": (relay(), "relay/src"),
    "requests": (requests(), "server/src/http"),
    "wall": (wall(), "wall/src/wire"),
}

for target, (inputs, code) in TARGETS.items():
    folder = FUZZ / "corpus" / target
    folder.mkdir(parents=True, exist_ok=True)
    for contents in inputs:
        (folder / hashlib.sha1(contents).hexdigest()).write_bytes(contents)

    # A long string may be a list of words or signs.
    words = {word for string in strings(f"{code}/**/*.rs") for word in [string, *string.split()]}
    short = sorted(word for word in words if 0 < len(word) <= LONGEST_WORD)
    escaped = ("".join(f"\\x{byte:02x}" for byte in word) for word in short)
    folder.with_suffix(".dict").write_text("".join(f'"{word}"\n' for word in escaped))
