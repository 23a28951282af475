"""Cameras' own formats: odd sensors, names, and cameras that are not known."""

import unittest

import numpy as np
import raws
from raws import WHITE, noise, packed
from support import RawTest, has_decoder, has_opencl

NIKON = b"NIKON CORPORATION"
SRGB_TO_XYZ = np.array(
    [[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]]
)
# The default edit up to the input profile, whose numbers are then written as they are.
LINEAR = [f"--disable={module}" for module in ["exposure", "channelmixerrgb", "sigmoid"]] + [
    "--icc-type=LIN_REC2020"
]


def nef(model, samples):
    return raws.nef(samples, NIKON, model, packed(samples, 12))


@unittest.skipUnless(has_decoder("RawSpeed"), "this build lacks RawSpeed")
class Sensors(RawTest):
    def picture(self, name, contents, *arguments):
        """Checks that every path gives its bits."""
        (self.folder / name).write_bytes(contents)
        whole = self.develop("--device", "cpu", *arguments, source=name)
        self.assertEqual(self.develop("--tile-size", 32, *arguments, source=name), whole)
        if has_opencl():
            self.assertEqual(self.develop("--device", "opencl", *arguments, source=name), whole)
        return self.values(*arguments, source=name)

    def test_four_colours_become_the_three_that_caused_them(self):
        xyz_to_camera = np.array(
            [[-0.54, 1.14, 0.22], [0.25, -0.06, 0.47], [-0.44, 1.01, 0.28], [0.02, 0.74, 0.04]]
        )
        colour, planes = np.array([0.3, 0.2, 0.1]), {50710: (raws.BYTE, 1, 4, 3, 5)}
        response = xyz_to_camera @ SRGB_TO_XYZ
        light = response.sum(axis=1) / response.sum(axis=1)[1]
        sites = np.tile(response @ colour / response.sum(axis=1)[1], (40, 60, 1)) * WHITE
        for pattern in np.array([[[0, 1], [3, 2]], [[1, 2], [0, 3]], [[3, 0], [2, 1]]]):
            tags = planes | {
                33422: (raws.BYTE, *np.array([1, 4, 3, 5])[pattern].flat),
                50721: (raws.SIGNED_RATIO, *xyz_to_camera.flat),
                50728: (raws.RATIO, *light),
            }
            picture = self.picture("a.dng", raws.dng(raws.mosaic_of(sites, pattern), tags), *LINEAR)
            self.assertLess(np.abs(picture - colour).max(), 0.003)

    def test_a_cygm_camera(self):
        mosaic = noise(48, 64)
        self.has_counts(raws.coolpix_5700(mosaic), mosaic, "a.nef")
        self.assertEqual(self.picture("a.nef", raws.coolpix_5700(mosaic)).shape, (48, 64, 3))

    def test_a_diagonal_sensor_is_turned_upright(self):
        """Two of its rows are as high as one of its columns is wide."""
        y, x = np.indices((120, 90))
        bright_corner = 500 + 4000 * ((x < 30) & (y < 60))
        picture = self.picture("a.raf", raws.super_ccd(bright_corner), *LINEAR)[..., 1]
        self.assertEqual(picture.shape, (82, 122))
        is_bright = picture > (picture[20, 20] + picture[60, 90]) / 2
        self.assertTrue(is_bright[4:38, 4:38].all())
        self.assertFalse(is_bright[46:].any() or is_bright[:, 46:].any())

    def test_pixels_that_are_twice_as_high_as_wide(self):
        self.assertEqual(self.picture("a.nef", nef(b"NIKON D1X", noise(40, 60))).shape, (80, 60, 3))

    def test_an_edit_that_darktable_made_on_squeezed_pixels_stays_squeezed(self):
        (self.folder / "square.nef").write_bytes(nef(b"NIKON D200", noise(40, 60)))
        self.succeeds("square.nef", "--write-sidecar", "a.nef.xmp")
        self.assertEqual(self.picture("a.nef", nef(b"NIKON D1X", noise(40, 60))).shape, (40, 60, 3))
        self.succeeds("a.nef", "--set", "exposure.exposure=1", "--write-sidecar", "a.nef.xmp")
        self.assertEqual(self.values(source="a.nef").shape, (40, 60, 3))

    def test_a_small_nef_has_its_white_balance_undone(self):
        luma, neutral = np.full((40, 60), 1000), np.full((40, 60), 2048)
        contents = raws.small_nef(luma, neutral, neutral)
        red, green, blue = self.picture("a.nef", contents, "--bare")[20, 30]
        self.assertLess(max(abs(green / red - 2), abs(green / blue - 1.5)), 0.01)


@unittest.skipUnless(has_decoder("RawSpeed"), "this build lacks RawSpeed")
class Names(RawTest):
    def test_a_camera_has_darktables_names(self):
        for model, name in [(b"Canon EOS REBEL SL1", "Canon-EOS Rebel SL1"), (b"X", "Canon-X")]:
            tags = {271: (raws.TEXT, b"Canon"), 272: (raws.TEXT, model)}
            (self.folder / "a.dng").write_bytes(raws.dng(noise(40, 60), tags))
            self.succeeds("a.dng", "$(MAKER)-$(MODEL).jpg")
            self.assertTrue((self.folder / f"{name}.jpg").exists(), list(self.folder.iterdir()))

    def test_a_camera_without_a_matrix_is_an_error_that_names_it(self):
        unknown = {
            "a.nef": ("Nikon Q 1", nef(b"NIKON Q 1", noise(200, 300))),
            "a.dng": ("Test Arrays", raws.dng(noise(40, 60), {50721: None})),
        }
        for name, (camera, contents) in unknown.items():
            self.refuses(contents, f"{camera}, whose colour matrix is not known", name)
            self.assertIn(camera, self.succeeds(name, "a.jpg", "--allow-missing").stderr)

    def test_a_name_that_is_not_utf8_is_only_unknown(self):
        self.refuses(nef(b"NIKON D\xe9", noise(200, 300)), "is not known", "a.nef")

    def test_an_older_sidecar_with_levels_on_libraws_scale_keeps_its_picture(self):
        (self.folder / "a.nef").write_bytes(nef(b"NIKON D810", noise(40, 60)))
        older = ["rawprepare.raw_black_level_separate=0,0,0,0", "rawprepare.raw_white_point=14920"]
        self.succeeds("a.nef", "--set", older[0], "--set", older[1], "--write-sidecar", "old.xmp")
        expected = self.develop(source="a.nef")
        self.assertEqual(self.develop("--sidecar", "old.xmp", source="a.nef"), expected)

    def test_rawspeed_says_nothing_where_the_picture_goes(self):
        (self.folder / "a.nef").write_bytes(nef(b"NIKON D1X", noise(40, 60)))  # past its crop
        self.assertEqual(self.succeeds("a.nef", "a.jpg").stdout.count("RawSpeed"), 0)


if __name__ == "__main__":
    unittest.main()
