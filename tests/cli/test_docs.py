"""The manual keeps up with the product."""

import configparser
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
        options = set(re.findall(r"--[a-z_-]+", run("metol-cli", "--help-all").stdout))
        manual = ["docs/cli.md", "docs/batches.md", "docs/darktable-cli.md"]
        for names in [manual, ["packaging/metol-cli.1"]]:
            text = "".join((ROOT / name).read_text("utf-8") for name in names).replace(r"\-", "-")
            self.assertEqual({o for o in options if o not in text}, set(), names)

    def test_every_module_in_darktables_order_is_there(self):
        facts = configparser.ConfigParser()
        facts.read(ROOT / "data/modules.ini")
        ordered = set(";".join(facts["order 4"].values()).split(";"))
        installed = set(re.findall(r"(?m)^\w+", run("metol-cli", "--list-modules").stdout))
        page = (ROOT / "docs/darktable-cli.md").read_text("utf-8")
        needless = re.findall(r"`(\w+)`", re.search(r"It needs none for [^.]*", page)[0])
        self.assertEqual(ordered - installed, set(needless))

    def test_includes_run_as_the_architecture_says(self):
        page = (ROOT / "docs/architecture.md").read_text("utf-8")
        rows = re.findall(r"(?m)^\| `((?:src|data)/[\w/]+)` \|.*\|(.*)\|$", page)
        layers = {Path(folder).name for folder, _ in rows}
        unlisted = set(ROOT.glob("src/**/*.[ch]*")) - {ROOT / "src/gui/main.c"}
        for folder, others in rows:
            own = [Path(folder).name, *(p.name for p in (ROOT / folder).iterdir())]
            forbidden = layers - {*own, *re.findall(r"\w+", others)}
            for source in (p for p in (ROOT / folder).rglob("*") if p.is_file()):
                unlisted.discard(source)
                text = source.read_text("utf-8")
                included = set(re.findall(r'#include "(?:\.\./)*(\w+)/', text))
                self.assertEqual(included & forbidden, set(), source)
                if folder.startswith(("src/cli", "src/gui")):
                    self.assertNotIn("<metol/iop.h>", text, source)
        self.assertEqual({p for p in unlisted if p.suffix in {".c", ".cc", ".h"}}, set())

    def test_modules_and_the_kit_include_only_what_is_installed(self):
        installed = [ROOT / "include", ROOT / "data"]
        kit = [ROOT / "include/metol", ROOT / "src/common/filters"]
        for folder in [*kit, *(p for p in (ROOT / "src/iop").iterdir() if p.is_dir())]:
            allowed = {p.resolve() for top in [folder, *installed] for p in top.rglob("*")}
            for source in folder.rglob("*.[ch]*"):
                for name in re.findall(r'#include "(.*)"', source.read_text("utf-8")):
                    places = {(top / name).resolve() for top in [source.parent, *installed]}
                    self.assertTrue(places & allowed, f"{source}: {name}")

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8")):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")


if __name__ == "__main__":
    unittest.main()
