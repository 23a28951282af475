"""The tools that measure the picture: pickers, histograms, scopes and proofs."""

import json
import math
import unittest

from driver import RIGHT, Box, until
from editor_case import EditorCase, difference, run
from PIL import Image, ImageDraw, ImageStat

MARK, CYAN = (255, 216, 32), (0, 255, 255)


def count(picture, colour):
    return {c: n for n, c in picture.getcolors(1 << 24)}.get(colour, 0)


class Pickers(EditorCase):
    def automatic(self, module, *options):
        edit = json.loads(run("metol-cli", self.raw, "--print-edit", *options))
        return next(m for m in edit["modules"] if m["operation"] == module)

    def test_a_dropper_starts_with_the_whole_picture_and_then_takes_an_area(self):
        editor = self.start()
        editor.click("exposure:0")
        editor.click("exposure.pick grey")
        whole = self.automatic("exposure", "--auto=exposure")["params"]["exposure"]
        self.saved("exposure", "exposure", whole)
        picture = editor.wait_for_view()
        editor.drag(picture.at(0.5, 0.9), picture.at(0.3, 0.8), picture.at(0.1, 0.6))
        part = self.automatic("exposure", "--auto=exposure=0.1,0.6,0.5,0.9")["params"]["exposure"]
        self.assertGreater(abs(part - whole), 0.3)
        self.saved("exposure", "exposure", part, 0.02)
        editor.widget(
            "history", f"exposure: exposure {self.module('exposure')['params']['exposure']:.3g} EV"
        )
        editor.keys("ctrl+z")
        self.saved("exposure", "exposure", whole)

    def test_a_tone_mapper_tunes_itself_and_its_curve_follows(self):
        self.write_sidecar("--disable=sigmoid", "--enable=filmicrgb")
        editor = self.start()
        editor.open_module("filmicrgb")
        plot = editor.widget("filmicrgb.response").box
        until(lambda: count(self.screen.picture(plot), (66, 66, 66)) > 500, "its histogram")
        before = self.screen.picture(plot)
        tuned = self.automatic("filmicrgb", "--auto=filmicrgb")["params"]
        editor.click("filmicrgb.pick levels")
        self.saved("filmicrgb", "white_point_source", tuned["white_point_source"])
        self.assertGreater(difference(self.screen.picture(plot), before), 100)
        self.type_value(editor, "filmicrgb.black_point_source", -3)
        hardness = math.log(0.1845) / math.log(3 / (3 + tuned["white_point_source"]))
        self.saved("filmicrgb", "output_power", hardness, 1e-3)

    def test_levels_are_dragged_over_their_histogram(self):
        editor = self.start()
        editor.open_module("rgblevels")
        plot = editor.widget("rgblevels.histogram").box
        editor.drag(plot.at(0.95), plot.at(0.8), plot.at(0.5))
        until(lambda: self.module("rgblevels")["enabled"])
        until(
            lambda: math.dist(self.module("rgblevels")["params"]["levels"][:3], (0, 0.25, 0.5))
            < 0.01
        )

    def test_a_parametric_range_takes_in_an_area(self):
        editor = self.start()
        editor.click("exposure:0")
        editor.choose("blend.mask_mode", "parametric")
        editor.click("hz")
        editor.click("blend.pick input")
        picture = editor.wait_for_view()
        editor.drag(picture.at(0.05, 0.02), picture.at(0.15, 0.12))
        wanted = self.automatic("exposure", "--auto=exposure.blend.hz=0.05,0.02,0.15,0.12")["blend"]
        until(lambda: self.module("exposure").get("blend", {}).get("blendif") == 1 << 10)
        corners = self.module("exposure")["blend"]["blendif_parameters"]
        self.assertLess(math.dist(corners, wanted["blendif_parameters"]), 0.01)

    def test_the_tone_equaliser_shows_its_mask_and_takes_the_wheel(self):
        editor = self.start()
        editor.click("toneequal:0")
        editor.click("toneequal.pick mask")
        fitted = self.automatic("toneequal", "--auto=toneequal")["params"]
        self.saved("toneequal", "exposure_boost", fitted["exposure_boost"])
        picture = editor.wait_for_view()
        sky, graph = picture.at(0.12, 0.12), editor.widget("toneequal.graph").box
        before = self.screen.colour(sky)

        def marked_place():
            for step in 1, 0:
                self.screen.move((sky[0] + step, sky[1]))
            row = self.screen.picture(Box(graph.x + 6, graph.y + 12, graph.width - 12, 1))
            return [x / row.width for x in range(row.width) if row.getpixel((x, 0)) == MARK]

        (place,) = until(marked_place, "the mark")
        editor.click("toneequal.guide")
        for level in self.screen.colour(sky):
            self.assertAlmostEqual(level, 255 * place, delta=4)
        editor.click("toneequal.guide")

        editor.wheel(sky, -4)
        zones = ["noise", "ultra_deep_blacks", "deep_blacks", "blacks", "shadows", "midtones"]
        zones += ["highlights", "whites", "speculars"]
        self.saved("toneequal", zones[round(8 * place)], -0.93, 0.08)
        editor.wait_for_view()
        self.assertLess(sum(self.screen.colour(sky)), sum(before) - 45)

    def test_a_pick_that_fails_or_is_overtaken_changes_nothing(self):
        other = self.folder / "b.png"
        Image.new("RGB", (90, 60)).save(other)
        editor = self.start()
        editor.open_module("ashift")
        editor.click("ashift.pick both")
        editor.drop(other)
        editor.open_module("exposure")
        editor.click("exposure.pick grey")
        editor.widget("view", "The picture")
        self.assertEqual(editor.quit(), 0, editor.output())
        self.assertFalse((self.folder / "b.png.xmp").exists())


class Perspective(EditorCase):
    """A picture of dark posts that lean towards each other."""

    POSTS = tuple(((300 + 80 * i, 400), (300 + 68 * i + 9, 0)) for i in range(-3, 4))

    def setUp(self):
        super().setUp()
        picture = Image.new("RGB", (2400, 1600), "#c8c8c8")
        for foot, top in self.POSTS:
            ImageDraw.Draw(picture).line([4 * n for n in foot + top], "#202020", 40)
        self.raw = self.folder / "posts.png"
        self.sidecar = self.folder / "posts.png.xmp"
        picture.reduce(4).save(self.raw)

    def assert_upright(self):
        def is_upright():
            picture = self.develop().convert("L")
            rows = (picture.height // 8, picture.height * 7 // 8)
            top, bottom = (picture.crop((0, y, picture.width, y + 1)).tobytes() for y in rows)
            middles = [
                [(a + b) / 2 for a, b in zip(edges[::2], edges[1::2], strict=False)]
                for row in (top, bottom)
                for edges in [
                    [x for x in range(1, len(row)) if (row[x] < 128) != (row[x - 1] < 128)]
                ]
            ]
            return len(middles[0]) == len(middles[1]) > 4 and math.dist(*middles) < 4

        until(is_upright, "upright posts")

    def test_lines_are_found(self):
        editor = self.start()
        editor.open_module("ashift")
        editor.click("ashift.pick vertical")
        self.assert_upright()

    def test_lines_are_drawn(self):
        editor = self.start()
        editor.open_module("ashift")
        editor.click("ashift.guides")
        for post in 1, -2:
            picture = editor.wait_for_view()
            ends = []
            for down in 0.15, 0.85:
                left, y = picture.at(0, down)
                row = self.screen.picture(Box(left, y, picture.width, 1)).convert("L").tobytes()
                starts = [x for x in range(1, len(row)) if row[x] < 100 <= row[x - 1]]
                ends.append((left + starts[post], y))
            editor.drag(*ends)
            self.screen.move((0, 0))
        self.assert_upright()

    def test_the_crop_tool_straightens_and_keeps_its_ratio(self):
        editor = self.start()
        editor.keys("c")
        editor.choose("crop.aspect", "square")
        x, y = editor.wait_for_view().at(0.2, 0.4)
        with self.screen.pressing((x, y), RIGHT):
            self.screen.move((x + 300, y + 21))
            editor.widgets()
        self.saved("ashift", "rotation", 4, 0.05)
        self.assertAlmostEqual(*self.develop().size, delta=1)
        self.type_value(editor, "ashift.rotation", -9)
        self.saved("ashift", "rotation", -9)
        self.assertAlmostEqual(*self.develop().size, delta=1)


class Scopes(EditorCase):
    def test_the_vectorscope_has_each_colour_in_its_direction(self):
        Image.new("RGB", (90, 60), (200, 40, 40)).save(self.folder / "red.png")
        editor = self.start(self.folder / "red.png")
        editor.click("vectorscope")
        scope = editor.widget("scope").box
        x, y = scope.at()
        scale = (scope.height / 2 - 1) / 0.62 * 160 / 255  # red's Cb is -0.115, and its Cr 0.5
        spot = Box(round(x - 0.115 * scale) - 2, round(y - 0.5 * scale) - 2, 5, 5)
        red, _, blue = (high for _, high in self.screen.picture(spot).getextrema())
        self.assertGreater(red, blue + 40)

    def test_a_proof_marks_what_its_profile_cannot_show(self):
        profiles = self.home / "config/darktable/color/out"
        profiles.mkdir(parents=True)
        (profiles / "damaged.icc").write_text("no profile")
        self.write_sidecar("--set=colorbalancergb.saturation_global=0.4")
        editor = self.start()
        plain = self.actual_pixels(editor)
        box = editor.wait_for_view()
        editor.keys("ctrl+p")
        editor.widget("proof.profile", "sRGB")
        editor.wait_for_view()
        means = (ImageStat.Stat(picture).mean for picture in (plain, self.screen.picture(box)))
        self.assertLess(math.dist(*means), 2)

        editor.keys("ctrl+g")
        editor.wait_for_view()
        beyond_srgb = count(self.screen.picture(box), CYAN)
        editor.choose("proof.profile", "Display P3")
        editor.wait_for_view()
        self.assertGreater(beyond_srgb, count(self.screen.picture(box), CYAN) + 300)
        self.assertLess(beyond_srgb, box.width * box.height / 3)

        editor.keys("ctrl+p", "ctrl+g")
        editor.wait_for_view()
        self.assertEqual(difference(self.screen.picture(box), plain), 0)
        editor.click("proof")
        editor.choose("proof.profile", "damaged.icc")
        self.assertIn("not the ICC profile", editor.widget("banner.failure").text)
        editor.widget("proof.profile", "Display P3")


if __name__ == "__main__":
    unittest.main()
