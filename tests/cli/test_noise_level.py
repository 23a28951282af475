"""Where denoiseprofile gets the noise from, when it is left to find it."""

import json
import re
import unittest

import cv2
import numpy as np
from support import CORPUS, ProgramTest

NIKON = next((CORPUS / "raws").glob("*[dD]2[hH]*"), None)


class NoiseLevel(ProgramTest):
    def found(self, photo):
        places = {f"XDG_{kind}": str(self.folder) for kind in ("CONFIG_HOME", "DATA_DIRS")}
        options = "--set", "denoiseprofile.a=-1,0,0", "--width", 64, "--hq", "false", "-d", "pipe"
        result = self.succeeds(photo, "out.png", "--overwrite", *options, env=places)
        match = re.search(r"noise of (\S+) x .* from (.*)", result.stdout + result.stderr)
        return float(match[1]), match[2]

    def test_the_estimate_finds_known_noise(self):
        level = np.tile(np.linspace(0.05, 0.6, 600), (400, 1))
        noisy = np.random.default_rng(1).normal(level, np.sqrt(3e-4 * level))
        cv2.imwrite(str(self.folder / "noisy.pfm"), np.dstack([noisy] * 3).astype("f4"))
        a, source = self.found("noisy.pfm")
        self.assertEqual(source, "the picture")
        self.assertAlmostEqual(a, 3e-4, delta=5e-5)

    @unittest.skipUnless(NIKON, "there is no corpus")
    def test_a_dng_gives_its_own_profile_for_green(self):
        """The first has one profile for all colours, and the second one for each."""
        for name, a in (
            ("gopro-hero6-mural", 1.56e-4),
            ("google-pixel7-darkframe-portrait", 4.38e-5),
        ):
            self.assertEqual(self.found(CORPUS / f"raws/{name}.dng"), (a, "the DNG"))

    @unittest.skipUnless(NIKON, "there is no corpus")
    def test_installed_profiles_come_first_unless_damaged(self):
        without_a_file = self.found(NIKON)
        profiles = [{"iso": iso, "a": [0, 7e-5, 0], "b": [0, 0, 0]} for iso in (25, 25600)]
        makers = [{"maker": "Nikon", "models": [{"model": "D2H", "profiles": profiles}]}]
        path = self.folder / "darktable/noiseprofiles.json"
        path.parent.mkdir()
        path.write_text(json.dumps({"noiseprofiles": makers}))
        self.assertEqual(self.found(NIKON), (7e-5, "noiseprofiles.json"))
        path.write_text('{"noiseprofiles": [3, {"maker": []}')
        self.assertEqual(self.found(NIKON), without_a_file)


if __name__ == "__main__":
    unittest.main()
