"""A new edit names the input profile that darktable needs to give the same picture."""

import json
import unittest

import cv2
import numpy as np
from maker_notes import camera, with_exif
from support import ProgramTest


class InputProfile(ProgramTest):
    def type_of(self, name):
        edit = json.loads(self.succeeds(name, "--print-edit").stdout)
        return next(m["params"]["type"] for m in edit["modules"] if m["operation"] == "colorin")

    def test_a_picture_without_a_profile_names_the_one_assumed(self):
        grey = np.full((8, 8, 3), 100, np.uint8)
        for name in "a.jpg", "a.png", "a.tif":
            cv2.imwrite(str(self.folder / name), grey)
            self.assertEqual(self.type_of(name), "srgb")
        cv2.imwrite(str(self.folder / "a.pfm"), grey.astype("f4"))
        self.assertEqual(self.type_of("a.pfm"), "lin_rec709")
        adobe = camera("Any", "X", {0xA001: ("H", 2)})
        (self.folder / "b.jpg").write_bytes(with_exif((self.folder / "a.jpg").read_bytes(), adobe))
        self.assertEqual(self.type_of("b.jpg"), "adobergb")

    def test_a_dng_names_its_own_matrix(self):
        self.assertEqual(self.type_of(self.raw), "embedded_matrix")

    def test_a_picture_keeps_its_own_profile(self):
        self.succeeds(self.raw, "a.jpg", "--icc-type", "ADOBERGB")
        self.assertEqual(self.type_of("a.jpg"), "embedded_icc")


if __name__ == "__main__":
    unittest.main()
