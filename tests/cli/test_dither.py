"""Error diffusion, against a plain reference and at each depth of the output."""

import unittest

import cv2
import numpy as np
from support import ProgramTest, read_pfm


def floyd_steinberg(grey, steps):
    values = np.pad(grey.astype(np.float32), 1)
    for y, x in np.ndindex(grey.shape):
        level = np.rint(values[y + 1, x + 1] * np.float32(steps)) * np.float32(1 / steps)
        error = values[y + 1, x + 1] - level
        values[y + 1, x + 1] = level
        values[y + 1, x + 2] += error * np.float32(7 / 16)
        values[y + 2, x : x + 3] += error * np.float32([3 / 16, 5 / 16, 1 / 16])
    return values[1:-1, 1:-1]


class Dither(ProgramTest):
    def floats(self, *options):
        self.succeeds(self.raw, "out.pfm", "--overwrite", *options)
        width, height, samples = read_pfm(self.folder / "out.pfm")
        return np.float32(samples).reshape(height, width, 3)[::-1]

    def levels(self, bits, *options):
        self.succeeds(self.raw, "out.png", "--overwrite", "--bpp", bits, *options)
        return cv2.imread(str(self.folder / "out.png"), cv2.IMREAD_UNCHANGED)[..., ::-1]

    def test_coarse_steps_are_diffused_through_the_whole_picture(self):
        plain = np.clip(self.floats(), 0, 1)
        dithered = self.floats("--set", "dither.dither_type=2bit_rgb")
        np.testing.assert_array_equal(dithered[..., 1], floyd_steinberg(plain[..., 1], 3))

    def test_automatic_steps_are_those_of_the_file(self):
        plain = np.clip(self.floats(), 0, 1)
        automatic = ["--set", "dither.dither_type=auto"]
        np.testing.assert_array_equal(self.floats(*automatic), plain)
        for bits in [8, 16]:
            exact = plain.astype(float) * (2**bits - 1)
            dithered = self.levels(bits, *automatic) - exact
            rounded = self.levels(bits) - exact
            self.assertLess(np.abs(dithered).max(), 1.01)
            self.assertLess(cv2.blur(dithered, (8, 8)).std(), 0.7 * cv2.blur(rounded, (8, 8)).std())


if __name__ == "__main__":
    unittest.main()
