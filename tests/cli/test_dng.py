"""A DNG's tags and opcodes, against the specification's formulas."""

import json
import struct
import unittest
from functools import partial

import numpy as np
import raws
from raws import BYTE, LONG, RATIO, SHORT, SIGNED_RATIO, WHITE, dng, noise, opcodes
from support import CORPUS, RawTest, has_opencl, run

LIST_1, LIST_2, LIST_3 = 51008, 51009, 51022
HEIGHT, WIDTH = 40, 60
ALL = (0, 0, HEIGHT, WIDTH)


def scope(area=ALL, planes=(0, 3), pitch=(1, 1)):
    return struct.pack(">8I", *area, *planes, *pitch)


def floats(values):
    return np.asarray(values, ">f4").tobytes()


def gain_map(gains, **where):
    """From corner to corner."""
    rows, columns, depth = gains.shape
    grid = struct.pack(">2I4dI", rows, columns, 1 / (rows - 1), 1 / (columns - 1), 0, 0, depth)
    return 9, scope(**where) + grid + floats(gains)


def between_corners(corners):
    y, x = np.indices((HEIGHT, WIDTH, 1))[:2]
    u, v = (x + 0.5) / WIDTH, (y + 0.5) / HEIGHT
    top, bottom = (row[0] + u * (row[1] - row[0]) for row in corners)
    return top + v * (bottom - top)


def through_libraw(samples, tags):
    encode = partial(raws.lossless_jpeg, predictor=2)
    return raws.in_tiles(raws.dng_tags(samples, 12, 7) | tags, samples, 32, encode)


class Levels(RawTest):
    def test_black_counts_from_the_active_area(self):
        samples, black = noise(HEIGHT + 1, WIDTH + 3), np.array([[100, 200], [300, 400]])
        tags = {
            50829: (LONG, 1, 3, HEIGHT + 1, WIDTH + 3),
            50713: (SHORT, 2, 2),
            50714: (LONG, *black.flat),
        }
        black = np.tile(black, (HEIGHT // 2, WIDTH // 2))
        self.has_values(dng(samples, tags), (samples[1:, 3:] - black) / (WHITE - black))
        self.assertNotIn("dngcorrect", self.succeeds("a.dng", "--print-edit").stdout)

    def test_black_by_row_column_and_a_large_pattern(self):
        rng = np.random.default_rng(2)
        pattern, down, across = (rng.integers(0, 9, size) for size in [(4, 4), HEIGHT, WIDTH])
        tags = {
            50713: (SHORT, 4, 4),
            50714: (LONG, *pattern.flat),
            50715: (SIGNED_RATIO, *across),
            50716: (SIGNED_RATIO, *down),
        }
        black = np.tile(pattern, (HEIGHT // 4, WIDTH // 4)) + down[:, None] + across
        self.has_values(dng(black, tags), 0 * black)

    def test_levels_for_each_channel(self):
        samples, black, white = noise(HEIGHT, WIDTH, 3), np.array([10, 90, 40]), [4095, 3000, 2000]
        tags = {50714: (LONG, *black), 50717: (LONG, *white)}
        self.has_values(dng(samples, tags), (samples - black) / (white - black))

    def test_a_curve(self):
        samples, curve = noise(HEIGHT, WIDTH), np.arange(WHITE + 1) ** 2 // WHITE
        tags = {50712: (SHORT, *curve)}
        self.has_counts(through_libraw(samples, tags), curve[samples])
        self.has_values(dng(samples, tags), curve[samples] / WHITE, 1.5 / WHITE)  # it is dithered


class Opcodes(RawTest):
    corners = np.array([[[1, 1.5, 2], [2, 1, 1]], [[1.25, 1, 3], [1, 2, 1.5]]])

    def test_gain_maps_by_plane_and_by_colour(self):
        colours, gains = noise(HEIGHT, WIDTH, 3), between_corners(self.corners)
        for number in [LIST_2, LIST_3]:
            tags = {number: opcodes(gain_map(self.corners))}
            self.has_values(dng(colours, tags), gains * colours / WHITE)
        mosaic = raws.mosaic_of(colours)
        self.has_values(dng(mosaic, tags), raws.mosaic_of(gains) * mosaic / WHITE)

    def test_lines_within_an_area_at_a_pitch(self):
        samples, area = noise(HEIGHT, WIDTH), {"area": (3, 4, 13, 16), "pitch": (2, 3)}
        for number, shape in [(10, (5, 1)), (11, (4,)), (12, (5, 1)), (13, (4,))]:
            values = np.linspace(0.1, 0.5, shape[0])
            op = number, scope(**area) + struct.pack(">I", len(values)) + floats(values)
            expected = samples / WHITE
            part = expected[3:13:2, 4:16:3]
            part[:] = part + values.reshape(shape) if number < 12 else part * values.reshape(shape)
            self.has_values(dng(samples, {LIST_2: opcodes(op)}), expected)

    def test_curves_in_their_order(self):
        samples, table = noise(HEIGHT, WIDTH, 3), 65535 - np.arange(65536)
        polynomial = 8, scope(planes=(1, 1)) + struct.pack(">I3d", 2, 0.1, 0.2, 0.7)
        inversion = 7, scope() + struct.pack(">I", len(table)) + table.astype(">u2").tobytes()
        expected = samples / WHITE
        expected[..., 1] = np.polyval([0.7, 0.2, 0.1], expected[..., 1])
        self.has_values(dng(samples, {LIST_2: opcodes(polynomial, inversion)}), 1 - expected)

    def test_vignetting_of_the_mosaic(self):
        samples, (y, x) = noise(HEIGHT, WIDTH), np.indices((HEIGHT, WIDTH)) + 0.5
        squared = ((x - WIDTH / 4) ** 2 + (y - HEIGHT / 2) ** 2) / (45**2 + 20**2)
        op = 3, struct.pack(">7d", 0.5, 0.25, 0, 0, 0, 0.25, 0.5)
        gains = 1 + 0.5 * squared + 0.25 * squared**2
        self.has_values(dng(samples, {LIST_2: opcodes(op)}), gains * samples / WHITE, 1e-3)

    def test_trimming(self):
        samples = noise(HEIGHT, WIDTH)
        tags = {LIST_3: opcodes((6, struct.pack(">4I", 2, 4, 30, 50)))}
        self.has_counts(dng(samples, tags), samples[2:30, 4:50])

    def test_bad_pixels_with_either_decoder(self):
        good = np.tile([[1000, 2000], [2000, 3000]], (HEIGHT // 2, WIDTH // 2))
        samples = good.copy()
        samples[5, 7] = samples[20, 30:33] = 0
        by_value = 4, struct.pack(">2I", 0, 0)
        by_place = 5, struct.pack(">9I", 0, 1, 1, 5, 7, 20, 30, 21, 33)
        for write in [dng, through_libraw]:
            for op in [by_value, by_place]:
                self.has_values(write(samples, {LIST_1: opcodes(op)}), good / WHITE, 1.5 / WHITE)

    def test_a_warp_is_applied_unless_it_is_optional(self):
        warp = 1, struct.pack(">I8d", 1, 1, -0.1, 0, 0, 0, 0, 0.5, 0.5)
        for op, is_on in [(warp, True), ((*warp, True), False)]:
            (self.folder / "a.dng").write_bytes(dng(noise(HEIGHT, WIDTH), {LIST_3: opcodes(op)}))
            unchanged = self.develop("--disable", "lens", source="a.dng")
            self.assertEqual(self.develop(source="a.dng") != unchanged, is_on)

    def test_the_lens_gets_a_warp_and_a_vignette(self):
        """The frame is filled where it is stretched most, 0.6 of the way to a corner."""
        warp = 1, struct.pack(">I8d", 1, 1, -0.1, 0, 0, 0, 0, 0.5, 0.5)
        vignette = 3, struct.pack(">7d", 0.5, 0, 0, 0, 0, 0.5, 0.5)
        grey = np.full((120, 160, 3), 1000)
        (self.folder / "a.dng").write_bytes(dng(grey, {LIST_3: opcodes(warp, vignette)}))
        gain = self.values("--bare", "--enable", "lens", source="a.dng")[60, 130, 1] * WHITE / 1000
        radius = 0.5 / (1 - 0.1 * 0.6**2)
        self.assertAlmostEqual(gain, 1 + 0.5 * (radius * (1 - 0.1 * radius**2)) ** 2, delta=1e-3)

    def test_one_that_is_missing_is_refused_by_name_unless_it_is_optional(self):
        samples, fisheye = noise(HEIGHT, WIDTH), (2, struct.pack(">I6d", 1, 1, 0, 0, 0, 0.5, 0.5))
        self.has_counts(dng(samples, {LIST_3: opcodes((*fisheye, True))}), samples)
        self.refuses(dng(samples, {LIST_3: opcodes(fisheye)}), "WarpFisheye in OpcodeList3")
        self.refuses(dng(samples, {LIST_1: opcodes(gain_map(self.corners))}), "GainMap")
        self.refuses(dng(samples, {LIST_2: opcodes((99, b""))}), "opcode 99")

    def test_a_first_list_that_rawspeed_rejects_is_not_dropped(self):
        good, unknown = np.full((HEIGHT, WIDTH), 1000), (99, b"", True)
        samples = good.copy()
        samples[5, 7] = 0
        self.has_counts(dng(samples, {LIST_1: opcodes(unknown, (4, bytes(8)))}), good)
        doubling = 8, scope(planes=(0, 1)) + struct.pack(">I2d", 1, 0, 2)
        self.refuses(dng(good, {LIST_1: opcodes(unknown, doubling)}), "MapPolynomial")

    def test_what_the_lens_would_get_wrong_is_refused(self):
        def warp(tangential=0, centre=0.5):
            return 1, struct.pack(">I8d", 1, 1, -0.1, 0, 0, tangential, 0, centre, 0.5)

        def vignette(centre=0.5):
            return 3, struct.pack(">7d", 0.5, 0, 0, 0, 0, centre, 0.5)

        samples = noise(HEIGHT, WIDTH)
        for ops in [[warp(0.01)], [warp(centre=0.3)], [vignette(0.3)], [vignette(), vignette()]]:
            self.refuses(dng(samples, {LIST_3: opcodes(*ops)}), "in OpcodeList3")
        nearly = opcodes(vignette(0.51), warp(1e-4, 0.503))
        (self.folder / "a.dng").write_bytes(dng(samples, {LIST_3: nearly}))
        self.succeeds("a.dng", "a.jpg")

    def test_a_damaged_list_is_an_error(self):
        number, whole = gain_map(self.corners)
        for data in [whole[:-4], whole[:20], scope(pitch=(0, 1)) + whole[32:]]:
            self.refuses(dng(noise(HEIGHT, WIDTH), {LIST_2: opcodes((number, data))}), "damaged")

    def test_an_existing_edit_keeps_its_picture_and_a_new_one_its_corrections(self):
        samples = noise(HEIGHT, WIDTH)
        (self.folder / "plain.dng").write_bytes(dng(samples))
        (self.folder / "a.dng").write_bytes(dng(samples, {LIST_3: opcodes(gain_map(self.corners))}))
        plain = self.develop("--write-sidecar", "plain.xmp", source="plain.dng")
        corrected = self.develop("--write-sidecar", "a.xmp", source="a.dng")
        self.assertNotEqual(corrected, plain)
        for_darktable, _ = (self.folder / "a.xmp").read_text().split("</darktable:history>")
        self.assertNotIn("dngcorrect", for_darktable)
        for sidecar, expected in [("plain.xmp", plain), ("a.xmp", corrected)]:
            self.succeeds("a.dng", sidecar, "b.pfm", "--overwrite")
            self.assertEqual((self.folder / "b.pfm").read_bytes(), expected)

    def test_one_picture_on_every_path(self):
        curve = 8, scope() + struct.pack(">I2d", 1, 0.1, 0.7)
        table = 7, scope(planes=(0, 1)) + struct.pack(">I2H", 2, 9, 30000)
        tags = {
            50716: (SIGNED_RATIO, *range(HEIGHT)),
            50713: (SHORT, 3, 1),
            50714: (LONG, 5, 50, 20),
            LIST_2: opcodes(curve),
            LIST_3: opcodes(gain_map(self.corners, pitch=(3, 1)), table),
        }
        (self.folder / "a.dng").write_bytes(dng(noise(HEIGHT, WIDTH), tags))
        whole = self.develop("--device", "cpu", source="a.dng")
        self.assertEqual(self.develop("--tile-size", 16, "--threads", 3, source="a.dng"), whole)
        if has_opencl():
            self.assertEqual(self.develop("--device", "opencl", source="a.dng"), whole)


class Tags(RawTest):
    def picture(self, samples, tags, *arguments):
        (self.folder / "a.dng").write_bytes(dng(samples, tags))
        return self.values(*arguments, source="a.dng")

    def test_a_white_as_a_chromaticity(self):
        samples, response = noise(HEIGHT, WIDTH), raws.XYZ_TO_CAMERA @ [0.4, 0.38, 0.22]
        by_xy = self.picture(samples, {50728: None, 50729: (RATIO, 0.4, 0.38)})
        by_neutral = self.picture(samples, {50728: (RATIO, *response / response[1])})
        self.assertLess(np.abs(by_xy - by_neutral).mean(), 1e-3)

    def test_planes_in_another_order(self):
        samples = noise(HEIGHT, WIDTH)
        tags = {
            50710: (BYTE, 2, 0, 1),
            50721: (SIGNED_RATIO, *raws.XYZ_TO_CAMERA[[2, 0, 1]].flat),
            50728: (RATIO, 0.7, 0.5, 1),
        }
        self.assertTrue(np.array_equal(self.picture(samples, tags), self.picture(samples, {})))

    def test_a_suggested_crop_in_every_orientation(self):
        samples, crop = noise(HEIGHT, WIDTH, 3), {51125: (RATIO, 0.25, 0, 0.5, 0.75)}
        for orientation in range(1, 9):
            turn = {274: (SHORT, orientation)}
            cropped = self.picture(samples, turn | crop, "--disable", "highlights")
            part = self.picture(samples[10:20, :45], turn, "--disable", "highlights")
            self.assertTrue(np.array_equal(cropped, part))

    def test_pixels_that_are_not_square(self):
        for scale, shape in [((1.5, 1), (HEIGHT, 90, 3)), ((1, 2), (80, WIDTH, 3))]:
            self.assertEqual(
                self.picture(noise(HEIGHT, WIDTH), {50718: (RATIO, *scale)}).shape, shape
            )
        edit = json.loads(self.succeeds("a.dng", "--print-edit").stdout)
        self.assertIn("scalepixels", json.dumps(edit))

    def test_what_is_missing_is_refused_by_name(self):
        for name, tags in {
            "CFALayout": {50711: (SHORT, 2)},
            "SubTileBlockSize": {50974: (SHORT, 2, 2)},
            "DNGBackwardVersion": {50707: (BYTE, 1, 8, 0, 0)},
            "BitsPerSample": {258: (SHORT, 32)},
            "PlanarConfiguration": {284: (SHORT, 2)},
            "Deflate": {259: (SHORT, 8)},
        }.items():
            self.refuses(dng(noise(HEIGHT, WIDTH, 3), tags), name)


@unittest.skipUnless((CORPUS / "faults").is_dir(), "there is no corpus")
class Corpus(RawTest):
    def test_each_file_looks_like_its_picture(self):
        """But for the one whose shading is flat in the outer sixth, which its map is not."""
        for raw in (CORPUS / "faults").glob("*.dng"):
            picture = raw.with_suffix(".png")
            if not picture.exists() or raw.stem == "gain-map-list-3":
                continue
            with self.subTest(raw.name):
                self.succeeds(raw, "a.png", "--overwrite")
                result = run("metol-deltae", self.folder / "a.png", picture, "--json")
                self.assertLess(json.loads(result.stdout)["avg"], 0.35)


if __name__ == "__main__":
    unittest.main()
