"""What is read from each maker's tags. The expected values are darktable 5.4.1's."""

import json
import math
import statistics
import unittest

from maker_notes import camera, grey_dng, with_exif
from support import ProgramTest, read_pfm

NIKON, OLYMPUS = "NIKON CORPORATION", "OLYMPUS CORPORATION"
COLOUR_SPACE, D_LIGHTING = 0x1E, 0x22
LENS_MAKE, LENS_MODEL = 0xA433, 0xA434
BIAS = 0x9204


def gradation(*values):
    return {0x2020: {0x050F: ("h", *values)}}


HELD_BACK = {
    "lighting-optimizer": (0, camera("Canon", "X", notes={0x4018: ("I", 16, 0, 0, 0)})),
    "dr200": (1, camera("FUJIFILM", "X", notes={0x1403: ("H", 200)})),
    "auto-dr400": (2, camera("FUJIFILM", "X", notes={0x140B: ("H", 400)})),
    "dr100": (0, camera("FUJIFILM", "X", notes={0x1403: ("H", 100), 0x140B: ("H", 400)})),
    "d-lighting": (0, camera(NIKON, "X", notes={COLOUR_SPACE: ("H", 1), D_LIGHTING: ("H", 7)})),
    "d-lighting-alone": (0.66, camera(NIKON, "X", notes={D_LIGHTING: ("H", 5)})),
    "hybrid-log": (2, camera(NIKON, "X", notes={COLOUR_SPACE: ("H", 4), D_LIGHTING: ("H", 7)})),
    "auto-gradation": (0.33, camera(OLYMPUS, "X", notes=gradation(0, -1, 1, 1))),
    "low-key": (0.66, camera(OLYMPUS, "X", notes=gradation(-1, -1, 1))),
    "not-low-key": (0, camera(OLYMPUS, "X", notes=gradation(-1, -2, 2))),
    "range-expansion": (0, camera("PENTAX", "X", notes={0x69: lambda _: b"\1\1\0\0"})),
    "bias": (1.5, camera("Canon", "X", {BIAS: ("ii", -3, 2)})),
    "absurd-bias": (5, camera("Canon", "X", {BIAS: ("ii", -9, 1)})),
}


def canon_lens(number, name):
    settings = [0] * 28
    settings[0], settings[22:27] = 56, [number, 105, 24, 1, 128]
    return {1: ("H", *settings), 0x95: name}


def nikon_lens(*ranges):
    """Its number is one that no Exiv2 knows."""
    data = b"0101" + bytes(7) + b"\xfd" + bytes(20)
    return {0x83: ("B", 6), 0x84: ("II", *ranges), 0x98: lambda _: data}


def olympus_lens(*numbers):
    return {0x2010: {0x201: ("B", *numbers), 0x203: "M.99mm F1"}}


LENSES = {
    "Canon RF 24-105mm F4-7.1 IS STM": camera(
        "Canon", "Canon EOS R", notes=canon_lens(61182, "RF24-105mm F4-7.1 IS STM")
    ),
    "Canon RF-S 18-45mm": camera("Canon", "X", notes=canon_lens(61182, "RF-S18-45mm")),
    "Canon EF 24-105mm f/4L IS USM": camera("Canon", "X", notes=canon_lens(237, "EF24-105mm")),
    "Foreign 50mm": camera("Canon", "X", notes=canon_lens(65535, "Foreign 50mm")),
    "Nikkor Z 50mm f/1.8 S": camera(NIKON, "X", {LENS_MODEL: "NIKKOR Z 50mm f/1.8 S"}),
    "Sigma 56mm F1.4": camera(NIKON, "X", {LENS_MAKE: "SIGMA", LENS_MODEL: "56mm F1.4"}),
    "LUMIX G 20/F1.7": camera("Panasonic", "X", {LENS_MODEL: "No"}, {0x51: "LUMIX G 20/F1.7"}),
    "M.99mm F1": camera(OLYMPUS, "X", {LENS_MODEL: "No"}, olympus_lens(0, 0, 250, 16, 0, 0)),
    "Old 50mm": camera(OLYMPUS, "X", {LENS_MODEL: "Old 50mm"}, olympus_lens(*[0] * 6)),
    "18-55mm F3.5-5.6": camera("Any", "X", {0xA432: ("II", 18, 1, 55, 1, 7, 2, 56, 10)}),
}


class MakerNotes(ProgramTest):
    def dng(self, tags):
        (self.folder / "photo.dng").write_bytes(grey_dng(tags))
        return "photo.dng"

    def jpeg(self, tags):
        path = self.folder / "photo.jpg"
        self.succeeds(self.raw, path, "--overwrite", "--omit", "all")
        path.write_bytes(with_exif(path.read_bytes(), tags))
        return path.name

    def lens_of(self, name):
        edit = json.loads(self.succeeds(name, "--enable", "lens", "--print-edit").stdout)
        return next(item["params"] for item in edit["modules"] if item["operation"] == "lens")

    def brightness(self, tags):
        linear = ["--disable", "sigmoid", "--set", "exposure.black=0", "--icc-type", "LIN_REC709"]
        self.develop(*linear, source=self.dng(tags))
        return math.log2(statistics.median(read_pfm(self.folder / "developed.pfm")[2][1::3]))

    def test_exposure_that_the_camera_held_back(self):
        plain = self.brightness(camera("Any", "X"))
        for name, (ev, tags) in HELD_BACK.items():
            with self.subTest(name):
                self.assertAlmostEqual(self.brightness(tags) - plain, ev, places=2)

    def test_names_of_lenses(self):
        for name, tags in LENSES.items():
            with self.subTest(name):
                self.assertEqual(self.lens_of(self.dng(tags))["lens"], name)

    def test_a_jpeg_has_its_lens_too(self):
        name, tags = next(iter(LENSES.items()))
        self.assertEqual(self.lens_of(self.jpeg(tags))["lens"], name)

    def test_an_unnamed_lens_is_found_only_by_a_range_of_its_own(self):
        def lens(*ranges):
            tags = camera(NIKON, "NIKON D5600", notes=nikon_lens(*ranges))
            return self.lens_of(self.dng(tags))["lens"]

        self.assertEqual(lens(14, 1, 20, 1, 2, 1, 2, 1), "Tokina AT-X 14-20 F2 PRO DX")
        self.assertEqual(lens(24, 1, 70, 1, 28, 10, 28, 10), "Unnamed 24-70mm F2.8")

    def test_focal_length_distance_and_crop_factor(self):
        plane = {0xA20E: ("II", 2000, 1), 0xA20F: ("II", 2000, 1), 0xA210: ("H", 3)}
        frame = {0xA002: ("I", 4800), 0xA003: ("I", 3200), 0x9202: ("II", 4, 1)}
        focus = {0x2050: {0x305: ("II", 2500, 10)}}
        lens = self.lens_of(
            self.jpeg(camera(OLYMPUS, "X", plane | frame | {0x920A: ("II", 35, 1)}, focus))
        )
        self.assertEqual(
            [lens[name] for name in ("focal", "aperture", "distance", "crop")], [35, 4, 2.5, 1.5]
        )

    def test_an_iso_past_sixteen_bits(self):
        tags = camera("SONY", "X", {0x8827: ("H", 65535), 0x8832: ("I", 102400)})
        for name in self.dng(tags), self.jpeg(tags):
            self.succeeds(name, "$(EXIF.ISO).png")
            (self.folder / "102400.png").unlink()


if __name__ == "__main__":
    unittest.main()
