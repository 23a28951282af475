"""Each Bayer method restores the Kodak set as well as darktable 5.4's."""

import unittest

from support import CORPUS, run

DARKTABLE = {"amaze": 39.24, "lmmse": 38.78, "rcd": 36.97, "ppg": 35.87, "vng4": 34.06}


@unittest.skipUnless((CORPUS / "kodak").is_dir(), "there is no corpus")
class Kodak(unittest.TestCase):
    def test_psnr(self):
        said = run("metol-psnr", *sorted((CORPUS / "kodak").glob("*.png")), check=True).stdout
        measured = dict(line.split() for line in said.splitlines())
        self.assertGreaterEqual(float(measured["learned"]), 41.0)
        for method, decibels in DARKTABLE.items():
            with self.subTest(method):
                self.assertGreaterEqual(float(measured[method]), decibels - 0.1)


if __name__ == "__main__":
    unittest.main()
