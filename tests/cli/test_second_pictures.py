"""The modules that take a second picture: a mask from a file, and a photo to lay over this one."""

import unittest

import cv2
import numpy as np
from support import RawTest, has_opencl

WIDTH, HEIGHT, GREY = 90, 60, 0.25
MASKED_DOUBLING = [
    "--set=exposure.exposure=1",
    "--set=exposure.black=0",
    "--set=exposure.blend.mask_mode=raster",
    "--set=exposure.blend.raster_mask_source=rasterfile",
]


def stretched(mask):
    """Linear in both directions, from the first pixel, in double precision."""
    for axis, size in enumerate([HEIGHT, WIDTH]):
        known = np.arange(mask.shape[axis])
        places = np.arange(size) * len(known) / size
        mask = np.apply_along_axis(lambda v, p=places, k=known: np.interp(p, k, v), axis, mask)
    return mask


class MaskFromFile(RawTest):
    def setUp(self):
        super().setUp()
        cv2.imwrite(str(self.folder / "grey.pfm"), np.full((HEIGHT, WIDTH, 3), GREY, "f4"))
        self.noise = np.random.default_rng(3).random((23, 131, 4))

    def mask(self, name, *arguments):
        choice = [f"--set=rasterfile.path={self.folder}", f"--set=rasterfile.file={name}"]
        picture = self.values("--bare", *choice, *MASKED_DOUBLING, *arguments, source="grey.pfm")
        return picture[..., 0] / GREY - 1

    def test_each_kind_of_file_and_channel(self):
        modes = {"all": [0, 1, 2], "red": [2], "blue": [0], "redgreen": [1, 2]}  # in OpenCV's order
        for kind, channels in ("u1", 3), ("u2", 4), ("u1", 1), ("u2", 1), ("f4", 3), ("f4", 1):
            white = 1 if kind == "f4" else np.iinfo(kind).max
            samples = self.noise[..., :channels] * white
            samples = (1.4 * samples - 0.2 if kind == "f4" else samples).astype(kind)
            name = "mask.pfm" if kind == "f4" else "mask.png"
            cv2.imwrite(str(self.folder / name), samples)
            for mode, chosen in modes.items():
                with self.subTest(kind=kind, channels=channels, mode=mode):
                    levels = samples[..., chosen if channels > 1 else [0]].max(axis=2) / float(
                        white
                    )
                    found = self.mask(name, f"--set=rasterfile.mode={mode}")
                    self.assertLess(np.abs(found - stretched(levels.clip(0, 1))).max(), 1e-4)

    def test_a_pfm_from_photoshop_starts_at_the_top(self):
        levels = self.noise[..., 0].astype("<f4")
        (self.folder / "mask.pfm").write_bytes(b"Pf\n131\n23\n-1.0\n" + levels.tobytes())
        self.assertLess(np.abs(self.mask("mask.pfm") - stretched(levels)).max(), 1e-4)

    def test_it_is_empty_on_an_enlarged_canvas(self):
        cv2.imwrite(str(self.folder / "mask.png"), np.full((2, 2), 255, "u1"))
        canvas = ["--set=enlargecanvas.percent_left=50", "--set=enlargecanvas.color=white"]
        picture = GREY * (self.mask("mask.png", *canvas) + 1)
        self.assertTrue((picture[:, : WIDTH // 2] == 1).all())
        self.assertTrue((picture[:, WIDTH // 2 :] == 2 * GREY).all())

    def test_an_absent_file_is_named(self):
        self.succeeds("grey.pfm", "b.png", "--set=rasterfile.file=gone.png", "--allow-missing")
        self.fails(
            1, "gone.png", "grey.pfm", "a.png", "--set=rasterfile.file=gone.png", *MASKED_DOUBLING
        )


class Overlay(RawTest):
    def picture(self, name, level, *settings):
        """An even one, with a sidecar that has these settings."""
        cv2.imwrite(str(self.folder / name), np.full((HEIGHT, WIDTH, 3), level, "f4"))
        options = [f"--set={setting}" for setting in settings]
        self.succeeds(name, "--write-sidecar", f"{name}.xmp", *options)

    def test_the_second_photo_has_only_the_earlier_modules_and_its_crop(self):
        self.picture("a.pfm", 0.2)
        canvas = "enlargecanvas.percent_left=100", "enlargecanvas.color=white"
        self.picture("b.pfm", 0.6, *canvas, "exposure.exposure=3", "crop.cx=0.25", "crop.cw=0.75")
        arguments = "--bare", "--set=overlay.filename=b.pfm", "--set=overlay.opacity=50"
        picture = self.values(*arguments, source="a.pfm")
        self.assertLess(np.abs(picture[:, :44] - 0.6).max(), 1e-6)
        self.assertLess(np.abs(picture[:, 46:] - 0.4).max(), 1e-6)

    def test_every_path_gives_one_picture(self):
        settings = f"filename={self.raw}", "scale=60", "rotate=20", "opacity=70"
        arguments = [f"--set=overlay.{setting}" for setting in settings]
        whole = self.develop(*arguments, "--device=cpu", "--threads=1")
        self.assertNotEqual(whole, self.develop())
        self.assertEqual(self.develop(*arguments, "--tile-size=32", "--threads=3"), whole)
        if has_opencl():
            self.assertEqual(self.develop(*arguments, "--device=opencl"), whole)

    def test_photos_that_lie_over_each_other_are_refused(self):
        self.picture("a.pfm", 0.2, "overlay.filename=b.pfm")
        self.picture("b.pfm", 0.6, "overlay.filename=a.pfm")
        self.fails(1, "at most 3 deep", "a.pfm", "a.png")

    def test_an_absent_photo_is_named(self):
        self.fails(1, "gone.dng", self.raw, "a.png", "--set=overlay.filename=gone.dng")
        self.succeeds(self.raw, "a.png", "--set=overlay.filename=gone.dng", "--allow-missing")

    def test_a_relative_path_starts_beside_the_photo(self):
        (self.folder / "shoot").mkdir()
        for name in ["first.dng", "second.dng"]:
            (self.folder / "shoot" / name).write_bytes(self.raw.read_bytes())
        self.succeeds("shoot/first.dng", "a.png", "--set=overlay.filename=second.dng")


if __name__ == "__main__":
    unittest.main()
