"""Tiny photos with any Exif tags and maker notes."""

import struct

TYPES = {"B": 1, "H": 3, "h": 8, "I": 4, "II": 5, "ii": 10, "f": 11}
UNDEFINED = 7
MAKE, MODEL, EXIF, MAKER_NOTE = 271, 272, 0x8769, 0x927C


def directory(tags, start):
    """An IFD that lies at `start`, with its values behind it.

    A value is text, a type with numbers, further tags, or a function of the place where it lies.
    """
    entries, extra = b"", b""
    behind = start + 2 + 12 * len(tags) + 4
    for tag, value in sorted(tags.items()):
        place = behind + len(extra)
        if isinstance(value, dict):
            entries += struct.pack("<HHII", tag, 4, 1, place)
            extra += directory(value, place)
            continue
        if isinstance(value, str):
            code, count, data = 2, len(value) + 1, value.encode() + b"\0"
        else:
            kind, *numbers = ("B", *value(place)) if callable(value) else value
            code, count = UNDEFINED if callable(value) else TYPES[kind], len(numbers) // len(kind)
            data = struct.pack(f"<{kind * count}", *numbers)
        if len(data) > 4:
            data, extra = struct.pack("<I", place), extra + data + bytes(len(data) % 2)
        entries += struct.pack("<HHI4s", tag, code, count, data)
    return struct.pack("<H", len(tags)) + entries + bytes(4) + extra


def note(make, tags):
    """Each maker has its own header, and its own origin for offsets."""
    layouts = {
        "Canon": lambda place: directory(tags, place),
        "FUJIFILM": lambda _: b"FUJIFILM\x0c\0\0\0" + directory(tags, 12),
        "NIKON": lambda _: b"Nikon\0\2\x10\0\0II*\0\x08\0\0\0" + directory(tags, 8),
        "OLYMPUS": lambda _: b"OLYMPUS\0II\3\0" + directory(tags, 12),
        "PENTAX": lambda place: b"AOC\0II" + directory(tags, place + 6),
        "Panasonic": lambda place: b"Panasonic\0\0\0" + directory(tags, place + 12),
    }
    return layouts[make.split()[0]]


def camera(make, model, exif=None, notes=None):
    """The tags of a file's first directory."""
    own = {0x829A: ("II", 1, 100), **(exif or {})}
    return {
        MAKE: make,
        MODEL: model,
        EXIF: own | ({MAKER_NOTE: note(make, notes)} if notes else {}),
    }


def grey_dng(tags, side=64):
    """An even grey mosaic, from a camera that sees XYZ."""
    samples = struct.pack("<H", 400) * side * side
    frame = {
        254: ("I", 0),
        256: ("I", side),
        257: ("I", side),
        258: ("H", 16),
        259: ("H", 1),
        262: ("H", 32803),
        273: ("I", 8),
        277: ("H", 1),
        278: ("I", side),
        279: ("I", len(samples)),
        33421: ("H", 2, 2),
        33422: ("B", 0, 1, 1, 2),
        50706: ("B", 1, 4, 0, 0),
        50708: "Test",
        50717: ("I", 16000),
        50721: ("ii", *(n for i in range(9) for n in (int(i % 4 == 0), 1))),
        50728: ("II", 1, 1, 1, 1, 1, 1),
        50778: ("H", 21),
    }
    start = 8 + len(samples)
    return b"II*\0" + struct.pack("<I", start) + samples + directory(frame | tags, start)


def with_exif(jpeg, tags):
    block = b"Exif\0\0II*\0\x08\0\0\0" + directory(tags, 8)
    return jpeg[:2] + b"\xff\xe1" + struct.pack(">H", len(block) + 2) + block + jpeg[2:]
