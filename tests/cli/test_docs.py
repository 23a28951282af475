"""The manual keeps up with the product."""

import re
import subprocess
import sys
import unittest
from pathlib import Path

from support import run

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


class Manual(unittest.TestCase):
    def test_the_reference_is_current(self):
        tool = [sys.executable, "-X", "utf8", ROOT / "tools/make-module-reference"]
        self.assertTrue(
            subprocess.check_output(tool) == (ROOT / "docs/reference.md").read_bytes(),
            "run tools/make-module-reference > docs/reference.md",
        )

    def test_every_option_is_described(self):
        page = (ROOT / "docs/cli.md").read_text("utf-8")
        options = set(re.findall(r"--[a-z-]+", run("metol-cli", "--help").stdout))
        self.assertEqual({o for o in options if o not in page}, set())

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8")):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")


if __name__ == "__main__":
    unittest.main()
