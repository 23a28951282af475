"""--memory is a promise about the peak, and changes no bit. Running out of memory is an error."""

import os
import re
import resource
import subprocess
import sys
import unittest
from pathlib import Path

from PIL import Image
from support import BIN, ProgramTest, has_format, run

EDIT = ["--enable=denoiseprofile", "--set=ashift.rotation=5", "--enable=sharpen", "--enable=bilat"]
# A child inherits the peak of its parent, so a small process stands between.
METER = "import os, sys; print(os.wait4(os.spawnv(1, sys.argv[1], sys.argv[1:]), 0)[2][2])"


class Memory(ProgramTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        run("metol-sample", "--width", 1500, cls.raw, check=True)

    def measure(self, *arguments, stream=os.devnull):
        """What it says, and its peak in MB."""
        command = [BIN / "metol-cli", *arguments, "--overwrite", "--threads=2"]
        with open(stream, "rb") as source:
            result = subprocess.run(
                [sys.executable, "-S", "-c", METER, *command],
                cwd=self.folder,
                stdin=source,
                capture_output=True,
                text=True,
            )
        return result.stderr, int(result.stdout) / 1024

    def check_figure(self, *arguments, **options):
        """A run that is refused keeps its budget too, and the figure that it asks for is enough."""
        refusal, peak = self.measure(*arguments, "--memory=56", **options)
        self.assertLessEqual(peak, 56)
        needed = int(re.search(r"needs (\d+) MB", refusal)[1])
        said, peak = self.measure(*arguments, f"--memory={needed}", **options)
        self.assertEqual(said, "")
        self.assertLessEqual(peak, needed)
        return needed

    def test_every_plan_gives_the_same_bytes_within_its_budget(self):
        export = [self.raw, "out.tif", *EDIT, "--device=cpu"]
        log, _ = self.measure(*export, "-d", "pipe")
        self.assertIn("run denoiseprofile in place", log)
        self.assertIn("hold the input of bilat", log)  # which uses up the first held picture
        expected = (self.folder / "out.tif").read_bytes()
        least = self.check_figure(*export)
        self.assertTrue((self.folder / "out.tif").read_bytes() == expected)
        self.fails(1, f"{least} MB", *export, "--threads=2", "--memory", least - 1)
        said, peak = self.measure(*export, f"--memory={least + 40}")
        self.assertEqual(said, "")
        self.assertLessEqual(peak, least + 40)
        self.assertTrue((self.folder / "out.tif").read_bytes() == expected)

    def test_a_photo_lasts_for_all_that_need_it(self):
        """An export that holds a picture frees the mosaic, but only as its last user."""
        self.succeeds(self.raw, "alone.png", *EDIT)
        self.succeeds(self.raw, "saved.png", *EDIT, "--write-sidecar=saved.xmp")
        self.succeeds(self.raw, "in.png", "--size=3000", "--size=4000", *EDIT)
        names = ["alone", "saved", "in-3000", "in-4000"]
        pictures = {Image.open(self.folder / f"{name}.png").tobytes() for name in names}
        self.assertEqual(len(pictures), 1)

    def test_decoding_keeps_the_budget(self):
        picture = Image.new("RGB", (4000, 3000), "teal")
        picture.save(self.folder / "scans.jpg", progressive=True, subsampling=0)
        picture.save(self.folder / "strip.tif", compression="tiff_lzw", strip_size=1 << 30)
        picture.convert("RGBA").save(self.folder / "alpha.png", compress_level=1)
        stream = self.folder / "floats.pfm"
        stream.write_bytes(b"Pf\n4000 3000\n-1\n" + bytes(4000 * 3000 * 4))
        corner = ["--bare", "--set=crop.cw=0.02", "--set=crop.ch=0.02"]
        for name in ["scans.jpg", "strip.tif", "alpha.png", "-"]:
            with self.subTest(name):
                self.check_figure(name, "out.tif", *corner, stream=stream)

    def test_a_figure_covers_what_analyses_take(self):
        cases = Path(__file__).parents[1] / "integration"
        for edit in [
            ["--set=shadhi.radius=300"],
            ["--set=highlights.mode=segments", "--width=700"],
            ["--sidecar", cases / "0308-retouch/edit.xmp"],
        ]:
            with self.subTest(edit[0]):
                self.check_figure(self.raw, "out.tif", *edit)

    def test_running_out_is_one_line_and_status_1(self):
        failures = 0
        for name, edit in [("a.jpg", EDIT), ("a.jxl", [])][: 1 + has_format(".jxl")]:
            for limit in range(64 << 20, 1 << 30, 12 << 20):
                result = self.cli(
                    *[self.raw, name, *edit, "--threads=3", "--device=cpu"],
                    preexec_fn=lambda n=limit: resource.setrlimit(resource.RLIMIT_AS, (n, n)),
                )
                if result.returncode == 0:
                    (self.folder / name).unlink()
                    break
                if "loading shared libraries" not in result.stderr:
                    failures += 1
                    self.assertEqual(result.returncode, 1, result.stderr)
                    self.assertRegex(result.stderr, r"\Ametol-cli: .*\n\Z")
                    self.assertEqual(list(self.folder.iterdir()), [])
        self.assertGreater(failures, 3)

    def test_a_batch_fits_a_limit_on_addresses(self):
        """A heap for each of the threads would pass it."""
        run("metol-sample", "--width", 198, self.folder / "0.dng", check=True)
        names = [f"{number}.dng" for number in range(24)]
        for name in names[1:]:
            (self.folder / name).symlink_to("0.dng")

        def limit():
            resource.setrlimit(resource.RLIMIT_AS, (400 << 20, 400 << 20))

        self.succeeds(*names, "out/", *EDIT, "--threads=12", "--device=cpu", preexec_fn=limit)
        self.assertEqual(len(list((self.folder / "out").iterdir())), len(names))


if __name__ == "__main__":
    unittest.main()
