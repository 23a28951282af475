"""--auto. tests/unit/tools.c checks the pickers' values."""

import json
import unittest

from support import ProgramTest


class Auto(ProgramTest):
    def params(self, module, *options):
        result = self.cli(self.raw, "--print-edit", *options)
        self.assertEqual(result.returncode, 0, result.stderr)
        modules = json.loads(result.stdout)["modules"]
        return next(m for m in modules if m["operation"] == module and m["enabled"])["params"]

    def test_it_measures_what_the_options_before_it_have_made(self):
        darker, plain = "--set=exposure.exposure=-0.3", self.params("agx", "--auto=agx")
        white = "range_white_relative_ev"
        self.assertAlmostEqual(
            self.params("agx", darker, "--auto=agx")[white], plain[white] - 1.1, 1
        )
        self.assertEqual(self.params("agx", "--auto=agx", darker), plain)

    def test_an_area_is_of_the_finished_picture(self):
        left = self.params("exposure", "--auto=exposure=0,0,0.5,1")["exposure"]
        right = self.params("exposure", "--auto=exposure.grey=0.5,0,1,1")["exposure"]
        self.assertGreater(abs(left - right), 0.1)
        mirrored = "--set=flip.orientation=flip_x", "--auto=exposure=0.5,0,1,1"
        self.assertAlmostEqual(self.params("exposure", *mirrored)["exposure"], left, 2)

    def test_the_values_do_not_depend_on_threads_or_tiles(self):
        for module in "toneequal", "ashift":
            self.assertEqual(
                self.params(module, f"--auto={module}", "--threads=1"),
                self.params(module, f"--auto={module}", "--threads=3", "--tile-size=32"),
            )

    def test_mistakes_are_named(self):
        for value, words in {
            "": "MODULE[.PICKER]",
            "exposure=1,2": "LEFT,TOP,RIGHT,BOTTOM",
            "exposure=0,0,2,1": "from 0 to 1",
            "sharpen": "no automatic setting",
            "filmicrgb.gray": "it has levels",
        }.items():
            result = self.cli(self.raw, "out.jpg", "--auto", value)
            self.assertNotEqual(result.returncode, 0, value)
            self.assertIn(words, result.stderr)
            self.assertFalse((self.folder / "out.jpg").exists())


if __name__ == "__main__":
    unittest.main()
