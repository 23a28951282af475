"""The lens corrections in Sony's, Fujifilm's and Olympus's own tags."""

import struct
import unittest

import numpy as np
from maker_notes import camera, directory
from support import RawTest

WIDTH, HEIGHT, CORNER, NEAREST = 400, 300, 250, 0.6
RADII = np.arange(WIDTH // 2) / CORNER  # along the middle row


def tiff(samples, tags):
    """Of floats, with each row the same."""
    data = np.broadcast_to(samples[None, :, None], (HEIGHT, WIDTH, 3)).astype("<f4").tobytes()
    frame = {256: ("I", WIDTH), 257: ("I", HEIGHT), 258: ("H", 32, 32, 32), 259: ("H", 1)}
    frame |= {262: ("H", 2), 273: ("I", 8), 277: ("H", 3), 278: ("I", HEIGHT)}
    frame |= {279: ("I", len(data)), 339: ("H", 3, 3, 3)}
    start = 8 + len(data)
    return b"II*\0" + struct.pack("<I", start) + data + directory(frame | tags, start)


def sony(distortion, red, blue, vignetting):
    def listed(values):
        return ("h", len(values), *map(int, values))

    own = {0x7037: listed(distortion), 0x7035: listed([*red, *blue]), 0x7032: listed(vignetting)}
    return camera("SONY", "X") | {330: own}


def fractions(*values):
    return ("ii", *(n for value in values for n in (round(value * 100000), 100000)))


def fujifilm(radii, distortion, red, blue, vignetting, more=None):
    first = int(len(radii) == 11)
    fringes = [*radii[first:], *red[first:], *blue[first:], *[0] * (1 - first)]
    notes = {
        0xF00B: fractions(0, *radii, *distortion),
        0xF00F: fractions(0, *fringes),
        0xF010: fractions(0, *radii, *vignetting),
    }
    return camera("FUJIFILM", "X", notes=notes | (more or {}))


def olympus(distortion, fringes):
    notes = {0x2040: {0x150A: ("f", *distortion), 0x150C: ("f", *fringes)}}
    return camera("OLYMPUS CORPORATION", "X", notes=notes)


class LensNotes(RawTest):
    def corrected(self, samples, tags, *settings):
        """The right half of the middle row."""
        (self.folder / "a.tif").write_bytes(tiff(samples, tags))
        options = [f"--set=lens.{setting}" for setting in settings]
        picture = self.values("--bare", "--enable=lens", *options, source="a.tif")
        return picture[HEIGHT // 2, WIDTH // 2 :]

    def has_stretch(self, tags, stretch, *settings):
        """`stretch` gives each colour's radius in the photo over that in the picture."""
        zoom = max(stretch(r).max() for r in np.linspace(NEAREST, 1, 200))
        ramp = np.arange(WIDTH, dtype=float)
        found = self.corrected(ramp, tags, "modify_flags=dist_tca", *settings) - WIDTH / 2
        wanted = np.array([CORNER * r / zoom * stretch(r / zoom) for r in RADII])
        self.assertLess(np.abs(found - wanted)[:-3].max(), 0.05)

    def has_brightness(self, tags, brightness, *settings):
        found = self.corrected(np.ones(WIDTH), tags, "modify_flags=vign", *settings)
        self.assertLess(np.abs(found[:, 1] * brightness(RADII) - 1)[5:].max(), 0.003)

    def test_sony(self):
        knots = (np.arange(16) + 0.5) / 15
        tags = sony(-1500 * knots**2, [9000] * 16, [-7000] * 16, 9000 * knots**2)
        fringes = 1 + np.array([9000, 0, -7000]) / 2**21
        self.has_stretch(tags, lambda r: (1 - 1500 / 2**14 * r**2) * fringes)

        def brightness(r):
            return 2 ** (0.5 - 2 ** (9000 / 2**13 * r**2 - 1))

        self.has_brightness(tags, brightness)
        self.has_brightness(tags, lambda r: brightness(r) ** 2, "md_version=version_1")

    def test_fujifilm(self):
        """A stretch of 1 - 0.05 s at the photo's radius s is 1 / (1 + 0.05 r) at ours."""
        fringes = np.array([1.004, 1, 0.997])
        for radii in np.linspace(0, 1, 11), np.linspace(0.3, 1.1, 9):
            with self.subTest(knots=len(radii)):
                curves = -5 * radii, 0.004 * radii, -0.003 * radii, 100 - 40 * radii
                tags = fujifilm(radii, *curves)

                def stretch(r):
                    return (1 + (fringes - 1) * r / (1 + 0.05 * r)) / (1 + 0.05 * r)

                self.has_stretch(tags, stretch)
                self.has_brightness(tags, lambda r: 1 - 0.4 * r)
                cropped = fujifilm(radii, *curves, {0x104D: ("H", 2)})
                self.has_brightness(cropped, lambda r: 1 - 0.4 * r / 1.25)

    def test_olympus(self):
        def stretch(r, strength=1):
            green = 0.98 * (1 - 0.08 * (0.98 * r) ** 2 + 0.01 * (0.98 * r) ** 4)
            fringes = np.array([0.003 + 0.002 * (green * r) ** 2, 0, -0.004])
            return green * (1 + fringes * [strength, 0, 1])

        tags = olympus([-0.08, 0.01, 0, 0.98], [0.003, 0.002, 0, -0.004, 0, 0])
        self.has_stretch(tags, stretch)
        self.has_stretch(tags, lambda r: stretch(r, 2), "cor_ca_r_ft=2")
        self.has_stretch(tags, lambda _: np.ones(3), "md_version=version_1")

    def test_notes_that_do_not_fit_together_are_not_used(self):
        radii = np.linspace(0, 1, 11)
        for tags in (
            sony([-900] * 16, [0] * 16, [0] * 16, [0] * 11),
            fujifilm(radii, *[radii] * 4, {0xF010: fractions(0, *radii / 2, *radii)}),
            olympus([0, 0, 0, 1], [0] * 6),
            olympus([np.nan, 0, 0, 1], [0] * 6),
        ):
            self.has_stretch(tags, lambda _: np.ones(3), "method=embedded_metadata")


if __name__ == "__main__":
    unittest.main()
