"""Controls that stand for a module's fields: quick sliders, wheels, menus and handles."""

import math
import re
import unittest
from pathlib import Path

from driver import RIGHT, until
from editor_case import EditorCase


class Panels(EditorCase):
    def test_quick_sliders_set_ordinary_modules(self):
        editor = self.start()
        self.type_value(editor, "quick.shadows", 1.5)
        self.saved("toneequal", "noise", 1.5)
        editor.widget("history", "tone equaliser: shadows 1.5 EV")
        self.type_value(editor, "quick.vibrance", 30)
        self.saved("colorbalancergb", "vibrance", 0.3)
        editor.click("colorbalancergb:0")
        editor.widget("colorbalancergb.vibrance", "global vibrance +30.0 %")
        self.type_value(editor, "colorbalancergb.vibrance", -20)
        editor.click("colorbalancergb:0")
        editor.widget("quick.vibrance", "vibrance -20 %")
        editor.wheel("quick.clarity", 5)
        self.saved("bilat", "detail", 0.1)

    def test_search_knows_both_spellings(self):
        editor = self.start()
        for words, module in {
            "color balance": "colorbalance",
            "Color Balance RGB": "colorbalancergb",
            "tone equalizer": "toneequal",
            "tone equaliser": "toneequal",
            "clarity": "bilat",
        }.items():
            editor.open_module(words)
            self.assertTrue(any(w.name.startswith(f"{module}.") for w in editor.widgets()), words)

    def test_the_history_hides_darktables_bookkeeping(self):
        edit = (Path(__file__).parents[1] / "integration/0326-splittoning/edit.xmp").read_text()
        self.assertIn('operation="gamma"', edit)
        self.sidecar.write_text(re.sub(r'\s\S*metol:joins_next="1"', "", edit))
        editor = self.start()
        box = editor.widget("history").box
        seen = []
        while not seen or seen[-1] != "original":
            editor.click((box.x + 60 + len(seen) % 2 * 30, box.y + 36 * len(seen) + 18))
            seen.append(editor.widget("history").text)
        self.assertNotIn("gamma", " ".join(seen))
        self.assertIn("output colour profile", " ".join(seen))

    def test_wheels(self):
        editor = self.start()
        editor.open_module("splittoning")
        wheel = editor.widget("splittoning.wheel shadows").box
        x, y = wheel.at()[0], wheel.y + 24 + 56
        editor.drag((x, y - 10), (x, y - 42))
        self.saved("splittoning", "shadow_hue", 0.25, 0.01)
        self.saved("splittoning", "shadow_saturation", 0.75, 0.02)
        editor.click((x, y), times=2)
        self.saved("splittoning", "shadow_saturation", 0.5)

    def test_a_border_gets_its_colour_and_shape_from_lists(self):
        editor = self.start()
        editor.open_module("borders")
        editor.choose("borders.aspect", "square")
        self.saved("borders", "aspect", 1)
        editor.click("borders.color")
        editor.click(editor.widget("colours").box.at(0.05, 0.25))
        until(lambda: self.module("borders")["params"]["color"] != [1, 1, 1])
        swatch = self.screen.colour(editor.place("borders.color"))
        self.assertLess(math.dist(self.develop().getpixel((2, 2)), swatch), 3)

    def test_a_patch_of_the_colour_table_is_picked_and_changed(self):
        editor = self.start()
        editor.open_module("colorchecker")
        editor.choose("colorchecker.element", "3 blue sky")
        editor.widget("colorchecker.target_L[2]", "target lightness 49.9")
        editor.click("colorchecker.pick patch")
        editor.click(editor.wait_for_view().at(0.12, 0.12))
        self.type_value(editor, "colorchecker.target_L[24]", 20)
        until(lambda: self.module("colorchecker")["params"].get("target_L", [])[24:25] == [20])

    def test_a_watermark_lists_its_files_and_keeps_text_that_was_typed(self):
        marks = self.home / "config/darktable/watermarks"
        marks.mkdir(parents=True)
        svg = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
        (marks / "logo.svg").write_text(svg)
        (marks / f"{'a long name ' * 4}.svg").write_text(svg)
        editor = self.start()
        search = editor.widget("search").box
        editor.open_module("watermark")
        self.assertEqual(editor.widget("search").box, search)
        editor.choose("watermark.filename", "logo.svg")
        editor.click("watermark.text")
        editor.keys("ctrl+a")
        self.screen.type("mine")
        editor.click("watermark:0")
        wanted = {"filename": "logo.svg", "text": "mine"}
        until(lambda: wanted.items() <= self.module("watermark")["params"].items())


class Handles(EditorCase):
    def test_a_vignette_is_moved(self):
        editor = self.start()
        editor.open_module("vignette")
        picture = editor.wait_for_view()
        editor.drag(picture.at(), picture.at(0.4, 0.5), picture.at(0.3, 0.7))
        editor.widget("vignette.center.x", "horizontal centre -0.40")
        editor.drag(picture.at(0.7, 0.7), picture.at(0.6, 0.7), picture.at(0.5, 0.7))
        self.saved("vignette", "scale", 40, 1)
        editor.keys("ctrl+z")
        self.saved("vignette", "scale", 80)

    def test_a_graduated_filter_is_moved_and_turned(self):
        editor = self.start()
        editor.open_module("graduatednd")
        picture = editor.wait_for_view()
        editor.drag(picture.at(), picture.at(0.5, 0.3))
        self.saved("graduatednd", "offset", 30, 0.5)
        editor.drag(picture.at(0.8, 0.3), picture.at(0.8, 0.1))
        self.saved("graduatednd", "rotation", math.degrees(math.atan(0.2 / 0.6)), 0.5)

    def middle_of_ink(self):
        developed = self.develop()
        width, height = developed.size
        inked = [divmod(i, width) for i, c in enumerate(developed.getdata()) if c == (255, 0, 255)]
        down, across = (sum(axis) / len(inked) for axis in zip(*inked, strict=True))
        return across / width, down / height

    def test_a_watermark_is_put_in_its_place(self):
        self.write_sidecar(
            *(f"--set=watermark.{s}" for s in ["text=MMM", "scale=20", "color=1,0,1"])
        )
        editor = self.start()
        editor.open_module("watermark")
        picture = editor.wait_for_view()
        editor.drag(picture.at(*self.middle_of_ink()), picture.at(0.6, 0.6), picture.at(0.75, 0.8))
        until(lambda: self.module("watermark")["params"]["xoffset"] > 0.2)
        self.assertLess(math.dist(self.middle_of_ink(), (0.75, 0.8)), 0.01)

    def test_a_curve_of_warps_is_drawn_and_moved(self):
        editor = self.start()
        editor.open_module("liquify")
        editor.click("curve")
        picture = editor.wait_for_view()
        editor.drag(picture.at(0.2, 0.5), picture.at(0.2, 0.4))
        editor.click(picture.at(0.5, 0.3))
        editor.click(picture.at(0.8, 0.5))
        editor.click(picture.at(0.9, 0.9), RIGHT)
        editor.click(picture.at(0.1, 0.9))
        editor.drag(picture.at(0.5, 0.3), picture.at(0.5, 0.6))
        editor.quit()
        nodes = self.module("liquify")["params"]
        self.assertEqual(nodes["type"][:4], ["start", "curve", "curve", "none"])
        self.assertAlmostEqual(nodes["point_y"][1] - nodes["point_y"][0], 26.4, delta=2)
        self.assertAlmostEqual(nodes["point_y"][2] - nodes["strength_y"][2], 26.4, delta=2)

    def test_the_brush_stays_in_hand(self):
        editor = self.start()
        editor.click("exposure:0")
        editor.click("brush")
        picture = editor.wait_for_view()
        for down in 0.3, 0.7:
            editor.drag(picture.at(0.2, down), picture.at(0.5, down), picture.at(0.8, down))
        editor.click(picture.at(), RIGHT)
        editor.drag(picture.at(0.2, 0.5), picture.at(0.8, 0.5))
        editor.quit()
        self.assertEqual([s["kind"] for s in self.edit()["shapes"]].count("brush"), 2)


if __name__ == "__main__":
    unittest.main()
