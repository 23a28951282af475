"""WebP, AVIF, HEIF, JPEG XL and OpenEXR as input, mostly from other people's encoders."""

import os
import shutil
import subprocess
import unittest

import cv2
import numpy as np
from PIL import Image, ImageOps
from support import RawTest, has_format

os.environ["OPENCV_IO_ENABLE_OPENEXR"] = "1"
FORMATS = [name for name in [".webp", ".avif", ".heic", ".jxl", ".exr"] if has_format(name)]
LOSSLESS = {  # but heif-enc is off by one
    ".avif": "avifenc --lossless in.png {}",
    ".heic": "heif-enc -L -p chroma=444 --matrix_coefficients=0 in.png -o {}",
    ".jxl": "cjxl -d 0 in.png {}",
}


class Readers(RawTest):
    def encode(self, name, *options):
        """From in.png."""
        command = LOSSLESS.get(name[1:], "true").format(name).split()
        if name[1:] not in FORMATS or not shutil.which(command[0]):
            self.skipTest(f"there is no reader or no encoder for {name}")
        if name == "a.webp":
            with Image.open(self.folder / "in.png") as picture:
                picture.save(self.folder / name, lossless=True, **picture.info)
        subprocess.run([*command, *options], cwd=self.folder, check=True, capture_output=True)

    def png(self, source, *options):
        self.succeeds(source, "out.png", "--overwrite", *options)
        return cv2.imread(str(self.folder / "out.png"), cv2.IMREAD_UNCHANGED).astype(int)

    def noise(self, channels, kind=np.uint8):
        pixels = np.random.default_rng(1).integers(1, np.iinfo(kind).max, (66, 70, channels), kind)
        cv2.imwrite(str(self.folder / "in.png"), pixels)
        return pixels

    def test_samples_and_alpha(self):
        for name in ["a.webp", "a.avif", "a.heic", "a.jxl"]:
            for channels in [3, 4]:
                with self.subTest(name, channels=channels):
                    pixels = self.noise(channels)
                    self.encode(name)
                    self.assertLessEqual(
                        abs(self.png(name, "--bare") - pixels).max(), name == "a.heic"
                    )

    def test_deep_samples(self):
        pixels = self.noise(3, np.uint16)
        for name, bits in [("a.avif", 12), ("a.heic", 9), ("a.jxl", 16)]:
            with self.subTest(name):
                self.encode(name)
                self.assertLessEqual(abs(self.png(name, "--bare") - pixels).max(), 1 << 16 - bits)

    def test_profiles(self):
        self.succeeds(self.raw, "in.png", "--icc-type", "adobergb", "--omit", "all")
        expected = self.png("in.png")
        for name in ["a.webp", "a.avif", "a.heic", "a.jxl"]:
            with self.subTest(name):
                self.encode(name)
                self.assertLess(
                    abs(self.png(name) - expected).mean(), 0.7 if name == "a.heic" else 0.1
                )

    def test_our_own_files_come_back_with_their_colour_and_their_edit(self):
        bright = ["--set", "exposure.exposure=1.5"]
        expected, edited = self.png(self.raw, *bright), self.develop(*bright)
        for suffix in FORMATS:
            for space, quality, limit in [("display_p3", 100, 0.6), ("adobergb", 99, 4)]:
                with self.subTest(suffix, space=space):
                    name = space + suffix
                    self.succeeds(
                        self.raw, name, *bright, "--icc-type", space, "--quality", quality
                    )
                    self.assertLess(abs(self.png(name) - expected).mean(), limit)
            self.assertTrue(self.develop("--sidecar", name) == edited, suffix)

    def test_turns_and_crops_of_the_container(self):
        pixels = self.noise(3)
        for turns in range(4):
            for mirror in [None, 0, 1]:
                with self.subTest(turns=turns, mirror=mirror):
                    options = [] if mirror is None else ["--imir", str(mirror)]
                    self.encode("a.avif", "--irot", str(turns), "--crop", "2,4,60,40", *options)
                    expected = np.rot90(pixels[4:44, 2:62], turns)
                    expected = expected if mirror is None else np.flip(expected, mirror)
                    self.assertTrue((self.png("a.avif", "--bare") == expected).all())

    def test_exif_turns_a_picture_once(self):
        self.noise(3)
        with Image.open(self.folder / "in.png") as picture:
            exif = Image.Exif()
            exif.update({0x0112: 6, 0x0110: "Box"})
            picture.save(self.folder / "in.jpg", exif=exif)
            picture.save(self.folder / "a.webp", exif=exif)
        with Image.open(self.folder / "in.jpg") as picture:
            upright = np.array(ImageOps.exif_transpose(picture).convert("L"))
        for name, command in [
            ("a.webp", "true"),
            ("a.jxl", "cjxl in.jpg a.jxl"),
        ]:
            with self.subTest(name):
                if name[1:] not in FORMATS or not shutil.which(command.split()[0]):
                    self.skipTest(name)
                subprocess.run(command.split(), cwd=self.folder, check=True, capture_output=True)
                self.assertLess(abs(self.png(name, "--grey") - upright).mean(), 15)
                self.succeeds(name, "$(MODEL)-$(FILE_EXTENSION).jpg")
                self.assertTrue((self.folder / f"Box-{name[2:]}.jpg").exists())

    @unittest.skipUnless(".exr" in FORMATS, "there is no OpenEXR")
    def test_openexr_is_linear_and_multiplied_by_its_alpha(self):
        light = np.random.default_rng(1).uniform(0.1, 8, (20, 30, 3)).astype(np.float32)
        alpha = np.full((20, 30, 1), 0.5, np.float32)
        stored = np.dstack([light * alpha, alpha])
        cv2.imwrite(str(self.folder / "a.exr"), stored)
        self.assertTrue((self.values("--bare", source="a.exr")[..., ::-1] == light).all())
        self.succeeds("a.exr", "b.exr", "--bare")
        self.assertTrue(
            (cv2.imread(str(self.folder / "b.exr"), cv2.IMREAD_UNCHANGED) == stored).all()
        )

    def test_a_sidecar_applies_and_a_cut_file_is_refused(self):
        for suffix in FORMATS:
            with self.subTest(suffix):
                name = f"a{suffix}"
                self.succeeds(self.raw, name, "--omit", "all")
                plain = self.develop(source=name)
                saving = ["--set", "exposure.exposure=-1", "--write-sidecar", f"{name}.xmp"]
                darker = self.develop(*saving, source=name)
                self.assertTrue(self.develop(source=name) == darker != plain)
                whole = (self.folder / name).read_bytes()
                self.refuses(whole[: len(whole) * 2 // 3], "damaged", f"cut{suffix}")


if __name__ == "__main__":
    unittest.main()
