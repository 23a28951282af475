"""Pictures as input: PNG's ways to name its colours, and files with zeros in place of data."""

import io
import struct
import unittest
import zlib

import numpy as np
from PIL import Image
from support import ProgramTest

SRGB = [0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06]
REC2020 = [0.3127, 0.329, 0.708, 0.292, 0.17, 0.797, 0.131, 0.046]
TO_REC2020 = np.array(  # from ITU-R BT.2087
    [[0.6274, 0.3293, 0.0433], [0.0691, 0.9195, 0.0114], [0.0164, 0.088, 0.8956]]
)


def chunk(name, data):
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def gama(gamma):
    return chunk(b"gAMA", struct.pack(">I", round(1e5 / gamma)))


def chrm(points):
    return chunk(b"cHRM", struct.pack(">8I", *(round(1e5 * p) for p in points)))


def cicp(primaries, transfer, is_full=1):
    return chunk(b"cICP", bytes([primaries, transfer, 0, is_full]))


def as_srgb(light):
    return np.where(light < 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)


def as_pq(light):
    root = light**0.1593017578125
    return ((0.8359375 + 18.8515625 * root) / (1 + 18.6875 * root)) ** 78.84375


class Colours(ProgramTest):
    light = np.random.default_rng(1).uniform(0.02, 0.9, (8, 8, 3))

    def write(self, values, chunks):
        rows = b"".join(b"\0" + np.round(row * 65535).astype(">u2").tobytes() for row in values)
        head = struct.pack(">IIBBBBB", 8, 8, 16, 2 if values.shape[2] == 3 else 0, 0, 0, 0)
        tail = chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")
        png = b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", head) + chunks + tail
        (self.folder / "in.png").write_bytes(png)

    def read(self, source="in.png"):
        pfm = self.develop("--icc-type", "lin_rec709", source=source)
        return np.frombuffer(pfm[-8 * 8 * 12 :], np.float32).reshape(8, 8, 3)[::-1]

    def test_each_chunk_gives_the_same_light(self):
        light, wide = self.light, self.light @ TO_REC2020.T
        for name, values, chunks in [
            ("linear", light, gama(1)),
            ("gamma 1.8", light ** (1 / 1.8), gama(1.8)),
            ("primaries", as_srgb(wide), chrm(REC2020)),
            ("both", wide ** (1 / 2.2), gama(2.2) + chrm(REC2020)),
            ("sRGB without its chunk", as_srgb(light), gama(2.2) + chrm(SRGB)),
            ("sRGB first", as_srgb(light), chunk(b"sRGB", b"\0") + gama(1)),
            ("code points first", wide, cicp(9, 8) + gama(2.2) + chrm(SRGB)),
            ("PQ", as_pq(wide), cicp(9, 16)),
            ("narrow", (16 + 219 * as_srgb(light)) * 256 / 65535, cicp(1, 13, 0)),
            ("unspecified", light, cicp(2, 2) + gama(1)),
        ]:
            with self.subTest(name):
                self.write(values, chunks)
                self.assertLess(abs(self.read() - light).max(), 0.002)

    def test_grey_and_a_bare_copy_keep_their_gamma(self):
        for light in [self.light, self.light[:, :, :1]]:
            self.write(light, gama(1))
            self.succeeds("in.png", "copy.png", "--bare", "--overwrite")
            for name in ["in.png", "copy.png"]:
                self.assertLess(abs(self.read(name) - light).max(), 0.002)

    def test_a_sidecar_names_the_space_for_darktable(self):
        self.write(self.light, gama(1))
        self.assertIn('"lin_rec709"', self.succeeds("in.png", "--print-edit").stdout)

    def test_unknown_code_points_are_refused(self):
        self.write(self.light, cicp(1, 9))
        self.fails(1, "cICP", "in.png", "out.jpg")


def tiff_with_the_strip_last(picture, compression):
    """As many programs lay it out. libtiff puts the tags last, where zeros destroy them."""
    saved = io.BytesIO()
    picture.save(saved, "TIFF", compression=compression, strip_size=1 << 20)
    data = saved.getvalue()
    with Image.open(saved) as stored:
        (offset,), (size,) = stored.tag_v2[273], stored.tag_v2[279]
    entry = struct.pack("<HHI", 273, 4, 1)
    moved = data.replace(entry + struct.pack("<I", offset), entry + struct.pack("<I", len(data)))
    return moved + data[offset : offset + size]


class Zeros(ProgramTest):
    def setUp(self):
        super().setUp()
        self.succeeds(self.raw, "whole.png", "--omit", "all")
        with Image.open(self.folder / "whole.png") as picture:
            self.picture = picture.copy()

    def saved(self, kind, picture=None, **options):
        file = io.BytesIO()
        (picture or self.picture).save(file, kind, **options)
        return file.getvalue()

    def status(self, name, data):
        (self.folder / name).write_bytes(data)
        result = self.cli(name, "out.pfm", "--bare", "--overwrite")
        self.assertEqual(len(result.stderr.splitlines()), result.returncode, result.stderr)
        return result.returncode

    def test_a_tail_of_zeros_is_refused(self):
        files = {
            "plain.jpg": self.saved("JPEG", quality=98, subsampling=0),
            "optimised.jpg": self.saved("JPEG", quality=90, optimize=True),
            "progressive.jpg": self.saved("JPEG", quality=90, progressive=True),
            "a.png": self.saved("PNG"),
        }
        for kind in ["tiff_adobe_deflate", "tiff_lzw", "jpeg"]:
            files[f"{kind}.tif"] = tiff_with_the_strip_last(self.picture, kind)
        for name, data in files.items():
            self.assertEqual(self.status(name, data), 0, name)
            self.assertEqual(self.status(name, data + bytes(999)), 0, name)
            for lost in [20, 300, len(data) // 10, len(data) // 3]:
                with self.subTest(name, lost=lost):
                    self.assertEqual(self.status(name, data[:-lost] + bytes(lost)), 1)

    def test_a_hole_is_refused(self):
        for name, data in [
            ("a.jpg", self.saved("JPEG", quality=100, subsampling=0)),
            ("a.tif", tiff_with_the_strip_last(self.picture, "tiff_adobe_deflate")),
        ]:
            for end in [2, 3000, 9000]:
                with self.subTest(name, end=end):
                    holed = data[: -end - 4096] + bytes(4096) + data[-end:]
                    self.assertEqual(self.status(name, holed), 1)

    def test_a_flat_picture_and_a_padded_one_are_whole(self):
        flat = self.saved("JPEG", Image.new("RGB", (800, 800), "grey"), optimize=True)
        self.assertIn(bytes(999), flat)
        self.assertEqual(self.status("a.jpg", flat), 0)
        plain = self.saved("JPEG")
        for surplus in [bytes(999), b"surplus" * 99]:
            self.assertEqual(self.status("a.jpg", plain[:-2] + surplus + plain[-2:]), 0)


if __name__ == "__main__":
    unittest.main()
