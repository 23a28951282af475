"""Where denoiseprofile gets the noise from, when it is left to find it."""

import json
import re
import shutil
import unittest

import cv2
import numpy as np
from maker_notes import camera, grey_dng
from support import BIN, CORPUS, ProgramTest, run

TABLE = BIN.parent / "share/metol/noise-profiles.tsv"
LOOK_UP = "--set", "denoiseprofile.a=-1,0,0"
ISO = 0x8827


def measured(model):
    """Green's shot noise by ISO."""
    row = re.search(rf"\t{model}\t(.*)", TABLE.read_text())[1]
    return {int(iso): float(a) for iso, a, _ in map(str.split, row.split("\t"))}


class NoiseLevel(ProgramTest):
    def looked_up(self, photo):
        """For an edit that leaves the profile open, as darktable's do."""
        result = self.succeeds(photo, "out.png", "--overwrite", *LOOK_UP, "-d", "pipe")
        match = re.search(r"noise of (\S+) x .* from (.*)", result.stdout + result.stderr)
        return float(match[1]), match[2]

    def stored(self, photo):
        """By a new edit."""
        edit = json.loads(self.succeeds(photo, "--enable", "denoiseprofile", "--print-edit").stdout)
        module = next(item for item in edit["modules"] if item["operation"] == "denoiseprofile")
        return module["params"]["a"][0]

    def shot(self, make, model, iso, notes=None):
        tags = camera(make, model, {ISO: ("H", iso)}, notes)
        (self.folder / "shot.dng").write_bytes(grey_dng(tags))
        return "shot.dng"

    def test_only_a_new_edit_estimates(self):
        level = np.tile(np.linspace(0.05, 0.6, 600), (400, 1))
        for a in 1.4e-4, 3e-4:
            noisy = np.random.default_rng(1).normal(level, np.sqrt(a * level))
            cv2.imwrite(str(self.folder / "noisy.pfm"), np.dstack([noisy] * 3).astype("f4"))
            self.assertAlmostEqual(self.stored("noisy.pfm"), a, delta=a / 6)
            self.assertEqual(self.looked_up("noisy.pfm"), (1e-4, "a typical camera"))

    @unittest.skipUnless((CORPUS / "raws").exists(), "there is no corpus")
    def test_a_new_edit_takes_a_dngs_own_profile_for_green(self):
        """The first has one profile for all colours, and the second one for each."""
        for name, a in (
            ("gopro-hero6-mural", 1.56e-4),
            ("google-pixel7-darkframe-portrait", 4.38e-5),
        ):
            self.assertAlmostEqual(self.stored(CORPUS / f"raws/{name}.dng"), a, delta=a / 100)

    @unittest.skipUnless(TABLE.exists(), "this build has no noise profiles")
    def test_a_known_camera_has_darktables_profile(self):
        a = measured("X-T4")
        for iso, notes, expected in (
            (800, None, a[800]),
            (900, None, (a[800] + a[1000]) / 2),
            (3200, {0x1403: ("H", 400)}, a[800]),
            (60000, None, 1e-4),
        ):
            photo = self.shot("FUJIFILM", "X-T4", iso, notes)
            self.assertAlmostEqual(self.looked_up(photo)[0], expected, delta=expected / 100)
        self.assertAlmostEqual(self.stored(self.shot("FUJIFILM", "X-T4", 800)), a[800], places=10)

    def test_a_build_without_the_profiles_refuses_to_guess(self):
        copy = self.folder / "copy"
        shutil.copytree(BIN.parent / "share/metol", copy / "share/metol")
        (copy / "share/metol" / TABLE.name).unlink(missing_ok=True)
        (copy / "lib").mkdir()
        (copy / "lib/metol").symlink_to(BIN.parent / "lib/metol")
        library = shutil.copy(BIN.parent / "lib/libmetol.so.1", copy / "lib")
        photo = self.folder / self.shot("FUJIFILM", "X-T4", 800)
        env = {"LD_LIBRARY_PATH": str(copy / "lib")}
        result = run("metol-cli", photo, self.folder / "out.png", *LOOK_UP, env=env)
        self.assertNotEqual(result.returncode, 0, library)
        self.assertIn("lacks its noise profiles", result.stderr)


if __name__ == "__main__":
    unittest.main()
