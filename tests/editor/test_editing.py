"""The editor: its controls and tools, and that it shows and exports what metol-cli does."""

import math
import os
import re
import unittest

from driver import BIN, RIGHT, Box, until
from editor_case import EditorCase, difference, run
from PIL import ImageStat


class Editing(EditorCase):
    def test_an_edit_survives_a_kill_and_exports_as_metol_cli_does(self):
        raw = self.raw.read_bytes()
        editor = self.start()
        editor.click("exposure:0")
        track = editor.widget("exposure.exposure").box
        editor.drag(track.at(0.5, 0.7), track.at(0.6, 0.7), track.at(0.7, 0.7))
        ev = float(editor.widget("exposure.exposure").text.split()[1])
        self.assertGreater(ev, 1)

        picture = editor.wait_for_view()
        editor.keys("c")
        editor.drag(picture.at(0.1, 0.2), picture.at(0.5, 0.5), picture.at(0.9, 0.8))
        editor.keys("Return")
        editor.click("exposure:0")
        picture = editor.wait_for_view()
        editor.click("circle")
        editor.drag(picture.at(0.25, 0.5), picture.at(0.3, 0.5), picture.at(0.4, 0.5))
        editor.click("gradient")
        editor.click(picture.at(0.7, 0.3))
        editor.widget("gradient #1")
        editor.keys("ctrl+z")
        until(lambda: {s["kind"] for s in self.edit().get("shapes", [])} == {"circle", "group"})
        editor.kill()

        self.saved("exposure", "exposure", ev)
        for field, edge in {"cx": 0.1, "cy": 0.2, "cw": 0.9, "ch": 0.8}.items():
            self.saved("crop", field, edge, 0.005)
        (circle,) = (s["points"][0] for s in self.edit()["shapes"] if s["kind"] == "circle")
        self.assertLess(math.dist(circle["center"], (0.3, 0.5)), 0.015)

        editor = self.start()
        self.assertLessEqual(difference(self.actual_pixels(editor), self.develop()), 1)
        editor.keys("ctrl+e")
        editor.click("export.confirm")
        exported = self.folder / "exported/a.jpg"
        until(exported.exists)
        run("metol-cli", self.raw, self.home / "a.jpg")
        self.assertEqual(exported.read_bytes(), (self.home / "a.jpg").read_bytes())
        self.assertEqual(editor.quit(), 0, editor.output())
        self.assertEqual(self.raw.read_bytes(), raw)

    def test_a_slider_takes_wheel_keys_text_and_a_double_click(self):
        editor = self.start()
        editor.click("exposure:0")
        slider = "exposure.exposure"
        editor.wheel(slider, 2)
        editor.widget(slider, "exposure +0.80 EV")
        editor.click(editor.widget(slider).box.at(0.5, 0.1))
        editor.keys("Left", "ctrl+Right")
        editor.widget(slider, "exposure +0.76 EV")
        self.type_value(editor, slider, "-1,5")
        editor.widget(slider, "exposure -1.50 EV")
        editor.click(slider, times=2)
        editor.widget(slider, "exposure +0.70 EV")
        editor.keys("ctrl+z")
        self.saved("exposure", "exposure", -1.5)

    def test_instances_and_presets(self):
        editor = self.start()
        editor.click("base")
        editor.click("exposure:0")
        self.type_value(editor, "exposure.exposure", 2)
        editor.click("presets")
        editor.click("prompt")
        editor.enter("[bright] & <b>")
        editor.click("instances")
        editor.click("instance.duplicate")
        self.saved("exposure", "exposure", 2, instance=1)
        self.saved("exposure", "compensate_exposure_bias", False, instance=1)
        editor.click("reset")
        self.saved("exposure", "exposure", 0, instance=1)
        editor.click("presets")
        editor.click("[bright] & <b>")
        self.saved("exposure", "exposure", 2, instance=1)
        editor.click("exposure:0.switch")
        until(lambda: not self.module("exposure")["enabled"])

    def test_settings_for_new_raws(self):
        editor = self.start()
        editor.open_module("exposure")
        self.type_value(editor, "exposure.exposure", 2)
        editor.click("presets")
        editor.click("preset.new-raws")
        editor.click("reset")
        editor.click("presets")
        editor.click("new raws")
        self.saved("exposure", "exposure", 2)

    def test_every_module_has_a_panel_that_fits_and_its_presets_apply(self):
        modules = [line.split()[0] for line in run("metol-cli", "--list-modules").splitlines()]
        described = {name: run("metol-cli", "--describe", name) for name in modules}
        deprecated = [name for name in modules if "\nDeprecated" in described[name]]
        self.assertIn("vibrance", deprecated)
        self.write_sidecar(*(f"--{to}={m}" for m in deprecated for to in ["enable", "disable"]))
        editor = self.start()
        search = editor.widget("search").box
        for module in modules:
            editor.open_module(module)
            for fold in reversed(editor.widgets()):
                if fold.name.startswith(f"{module}.fold"):
                    editor.click(fold.box.at(0.1))
            cut = [w.text for w in editor.widgets() if w.is_cut and w.box.x >= search.x - 9]
            self.assertEqual(cut, [], module)
            self.assertEqual(editor.widget("search").box, search, f"{module} widens the panels")
            for name in re.findall(r"(?m)^Preset '(.*)':", described[module])[:1]:
                editor.click("presets")
                editor.click(name)
                self.assertIsNone(editor.find("banner.failure"), name)
                editor.keys("ctrl+z")

    def test_a_plugin_gets_a_panel_from_its_table(self):
        plugins = os.fspath(BIN.parent / "lib/metol-tests")
        editor = self.start(env={"METOL_PLUGIN_PATH": plugins})
        editor.click("effect")
        editor.click("smooth:0")
        self.type_value(editor, "smooth.radius", 3)
        editor.click("active")
        editor.widget("smooth:0")
        until(lambda: self.sidecar.exists() and '"smooth"' in self.sidecar.read_text())


class Tools(EditorCase):
    def test_a_line_becomes_level_on_a_mirrored_picture_too(self):
        for orientation, sign in ("none", 1), ("flip_x", -1):
            self.write_sidecar("--set", f"flip.orientation={orientation}", "--disable", "ashift")
            editor = self.start()
            editor.open_module("ashift")
            editor.click("ashift.level")
            x, y = editor.wait_for_view().at(0.2, 0.4)
            editor.drag((x, y), (x + 100, y), (x + 300, y + 21))
            self.saved("ashift", "rotation", sign * 4, 0.05)
            self.assertGreater(self.module("ashift")["params"]["ct"], 0.02)
            editor.kill()

    def test_the_crop_keeps_its_ratio_and_turns_with_the_picture(self):
        editor = self.start()
        editor.keys("c")
        editor.choose("crop.aspect", "square")
        picture = editor.wait_for_view()
        editor.drag(picture.at(), picture.at(0.4), picture.at(0.1))
        editor.keys("Return")
        self.saved("crop", "cx", 0)
        before = self.actual_pixels(editor)
        self.assertAlmostEqual(before.width, before.height, delta=1)
        editor.keys("bracketleft")
        self.assertLessEqual(difference(self.actual_pixels(editor), before.rotate(90, expand=1)), 1)

    def test_picking_grey_makes_it_grey(self):
        editor = self.start()
        at = editor.wait_for_view().at(0.12, 0.12)
        self.assertGreater(max(self.screen.colour(at)) - min(self.screen.colour(at)), 15)
        editor.click("light.pick")
        editor.click(at)
        editor.wait_for_view()
        patch = Box(at[0] - 12, at[1] - 12, 24, 24)
        red, _, blue = colour = ImageStat.Stat(self.screen.picture(patch)).mean
        self.assertLess(max(colour) - min(colour), 3, colour)
        editor.wheel("light.kelvin", 40)
        editor.wait_for_view()
        warmer = self.screen.colour(at)
        self.assertGreater(warmer[0] - warmer[2], red - blue + 15)

    def test_curves_and_bands(self):
        editor = self.start()
        editor.open_module("rgbcurve")
        graph = editor.widget("rgbcurve.graph").box
        editor.drag(graph.at(0.5, 0.5), graph.at(0.5, 0.25))
        until(lambda: self.module("rgbcurve")["enabled"])
        x, y = self.module("rgbcurve")["params"]["curve_nodes"][2:4]
        self.assertLess(math.dist((x, y), (0.5, 0.75)), 0.02)
        editor.open_module("toneequal")
        graph = editor.widget("toneequal.graph").box
        editor.drag(graph.at(0.5, 0.5), graph.at(0.5, 0.27))
        self.saved("toneequal", "shadows", 1, 0.1)

    def test_the_overlay_shows_each_shape_where_it_was_drawn(self):
        self.write_sidecar("--set", "exposure.exposure=0")
        editor = self.start()
        editor.click("exposure:0")
        editor.keys("m")
        picture = editor.wait_for_view()
        inside, outside = picture.at(0.3, 0.36), picture.at(0.8, 0.85)
        bare = self.screen.colour(inside), self.screen.colour(outside)
        ways = {
            "circle": [(0.3, 0.3), (0.4, 0.4)],
            "ellipse": [(0.3, 0.3), (0.45, 0.4)],
            "gradient": [(0.45, 0.5), (0.6, 0.6)],
            "brush": [(0.1, 0.35), (0.2, 0.35), (0.5, 0.35)],
            "path": [(0.2, 0.2), (0.5, 0.3), (0.25, 0.6), (0.2, 0.2)],
        }
        for shape, way in ways.items():
            editor.click(shape)
            if shape == "path":
                for node in way:
                    editor.click(picture.at(*node))
            else:
                editor.drag(*(picture.at(*place) for place in way))
            editor.wait_for_view()
            for seen, under, yellow in zip(
                self.screen.colour(inside), bare[0], (255, 216, 32), strict=True
            ):
                self.assertAlmostEqual(seen, 0.4 * under + 0.6 * yellow, delta=4, msg=shape)
            for seen, under in zip(self.screen.colour(outside), bare[1], strict=True):
                self.assertAlmostEqual(seen, under, delta=4, msg=shape)
            editor.keys("ctrl+z")

    def test_a_parametric_range(self):
        editor = self.start()
        editor.click("exposure:0")
        editor.choose("blend.mask_mode", "parametric")
        box = editor.widget("blend.input").box
        editor.drag(box.at(0.02, 0.42), box.at(0.5, 0.42))
        until(lambda: self.module("exposure").get("blend", {}).get("blendif") == 1)
        corners = self.module("exposure")["blend"]["blendif_parameters"][:4]
        self.assertLess(math.dist(corners, (0, 0.5, 1, 1)), 0.01)

    def test_a_spot_clones_from_where_it_was_dragged_to(self):
        editor = self.start()
        picture = editor.wait_for_view()
        spot, source = picture.at(0.12, 0.12), picture.at(0.2, 0.25)
        wanted = self.screen.colour(source)
        self.assertGreater(math.dist(self.screen.colour(spot), wanted), 30)
        editor.open_module("retouch")
        editor.click("clone")
        editor.click("circle")
        editor.drag(spot, picture.at(), source)
        editor.click(picture.at(), RIGHT)
        editor.click("retouch:0")
        editor.wait_for_view()
        self.assertLess(math.dist(self.screen.colour(spot), wanted), 10)

    def test_a_warp_is_dragged_out_and_removed(self):
        editor = self.start()
        picture = editor.wait_for_view()
        first, second, tip = picture.at(0.2, 0.3), picture.at(0.6, 0.5), picture.at(0.6, 0.75)
        before = self.screen.colour(second)
        editor.open_module("liquify")
        editor.click("grow")
        editor.drag(first, picture.at(0.3, 0.3))
        editor.click("push")
        editor.drag(second, picture.at(0.7, 0.6), tip)
        editor.click(first, RIGHT)
        editor.click("liquify:0")
        editor.wait_for_view()
        self.assertGreater(math.dist(self.screen.colour(second), before), 30)
        editor.quit()
        nodes = self.module("liquify")["params"]
        self.assertEqual((nodes["type"][:2], nodes["warp_type"][0]), (["start", "none"], "push"))
        self.assertAlmostEqual(nodes["strength_x"][0], nodes["point_x"][0], delta=1)
        self.assertGreater(nodes["strength_y"][0], nodes["point_y"][0])


if __name__ == "__main__":
    unittest.main()
