"""Raw files, written from arrays: DNGs in each layout, and a few cameras' own formats."""

import struct
import subprocess
import tempfile
from pathlib import Path

import numpy as np

BYTE, TEXT, SHORT, LONG, RATIO, BLOB, SIGNED_RATIO = 1, 2, 3, 4, 5, 7, 10
OFFSETS = (LONG,)  # of the file's blocks
WHITE = 4095
XYZ_TO_CAMERA = np.array([[0.70, -0.14, -0.08], [-0.50, 1.28, 0.25], [-0.10, 0.20, 0.70]])
RGGB = np.array([[0, 1], [1, 2]])


def field(kind, values, order):
    if kind in {TEXT, BLOB}:
        return values[0] + b"\0" * (kind == TEXT)
    if kind in {RATIO, SIGNED_RATIO}:
        return b"".join(struct.pack(f"{order}ii", round(v * 10000), 10000) for v in values)
    letter = {BYTE: "B", SHORT: "H", LONG: "I"}[kind]
    return struct.pack(f"{order}{len(values)}{letter}", *map(int, values))


def tiff(tags, blocks, order="<"):
    """`tags` maps a number to a type and values, or to None."""
    offsets = np.cumsum([8, *map(len, blocks)]).tolist()
    tags = {number: tag for number, tag in sorted(tags.items()) if tag}
    extra, entries = b"".join(blocks), b""
    for number, (kind, *values) in tags.items():
        data = field(kind, values or offsets[:-1], order)
        count = len(data) if kind in {TEXT, BLOB} else len(values or blocks)
        if len(data) > 4:
            data, extra = struct.pack(f"{order}I", 8 + len(extra)), extra + data
        entries += struct.pack(f"{order}HHI", number, kind, count) + data.ljust(4, b"\0")
    header = (b"II" if order == "<" else b"MM") + struct.pack(f"{order}HI", 42, 8 + len(extra))
    return header + extra + struct.pack(f"{order}H", len(tags)) + entries + bytes(4)


def frame(samples, bits, compression, make, model):
    height, width = samples.shape[:2]
    mosaic = {262: (SHORT, 32803), 33421: (SHORT, 2, 2), 33422: (BYTE, *RGGB.flat)}
    return {
        254: (LONG, 0),
        256: (LONG, width),
        257: (LONG, height),
        258: (SHORT, *[bits] * samples[0, 0].size),
        259: (SHORT, compression),
        271: (TEXT, make),
        272: (TEXT, model),
        277: (SHORT, samples[0, 0].size),
        **(mosaic if samples.ndim == 2 else {262: (SHORT, 34892)}),
    }


def dng_tags(samples, bits=16, compression=1):
    return frame(samples, bits, compression, b"Test", b"Arrays") | {
        50706: (BYTE, 1, 4, 0, 0),
        50717: (LONG, *[WHITE] * samples[0, 0].size),
        50721: (SIGNED_RATIO, *XYZ_TO_CAMERA.flat),
        50728: (RATIO, 0.5, 1, 0.7),
        50778: (SHORT, 21),
    }


def in_a_strip(tags, data, order="<"):
    return tiff(tags | {273: OFFSETS, 278: tags[257], 279: (LONG, len(data))}, [data], order)


def in_tiles(tags, samples, side, encode):
    height, width = samples.shape[:2]
    whole = np.pad(samples, [(0, -height % side), (0, -width % side), (0, 0)][: samples.ndim])
    tiles = [
        encode(whole[y : y + side, x : x + side])
        for y in range(0, height, side)
        for x in range(0, width, side)
    ]
    layout = {322: (LONG, side), 323: (LONG, side), 324: OFFSETS, 325: (LONG, *map(len, tiles))}
    return tiff(tags | layout, tiles)


def words(samples):
    return np.rint(samples).astype("<u2").tobytes()


def dng(samples, tags=None):
    return in_a_strip(dng_tags(samples) | (tags or {}), words(samples))


def packed(samples, bits):
    """Each row starts on a byte."""
    digits = np.rint(samples).astype(int)[..., None] >> np.arange(bits - 1, -1, -1) & 1
    return np.packbits(digits.reshape(len(samples), -1).astype(np.uint8), axis=1).tobytes()


def lossless_jpeg(tile, predictor=1):
    """With a code of four bits for the length of each difference. Predictor 1 is the sample to the
    left, and 2, which RawSpeed lacks, the one above."""
    before = np.roll(tile, 1, axis=1)
    if predictor == 2:
        before[1:] = tile[:-1]
    before[:, 0] = [2048, *tile[:-1, 0]]
    text = ""
    for step in (tile - before).ravel().tolist():
        length = abs(step).bit_length()
        text += f"{length:04b}" + (f"{(step - (step < 0)) % 2**length:0{length}b}" * bool(length))
    text += "1" * (-len(text) % 8)
    scan = int(text, 2).to_bytes(len(text) // 8, "big").replace(b"\xff", b"\xff\0")
    table = b"\xff\xc4\0\x20\0" + bytes([0, 0, 0, 13] + [0] * 12) + bytes(range(13))
    size = b"\xff\xc3\0\x0b\x0c" + struct.pack(">HH", *tile.shape) + b"\x01\0\x11\0"
    start = b"\xff\xda\0\x08\x01\0\0" + bytes([predictor, 0, 0])
    return b"\xff\xd8" + table + size + start + scan + b"\xff\xd9"


def jpeg_xl(tile, bits=16):
    header = f"P{5 if tile.ndim == 2 else 6} {tile.shape[1]} {tile.shape[0]} {2**bits - 1}\n"
    with tempfile.TemporaryDirectory() as folder:
        source, result = Path(folder, "a.pgm" if tile.ndim == 2 else "a.ppm"), Path(folder, "a.jxl")
        source.write_bytes(header.encode() + tile.astype(">u2" if bits > 8 else "u1").tobytes())
        command = ["cjxl", source, result, "--distance=0", "--effort=2"]
        subprocess.run(command, check=True, capture_output=True)
        return result.read_bytes()


def opcodes(*each):
    """Each is a number, its parameters, and perhaps True for an optional one."""
    listed = (
        struct.pack(">4I", number, 0x01030000, any(optional), len(data)) + data
        for number, data, *optional in each
    )
    return BLOB, struct.pack(">I", len(each)) + b"".join(listed)


def noise(*shape):
    return np.random.default_rng(1).integers(0, WHITE + 1, shape)


def mosaic_of(picture, pattern=RGGB):
    y, x = np.indices(picture.shape[:2])
    return picture[y, x, pattern[y % 2, x % 2]]


def nef(samples, make, model, data, tags=None):
    """Uncompressed, with the white balance 2, 1, 1.5 in the first directory."""
    own = frame(samples, 12, 1, make, model) | {12: (RATIO, 2, 1.5, 1, 1)}
    return in_a_strip(own | (tags or {}), data, ">")


def coolpix_5700(mosaic):
    """Green and magenta lie above yellow and cyan. It stores the even rows first."""
    rows = np.concatenate([mosaic[::2], mosaic[1::2]])
    return nef(mosaic, b"NIKON", b"E5700", packed(rows, 12), {12: None})


def small_nef(luma, blue, red):
    """A D810's sNEF, whose pairs of pixels share their chroma."""
    fields = np.stack([luma[:, ::2], luma[:, 1::2], blue[:, ::2], red[:, ::2]], axis=2).astype(int)
    pairs = fields[..., ::2] | fields[..., 1::2] << 12
    data = (pairs[..., None] >> [0, 8, 16] & 255).astype(np.uint8).tobytes()
    return nef(luma, b"NIKON CORPORATION", b"NIKON D810", data, {259: (SHORT, 34713)})


def super_ccd(samples):
    """A FinePix S9500's RAF. Its rows are staggered, and 32 columns on either side are masked."""
    exif = b"Exif\0\0" + tiff({271: (TEXT, b"FUJIFILM"), 272: (TEXT, b"FinePix S9500")}, [], ">")
    jpeg = b"\xff\xd8\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + b"\xff\xd9"
    samples = np.pad(samples, [(0, 0), (32, 32)])
    entries = {
        0x100: struct.pack(">2H", *samples.shape),
        0x130: b"\x80\0",
        0x2FF0: struct.pack(">8H", *[256, 512, 256, 384] * 2),
    }
    directory = struct.pack(">I", len(entries)) + b"".join(
        struct.pack(">2H", number, len(data)) + data for number, data in entries.items()
    )
    parts = [jpeg, directory, np.rint(samples).astype(">u2").tobytes()]
    starts = np.cumsum([112, *map(len, parts)]).tolist()
    places = b"".join(
        struct.pack(">2I", at, len(part)) for at, part in zip(starts, parts, strict=False)
    )
    header = b"FUJIFILMCCD-RAW 0201FF000000FinePix S9500".ljust(84, b"\0") + places
    return header.ljust(112, b"\0") + b"".join(parts)
