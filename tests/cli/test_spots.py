"""Spot removal from before darktable had drawn shapes."""

import struct
import unittest

import cv2
import numpy as np
from support import RawTest, describing


class FirstSpots(RawTest):
    def test_they_render_and_outlast_a_save(self):
        ramp = np.tile(np.linspace(0.1, 0.9, 200, dtype="f4")[None, :, None], (100, 1, 3))
        cv2.imwrite(str(self.folder / "a.pfm"), ramp)
        block = struct.pack("<i5f", 1, 0.25, 0.5, 0.752, 0.5, 0.1).ljust(644, b"\0")
        item = {
            "num": 0,
            "operation": "spots",
            "enabled": 1,
            "modversion": 1,
            "params": block.hex(),
        }
        fields = " ".join(f'd:{name}="{value}"' for name, value in item.items())
        (self.folder / "a.pfm.xmp").write_text(
            describing(
                f"<d:history><rdf:Seq><rdf:li {fields}/></rdf:Seq></d:history>",
                'xmlns:d="http://darktable.sf.net/" d:xmp_version="5" d:history_end="1"',
            )
        )
        plain = self.values("--disable=spots", source="a.pfm")
        picture = self.values(source="a.pfm")
        self.assertTrue((picture[50, 43:58] == plain[50, 143:158]).all())
        self.assertTrue((picture[:, 61:] == plain[:, 61:]).all())

        self.succeeds("a.pfm", "--write-sidecar", "a.pfm.xmp", "--set=spots.clone_algo[1]=clone")
        self.assertIn('modversion="2"', (self.folder / "a.pfm.xmp").read_text())
        self.assertTrue((self.values(source="a.pfm") == picture).all())


if __name__ == "__main__":
    unittest.main()
