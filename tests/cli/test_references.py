"""The operators from outside darktable, against OpenCV, Halide and double precision."""

import math
import shutil
import subprocess
import unittest

import cv2
import numpy as np
from support import CORPUS, ProgramTest


def pictures():
    """Colour, from 0 to 1: generated ones of awkward sizes, and photographs if there are any."""
    rng = np.random.default_rng(5)
    for width, height in (1, 1), (7, 5), (64, 48), (96, 83), (203, 131):
        y, x = np.mgrid[:height, :width]
        waves = np.dstack([0.5 + 0.3 * np.sin(x / (5 + 4 * c) + y / 11) for c in range(3)])
        yield f"{width} x {height}", np.clip(waves + rng.normal(0, 0.06, waves.shape), 0, 1)
    for name in "kodim05.png", "kodim19.png":
        if (CORPUS / "kodak" / name).exists():
            yield name, cv2.imread(str(CORPUS / "kodak" / name))[100:357, 90:411] / 255


def non_local_means(picture, patch, search, sigma):
    height, width, _ = picture.shape
    margin = patch + search
    padded = np.pad(picture, ((margin, margin), (margin, margin), (0, 0)), "edge")
    inside = np.s_[margin : margin + height, margin : margin + width]
    total, weights = 0, 0
    for dy in range(-(search // 2), search - search // 2):
        for dx in range(-(search // 2), search - search // 2):
            other = np.roll(padded, (-dy, -dx), (0, 1))
            squares = ((padded - other) ** 2).sum(axis=2)
            distance = cv2.boxFilter(squares, -1, (patch, patch), normalize=False)[inside]
            weight = np.exp(-distance / (sigma * patch) ** 2)[..., None]
            total, weights = total + weight * other[inside], weights + weight
    return np.clip(total / weights, 0, 1)


class References(ProgramTest):
    def apply(self, module, picture, **fields):
        suffix = "pfm" if picture.dtype == np.float32 else "png"
        cv2.imwrite(str(self.folder / f"in.{suffix}"), picture)
        settings = [f"--set={module}.{name}={value}" for name, value in fields.items()]
        self.succeeds(f"in.{suffix}", f"out.{suffix}", "--bare", "--overwrite", *settings)
        result = cv2.imread(str(self.folder / f"out.{suffix}"), cv2.IMREAD_UNCHANGED)
        self.assertEqual((result.shape, result.dtype), (picture.shape, picture.dtype))
        return result.astype(float)

    def test_clahe_is_within_one_level_of_opencv(self):
        settings = (8, 8, 2), (3, 5, 40), (4, 1, 0)
        for name, picture in pictures():
            for kind, (across, down, limit) in ((k, s) for k in ("u1", "u2") for s in settings):
                with self.subTest(name, kind=kind, tiles=(across, down), limit=limit):
                    bins = np.iinfo(kind).max + 1
                    grey = np.round(picture.mean(axis=2) * (bins - 1)).astype(kind)
                    ours = self.apply(
                        "clahe", grey, tiles_x=across, tiles_y=down, clip_limit=limit, bins=bins
                    )
                    theirs = cv2.createCLAHE(limit, (across, down)).apply(grey)
                    self.assertLessEqual(np.abs(ours - theirs).max(), 1)

    def test_clahe_equalises_each_channel_or_keeps_the_colour(self):
        picture = np.round((0.35 + 0.3 * dict(pictures())["203 x 131"]) * 255).astype("u1")
        each = np.dstack([cv2.createCLAHE(2, (8, 8)).apply(c) for c in cv2.split(picture)])
        self.assertLessEqual(np.abs(self.apply("clahe", picture, luma_only="off") - each).max(), 1)
        before, after = (
            cv2.cvtColor(np.float32(p / 255), cv2.COLOR_BGR2Lab)
            for p in (picture, self.apply("clahe", picture, luma_only="on"))
        )
        self.assertGreater(after[..., 0].std(), 1.5 * before[..., 0].std())
        self.assertLess(np.abs(after - before)[..., 1:].mean(), 1)

    def test_clahe_makes_no_bands(self):
        ramp = np.tile(np.linspace(0.4, 0.5, 2000, dtype="f4"), (8, 1))
        result = self.apply("clahe", ramp, tiles_x=1, tiles_y=1, clip_limit=4)
        self.assertLess(np.diff(result[0]).max(), 1 / 2550)

    def test_nlmeans_rgb_follows_its_definition_and_halide(self):
        for name, picture in pictures():
            for patch, search, sigma in (7, 7, 0.12), (4, 6, 0.3), (3, 5, 0.05):
                with self.subTest(name, patch=patch, search=search):
                    fields = {"patch_size": patch, "search_area": search, "sigma": sigma}
                    ours = self.apply("nlmeans_rgb", picture.astype("f4"), **fields)
                    exact = non_local_means(picture, patch, search, sigma)
                    self.assertLess(np.abs(ours - exact).max(), 1e-5)
                    if shutil.which("halide-nl-means") and min(picture.shape[:2]) >= 64:
                        command = ["halide-nl-means", "in.pfm", "peer.pfm", *fields.values()]
                        subprocess.check_output(list(map(str, command)), cwd=self.folder)
                        theirs = cv2.imread(str(self.folder / "peer.pfm"), cv2.IMREAD_UNCHANGED)
                        self.assertLess(np.abs(ours - theirs).max(), 0.001)

    def test_meancontrast_is_within_1e_5_of_double_precision(self):
        for name, picture in pictures():
            for scale, factor, clamp in (1, 2.5, False), (1, 3, True), (60000, 0.5, False):
                with self.subTest(name, scale=scale, factor=factor):
                    values = (picture * scale).astype("f4")
                    sums = [math.fsum(values[..., c].flat) for c in range(3)]
                    mean = np.array(sums) / values[..., 0].size
                    exact = (values - mean) * factor + mean
                    fields = {"factor": factor, "clamp": int(clamp), "min": 0.1, "max": 0.8}
                    ours = self.apply("meancontrast", values, **fields)
                    error = np.abs(ours - (np.clip(exact, 0.1, 0.8) if clamp else exact))
                    self.assertLess(error.max(), 1e-5 * scale)


if __name__ == "__main__":
    unittest.main()
