"""The encoders, read back by other people's decoders."""

import io
import os
import shutil
import subprocess
import unittest

import cv2
import numpy as np
from PIL import Image
from support import ProgramTest, has_format, run

os.environ["OPENCV_IO_ENABLE_OPENEXR"] = "1"
DECODERS = {".avif": "avifdec", ".heic": "heif-convert", ".jxl": "djxl"}


class Encoders(ProgramTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.large = cls.shared / "large.dng"  # of several strips
        run("metol-sample", "--width", 600, cls.large, check=True)

    def export(self, name, *options, source=None):
        path = self.folder / name
        if not has_format(path.suffix) or not shutil.which(DECODERS.get(path.suffix, "true")):
            self.skipTest(f"there is no encoder or no decoder for {path.suffix}")
        self.succeeds(source or self.raw, name, "--overwrite", *options)
        return path

    def pixels(self, *arguments, **options):
        path = self.export(*arguments, **options)
        if path.suffix in DECODERS:
            command = [DECODERS[path.suffix], path, self.folder / "decoded.png"]
            subprocess.run(command, check=True, capture_output=True)
            path = command[-1]
        return cv2.imread(str(path), cv2.IMREAD_UNCHANGED).astype(float)

    def test_the_strips_of_a_jpeg_decode_as_one_whole_jpeg_does(self):
        whole = io.BytesIO()
        with Image.open(self.export("a.png", source=self.large)) as exact:
            exact.save(whole, "JPEG", quality=95, subsampling=0)
        path = self.export("a.jpg", source=self.large)
        self.assertIn(b"\xff\xd1", path.read_bytes().split(b"\xff\xda")[-1])
        with Image.open(path) as ours, Image.open(whole) as theirs:
            self.assertEqual(ours.tobytes(), theirs.tobytes())

    def test_the_strips_of_a_png_and_of_a_tiff_join(self):
        for bits in [8, 16]:
            png = self.pixels("a.png", "--bpp", bits, source=self.large)
            for options in [[], ["--compress"]]:
                tiff = self.pixels("a.tif", "--bpp", bits, *options, source=self.large)
                self.assertTrue((png == tiff).all())

    def test_quality_100_is_lossless_and_less_is_near(self):
        exact = self.pixels("a.png")
        for name in ["a.webp", "a.avif", "a.heic", "a.jxl"]:
            with self.subTest(name):
                self.assertTrue((self.pixels(name, "--quality", 100) == exact).all())
                self.assertLess(abs(self.pixels(name) - exact).mean(), 5)
                sizes = [self.export(name, "--quality", q).stat().st_size for q in [40, 90, 100]]
                self.assertEqual(sizes, sorted(set(sizes)))

    def test_deep_formats_keep_their_bits(self):
        exact = self.pixels("a.png", "--bpp", 16)
        for name, bits in [("a.avif", 10), ("a.avif", 12), ("a.jxl", 16)]:
            with self.subTest(name, bits=bits):
                deep = self.pixels(name, "--bpp", bits, "--quality", 100)
                self.assertLess(abs(deep - exact).max(), 2 ** (16 - bits))

    def test_pq_and_hlg_are_named_by_their_code_points(self):
        for space, primaries, transfer, names in [
            ("pq_rec2020", 9, 16, "2100 primaries, PQ"),
            ("hlg_p3", 12, 18, "P3 primaries, HLG"),
        ]:
            options = ["--icc-type", space]
            png = self.export("a.png", *options).read_bytes()
            self.assertIn(b"cICP" + bytes([primaries, transfer, 0, 1]), png)
            avif = self.export("a.avif", *options).read_bytes()
            self.assertIn(b"colrnclx" + bytes([0, primaries, 0, transfer]), avif)
            self.assertNotIn(b"colrprof", avif)
            for quality in [95, 100]:
                said = subprocess.check_output(
                    ["jxlinfo", self.export("a.jxl", *options, "--quality", quality)], text=True
                )
                self.assertRegex(said, names)
                for name in ["a.avif", "a.jxl"]:
                    found = self.pixels(name, *options, "--quality", quality)
                    self.assertLess(abs(found - self.pixels("a.png", *options)).mean(), 3)

    def test_openexr_is_linear(self):
        linear = self.pixels("a.tif", "--bpp", 32, "--icc-type", "lin_rec709")
        self.assertTrue((self.pixels("a.exr", "--icc-type", "lin_rec709") == linear).all())
        shown = (linear > 0) & (linear < 1)
        self.assertLess(abs(self.pixels("a.exr") - linear)[shown].max(), 1e-3)
        self.assertLess(abs(self.pixels("a.exr", "--bpp", 16) - linear)[shown].max(), 2e-3)

    def test_ppm_half_floats_and_grey(self):
        for bits in [8, 16]:
            same = self.pixels("a.ppm", "--bpp", bits) == self.pixels("a.png", "--bpp", bits)
            self.assertTrue(same.all())
        floats = self.pixels("a.pfm").astype(np.float32)
        for name, *options in [("a.tif",), ("a.tif", "--compress"), ("a.jxl", "--quality", 100)]:
            self.export(name, "--half", *options)
            read = self.pixels("b.pfm", "--bare", source=name)
            self.assertTrue((read == floats.astype(np.float16)).all(), name)
        self.fails(2, "16-bit floats", self.raw, "a.png", "--half")
        luma = np.clip(floats @ [0.0606, 0.7169, 0.2225], 0, 1) * 255
        self.assertLess(abs(self.pixels("a.png", "--grey") - luma).max(), 0.6)

    def test_masks_become_layers(self):
        masked = ["exposure:1.exposure=1", "exposure:1.blend.mask_mode=parametric"]
        masked += ["exposure:1.blend.blendif=1", "exposure:1.blend.opacity=50"]
        masked += ["exposure:1.blend.blendif_parameters[0]=0.2"]
        masked += ["exposure:1.blend.blendif_parameters[1]=0.3"]
        options = [f"--set={setting}" for setting in masked] + ["--bpp", 8]
        plain = self.pixels("plain.tif", *options)
        for more in [[], ["--compress"]]:
            path = self.export("a.tif", "--export_masks", "true", *options, *more)
            _, (picture, mask) = cv2.imreadmulti(str(path))
            self.assertTrue((picture == plain).all())
            self.assertEqual((mask.min(), mask.max()), (0, 128))
            self.assertGreater(plain[mask == 128].mean(), plain[mask == 0].mean() + 50)
        changed = (self.pixels("none.tif", "--bpp", 8) != plain).any(axis=2)
        self.assertLess(changed[mask[..., 0] == 0].mean(), 0.002)
        self.assertTrue(changed[(mask[..., 0] > 8) & (plain.max(axis=2) < 230)].all())
        with Image.open(path) as pages:
            pages.seek(1)
            self.assertEqual(pages.tag_v2[285], "exposure")
        layered = self.export("a.exr", "--export_masks", "true", *options[:-2])
        self.assertIn(b"exposure.Y\0", layered.read_bytes()[:200])

    def test_grey_and_alpha(self):
        noise = np.random.default_rng(1).integers(1, 256, (20, 30, 4), np.uint8)
        for picture in [noise, noise[:, :, 0]]:
            cv2.imwrite(str(self.folder / "in.png"), picture)
            for name in ["a.webp", "a.avif", "a.jxl"]:
                with self.subTest(name, shape=picture.shape):
                    read = self.pixels(name, "--bare", "--quality", 100, source="in.png")
                    self.assertTrue((np.atleast_3d(read) == np.atleast_3d(picture)).all())

    def test_the_bytes_depend_on_neither_threads_nor_tiles(self):
        for name in ["a.jpg", "a.png", "a.tif", "a.webp", "a.avif", "a.heic", "a.jxl", "a.exr"]:
            with self.subTest(name):
                first, second = (
                    self.export(name, *options, source=self.large).read_bytes()
                    for options in [["--threads", 1], ["--threads", 3, "--tile-size", 50]]
                )
                self.assertTrue(first == second)

    def test_a_picture_past_a_format_is_refused(self):
        self.export("a.webp")
        self.fails(1, "16383", self.raw, "b.webp", "--width", 17000, "--upscale", "true")


if __name__ == "__main__":
    unittest.main()
