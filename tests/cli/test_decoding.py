"""Raws that are decoded in bands: each layout gives the samples that were stored."""

import struct
import unittest

import numpy as np
from support import CORPUS, ProgramTest, read_pfm

SHORT, LONG, TEXT = "H", "I", "B"
TYPES = {TEXT: 1, SHORT: 3, LONG: 4}
WHITE = 4095


def tiff(tags, blocks, order="<"):
    """`tags` maps a number to a type and values. Those of the type None are the blocks' offsets."""
    offsets = np.cumsum([8, *map(len, blocks)]).tolist()
    extra, entries = b"".join(blocks), b""
    for tag, (kind, *values) in sorted(tags.items()):
        kind, values = (kind, values) if kind else (LONG, offsets[:-1])
        field = struct.pack(f"{order}{len(values)}{kind}", *values).ljust(4, b"\0")
        if len(field) > 4:
            field, extra = struct.pack(f"{order}I", 8 + len(extra)), extra + field
        code = 2 if tag in {271, 272} else TYPES[kind]
        entries += struct.pack(f"{order}HHI", tag, code, len(values)) + field
    header = (b"II" if order == "<" else b"MM") + struct.pack(f"{order}HI", 42, 8 + len(extra))
    return header + extra + struct.pack(f"{order}H", len(tags)) + entries + bytes(4)


def frame(samples, bits, compression, make, model):
    height, width = samples.shape[:2]
    mosaic = {262: (SHORT, 32803), 33421: (SHORT, 2, 2), 33422: (TEXT, 0, 1, 1, 2)}
    return {
        254: (LONG, 0),
        256: (LONG, width),
        257: (LONG, height),
        258: (SHORT, bits),
        259: (SHORT, compression),
        271: (TEXT, *make, 0),
        272: (TEXT, *model, 0),
        277: (SHORT, samples[0, 0].size),
        **(mosaic if samples.ndim == 2 else {262: (SHORT, 34892)}),
    }


def dng(samples, bits, compression):
    own = {50706: (TEXT, 1, 4, 0, 0), 50717: (LONG, WHITE)}
    return frame(samples, bits, compression, b"Test", b"Bands") | own


def in_a_strip(tags, data, order="<"):
    return tiff(tags | {273: (None,), 278: tags[257], 279: (LONG, len(data))}, [data], order)


def packed(samples, bits):
    """Each row starts on a byte."""
    digits = samples[..., None] >> np.arange(bits - 1, -1, -1) & 1
    return np.packbits(digits.reshape(len(samples), -1).astype(np.uint8), axis=1).tobytes()


def lossless_jpeg(tile):
    """Predicted from the left, with a code of four bits for the length of each difference."""
    before = np.roll(tile, 1, axis=1)
    before[:, 0] = [2048, *tile[:-1, 0]]
    text = ""
    for step in (tile - before).ravel().tolist():
        length = abs(step).bit_length()
        text += f"{length:04b}" + (f"{(step - (step < 0)) % 2**length:0{length}b}" * bool(length))
    text += "1" * (-len(text) % 8)
    scan = int(text, 2).to_bytes(len(text) // 8, "big").replace(b"\xff", b"\xff\0")
    table = b"\xff\xc4\0\x20\0" + bytes([0, 0, 0, 13] + [0] * 12) + bytes(range(13))
    size = b"\xff\xc3\0\x0b\x0c" + struct.pack(">HH", *tile.shape) + b"\x01\0\x11\0"
    return b"\xff\xd8" + table + size + b"\xff\xda\0\x08\x01\0\0\x01\0\0" + scan + b"\xff\xd9"


def in_tiles(samples, side):
    height, width = samples.shape
    whole = np.pad(samples, [(0, -height % side), (0, -width % side)])
    tiles = [
        lossless_jpeg(whole[y : y + side, x : x + side])
        for y in range(0, height, side)
        for x in range(0, width, side)
    ]
    layout = {322: (LONG, side), 323: (LONG, side), 324: (None,), 325: (LONG, *map(len, tiles))}
    return tiff(dng(samples, 12, 7) | layout, tiles)


def noise(*shape):
    return np.random.default_rng(1).integers(0, WHITE + 1, shape)


class Layouts(ProgramTest):
    def decoded(self, contents, name="a.dng"):
        (self.folder / name).write_bytes(contents)
        self.develop("--bare", "--disable", "flip", "--threads", 3, source=name)
        _, height, values = read_pfm(self.folder / "developed.pfm")
        return np.array(values).reshape(height, -1)[::-1]

    def gives(self, contents, samples):
        counts = np.rint(self.decoded(contents) * WHITE)
        self.assertTrue(np.array_equal(counts, samples.reshape(len(samples), -1)))

    def test_whole_words_in_either_order(self):
        samples = noise(1100, 1002)
        for order in "<>":
            words = samples.astype(f"{order}u2").tobytes()
            self.gives(in_a_strip(dng(samples, 16, 1), words, order), samples)

    def test_a_curve_is_applied(self):
        samples = noise(600, 1002)
        tags = dng(samples, 16, 1) | {50712: (SHORT, *range(WHITE, -1, -1))}
        self.gives(in_a_strip(tags, samples.astype("<u2").tobytes()), WHITE - samples)

    def test_packed_rows_that_end_within_a_byte(self):
        samples = noise(600, 1002)
        self.gives(in_a_strip(dng(samples, 14, 1), packed(samples, 14)), samples)

    def test_three_channels(self):
        samples = noise(600, 1002, 3)
        self.gives(in_a_strip(dng(samples, 16, 1), samples.astype("<u2").tobytes()), samples)

    def test_compressed_tiles(self):
        samples = noise(110, 82)
        self.gives(in_tiles(samples, 32), samples)

    def test_sonys_blocks(self):
        """A block of 16 bytes whose least and greatest value are equal is flat."""
        levels = np.arange(1200) % 900 + 300
        blocks = np.zeros((1200, 64, 4), "<u4")
        blocks[..., 0] = (levels | levels << 11 | 1 << 26)[:, None]
        tags = frame(np.empty((1200, 1024)), 12, 32767, b"SONY", b"ILCE-7")
        column = self.decoded(in_a_strip(tags, blocks.tobytes()), "a.arw")[:, 100]
        self.assertGreater(np.corrcoef(column, levels)[0, 1], 0.99999)

    def test_a_band_that_is_missing_is_an_error(self):
        samples = noise(1100, 1002)
        for bits in [16, 14]:
            short = in_a_strip(dng(samples, bits, 1), packed(samples[:1050], bits))
            (self.folder / "a.dng").write_bytes(short)
            self.fails(1, "truncated", "a.dng", "a.jpg")

    def test_a_tile_without_its_header_is_an_error(self):
        before, _, after = in_tiles(noise(110, 82), 32).rpartition(b"\xff\xd8\xff\xc4")
        (self.folder / "a.dng").write_bytes(before + bytes(4) + after)
        self.fails(1, "damaged", "a.dng", "a.jpg")

    def test_a_pattern_that_is_larger_than_it_says(self):
        samples = noise(60, 60)
        tags = dng(samples, 16, 1) | {33422: (TEXT, *[0, 1, 1, 2] * 9)}
        (self.folder / "a.dng").write_bytes(in_a_strip(tags, samples.astype("<u2").tobytes()))
        self.assertIn(self.cli("a.dng", "a.jpg").returncode, [0, 1])

    @unittest.skipUnless((CORPUS / "raws").is_dir(), "there is no corpus")
    def test_a_real_raw_that_was_cut_short_is_an_error(self):
        for raw in set((CORPUS / "raws").iterdir()) - {CORPUS / "raws/README.md"}:
            for size in [1000, *(raw.stat().st_size * part // 25 for part in range(4, 25, 4))]:
                with self.subTest(raw.name, size=size):
                    (self.folder / raw.name).write_bytes(raw.read_bytes()[:size])
                    self.fails(1, raw.name, raw.name, "a.jpg")


if __name__ == "__main__":
    unittest.main()
