"""Highlights above white: as floats, as PQ, and as a JPEG's gain map."""

import re
import subprocess
import unittest

import cv2
import numpy as np
from PIL import Image
from support import RawTest, has_format, has_opencl

BRIGHT = ["--set", "exposure.exposure=2.5"]
PEAK = 1000 / 203


class Hdr(RawTest):
    def light(self, *options, space="lin_rec709"):
        return self.values(*BRIGHT, "--icc-type", space, *options, source=self.raw)

    def test_each_tone_mapper_keeps_its_mid_tones(self):
        stops = np.linspace(-8, 9, 120, dtype=np.float32)
        cv2.imwrite(str(self.folder / "ramp.pfm"), np.tile(0.18 * 2 ** stops[:, None], (4, 1, 3)))
        for setting in [
            "sigmoid.contrast_skewness=0",
            "sigmoid.color_processing=rgb_ratio",
            "agx.look_saturation=1",
            "agx.look_saturation=1.2",
            *(f"filmicrgb.version={version}" for version in range(5)),
        ]:
            with self.subTest(setting):
                options = ["--set", setting, "--icc-type", "lin_rec709"]
                plain, hdr = (
                    self.values(*options, *more, source="ramp.pfm")[0, :, 1]
                    for more in [[], ["--hdr"]]
                )
                self.assertLess(abs(hdr - plain)[plain < 0.3].max(), 1e-4)
                self.assertGreater(np.diff(hdr).min(), -1e-3)
                self.assertAlmostEqual(hdr[-1] / PEAK, plain[-1], delta=0.03)
        self.assertLess(self.light("--hdr-peak", 406).max(), 2.6)
        self.assertIn("no tone mapper", self.succeeds("ramp.pfm", "a.jpg", "--hdr").stderr)

    def test_pq(self):
        light = np.clip(self.light("--hdr", space="lin_rec2020")[..., ::-1], 0, None)
        self.assertGreater(light.max(), 2)
        root = (light * 203 / 10000) ** 0.1593017578125
        expected = ((0.8359375 + 18.8515625 * root) / (1 + 18.6875 * root)) ** 78.84375
        for name, decoder in [("a.png", "cp"), ("a.avif", "avifdec"), ("a.jxl", "djxl")]:
            with self.subTest(name):
                if not has_format(name[1:]):
                    self.skipTest(name)
                depth = ["--bpp", 16] * (decoder == "djxl")  # which misreads other depths
                self.succeeds(self.raw, name, *BRIGHT, "--hdr", "--quality", 100, *depth)
                command = [decoder, name, "b.png"]
                subprocess.run(command, cwd=self.folder, check=True, capture_output=True)
                read = cv2.imread(str(self.folder / "b.png"), cv2.IMREAD_UNCHANGED)
                self.assertLess(abs(read / 65535 - expected).max(), 1.1e-3)
        self.assertIn(b"cICP\x09\x10\0\x01", (self.folder / "a.png").read_bytes())
        for name in ["a.webp", "a.tif"]:
            self.fails(2, "HDR", self.raw, name, "--hdr")

    def test_a_jpeg_is_the_plain_one_with_a_gain_map(self):
        for options in [[], ["--omit", "all", "--chroma", 420, "--size", 150, "--sharpen", "low"]]:
            for name, more in [("plain.jpg", []), ("hdr.jpg", ["--hdr"])]:
                self.succeeds(self.raw, name, "--overwrite", *BRIGHT, *options, *more)
            with (
                Image.open(self.folder / "plain.jpg") as a,
                Image.open(self.folder / "hdr.jpg") as b,
            ):
                base = np.array(b)
                self.assertTrue((np.array(a) == base).all())
                listed = b._getmp()[0xB002][1]
            whole = (self.folder / "hdr.jpg").read_bytes()
            second = whole[whole.index(b"MPF\0") + 4 + listed["DataOffset"] :]
            self.assertEqual(len(second), listed["Size"])
            self.assertIn(b'Item:Length="%d"' % len(second), whole)
            self.assertEqual(whole.count(b"urn:iso:std:iso:ts:21496:-1\0"), 2)
            stated = {k: float(v) for k, v in re.findall(rb'hdrgm:(\w+)="([-\d.]+)"', second)}
            shares = (
                cv2.imdecode(np.frombuffer(second, np.uint8), cv2.IMREAD_COLOR)[..., ::-1] / 255
            )
            gains = 2 ** np.interp(shares, [0, 1], [stated[b"GainMapMin"], stated[b"GainMapMax"]])
            values = base / 255
            linear = np.where(values < 0.04045, values / 12.92, ((values + 0.055) / 1.055) ** 2.4)
            shown = (linear + stated[b"OffsetSDR"]) * gains - stated[b"OffsetHDR"]
            expected = np.clip(self.light("--hdr", *options), 0, None)
            self.assertLess(abs(shown - expected).mean() / expected.mean(), 0.02)
        self.fails(1, "display_p3", self.raw, "a.jpg", "--hdr", "--icc-type", "adobergb")

    def test_the_bytes_depend_on_neither_threads_nor_tiles(self):
        for name, options in [("a.jpg", [1, "--tile-size", 40]), ("b.jpg", [3])]:
            self.succeeds(self.raw, name, *BRIGHT, "--hdr", "--threads", *options)
        self.assertTrue(
            (self.folder / "a.jpg").read_bytes() == (self.folder / "b.jpg").read_bytes()
        )
        self.assertTrue(self.develop("--sidecar", "a.jpg") == self.develop(*BRIGHT))

    @unittest.skipUnless(has_opencl(), "there is no OpenCL")
    def test_a_device_gives_the_same_batch(self):
        masked = ["--set=sharpen.blend.mask_mode=parametric", "--export_masks", "true"]
        for kind, tone_mapper in [("jpg", "sigmoid"), ("tif", "filmicrgb")]:
            options = [
                *BRIGHT,
                "--hdr",
                "--out-ext",
                kind,
                "--disable=sigmoid",
                "--enable",
                tone_mapper,
            ]
            options += ["--half", *masked] * (kind == "tif")
            for device in ["cpu", "opencl"]:
                self.succeeds(self.raw, self.raw, f"{kind}/{device}/", "--device", device, *options)
            self.assertEqual(len({p.read_bytes() for p in self.folder.glob(f"{kind}/*/s*")}), 1)


if __name__ == "__main__":
    unittest.main()
