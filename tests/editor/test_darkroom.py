"""Beside the picture: the navigator, snapshots, instances and the list of shapes."""

import unittest

from driver import RIGHT, Box, until
from editor_case import EditorCase, difference


class DarkroomCase(EditorCase):
    def set_exposure(self, editor, ev):
        if not editor.find("exposure.exposure"):
            editor.open_module("exposure")
        self.type_value(editor, "exposure.exposure", ev)


class Comparing(DarkroomCase):
    def has_halves(self, editor, before, after):
        seen = self.actual_pixels(editor)
        for wanted, start in (before, 0), (after, 2 * seen.width // 3):
            part = start, 40, start + seen.width // 3, seen.height
            self.assertLessEqual(difference(seen.crop(part), wanted.crop(part)), 1)

    def at(self, ev):
        return self.develop("--set", f"exposure.exposure={ev}")

    def test_a_snapshot_is_compared_and_restored_after_another_photo(self):
        (self.folder / "b.dng").write_bytes(self.raw.read_bytes())
        editor = self.start()
        self.set_exposure(editor, -1)
        editor.keys("s")
        self.set_exposure(editor, 2)
        editor.keys("space")
        editor.wait_for_view()
        self.assertIsNone(editor.find("snapshot-0"))
        editor.keys("BackSpace")
        editor.click("snapshot-0")
        self.has_halves(editor, self.at(-1), self.at(2))
        editor.click("snapshot.restore")
        self.saved("exposure", "exposure", -1)
        editor.keys("ctrl+z")
        self.saved("exposure", "exposure", 2)
        editor.click("snapshot-0")
        editor.click("snapshot.remove")
        self.has_halves(editor, self.at(2), self.at(2))

    def test_any_step_is_compared_in_the_present_frame(self):
        self.write_sidecar("--set", "exposure.exposure=-1")
        self.write_sidecar("--set", "crop.cx=0.3")
        self.write_sidecar("--disable", "crop")
        editor = self.start()
        self.set_exposure(editor, 2)
        history = editor.widget("history").box
        cropped = history.x + 60, history.y + 90
        editor.click(cropped, RIGHT)
        self.saved("exposure", "exposure", 2)
        self.has_halves(editor, self.at(-1), self.at(2))
        editor.click(cropped, RIGHT)
        self.has_halves(editor, self.at(2), self.at(2))

    def test_the_navigator_moves_the_view(self):
        editor = self.start()
        editor.wheel("navigator", 9)
        editor.widget("zoom", "800 %")
        navigator, view = editor.widget("navigator").box, editor.widget("view").box
        editor.drag(navigator.at(), navigator.at(0.2, 0.2), navigator.at(0.01, 0.01))
        editor.wait_for_view()
        seen = self.screen.picture(Box(view.x + 14, view.y + 14, 480, 480)).resize((60, 60), 0)
        self.assertLessEqual(difference(seen, self.develop().crop((0, 0, 60, 60))), 1)


class Arranging(DarkroomCase):
    def order(self):
        wanted = "exposure", "colorin", "channelmixerrgb"
        modules = [m for m in self.edit()["modules"] if m["operation"] in wanted]
        return [m.get("name") or m["operation"] for m in modules]

    def choose(self, editor, item):
        editor.click("instances")
        editor.click(item)

    def test_an_instance_is_added_named_and_moved(self):
        editor = self.start()
        self.set_exposure(editor, 2)
        self.choose(editor, "instance.new")
        self.saved("exposure", "exposure", 0, instance=1)
        editor.click("instances")
        editor.enter("<sky> & sea")
        editor.widget("exposure:1", "exposure · <sky> & sea")
        self.choose(editor, "instance.down")
        until(lambda: self.order() == ["<sky> & sea", "exposure", "colorin", "channelmixerrgb"])
        for _ in range(3):
            self.choose(editor, "instance.up")
        until(lambda: self.order() == ["exposure", "colorin", "channelmixerrgb", "<sky> & sea"])
        self.assertEqual(editor.quit(), 0, editor.output())

        editor = self.start()
        editor.keys("ctrl+z")
        until(lambda: self.order() == ["exposure", "colorin", "<sky> & sea", "channelmixerrgb"])
        editor.open_module("channelmixerrgb")
        self.choose(editor, "instance.down")
        editor.click("instances")
        editor.widget("instance.up")
        self.assertIsNone(editor.find("instance.down"))

    def test_a_shape_is_named_shared_subtracted_and_deleted(self):
        editor = self.start()
        picture = editor.wait_for_view()
        self.set_exposure(editor, 0)
        editor.click("circle")
        editor.drag(picture.at(0.3, 0.5), picture.at(0.35, 0.5), picture.at(0.4, 0.5))
        editor.click("shapes.item")
        editor.keys("ctrl+a")
        editor.enter("face")
        editor.widget("face")

        editor.open_module("sharpen")
        editor.click("circle")
        editor.drag(picture.at(0.5, 0.5), picture.at(0.6, 0.5), picture.at(0.9, 0.5))
        editor.click(editor.widget("shapes.item", "face").box.at())
        editor.widget("shape.user", "exposure")
        editor.click("share.difference")
        editor.keys("m")

        def is_masked(across):
            editor.wait_for_view()
            red, _, blue = self.screen.colour(picture.at(across, 0.45))
            return red - blue > 80

        self.assertEqual([is_masked(0.3), is_masked(0.6)], [False, True])
        until(lambda: sum(s["kind"] == "group" for s in self.edit().get("shapes", [])) == 2)
        editor.click(editor.widget("shapes.item", "face").box.at())
        editor.click("shape.delete")
        self.assertTrue(is_masked(0.3))
        until(lambda: sorted(s["kind"] for s in self.edit()["shapes"]) == ["circle", "group"])


if __name__ == "__main__":
    unittest.main()
