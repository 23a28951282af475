"""--memory is a promise about the peak, and changes no bit."""

import os
import re
import subprocess
import unittest

from support import BIN, ProgramTest, run

EDIT = ["--enable=denoiseprofile", "--set=ashift.rotation=5", "--enable=sharpen", "--enable=bilat"]
EDIT += ["--device=cpu"]
IS_SANITIZED = b"__asan_init" in (BIN / "metol-cli").read_bytes()


class Memory(ProgramTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        run("metol-sample", "--width", 600 if IS_SANITIZED else 1500, cls.raw, check=True)

    def export(self, *options):
        """The file's bytes, the peak in MB, and the log."""
        out, log = self.folder / "out.tif", self.folder / "log"
        command = [BIN / "metol-cli", self.raw, out, "--overwrite", "--threads=2", *EDIT, *options]
        with log.open("w") as stream:
            process = subprocess.Popen([*command, "-d", "pipe"], stdout=stream, stderr=stream)
            _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        self.assertEqual(process.returncode, 0, log.read_text())
        return out.read_bytes(), usage.ru_maxrss / 1024, log.read_text()

    def test_every_plan_gives_the_same_bytes_within_its_budget(self):
        expected, _, log = self.export()
        self.assertIn("denoiseprofile: works in place", log)
        self.assertIn("bilat: its input is held", log)  # which uses up the first held picture
        refusal = self.cli(self.raw, "out.tif", "--threads=2", *EDIT, "--memory=1")
        least = int(re.search(r"needs (\d+) MB", refusal.stderr)[1])
        self.fails(1, f"{least} MB", self.raw, "a.tif", "--threads=2", *EDIT, "--memory", least - 1)
        for budget in least, least + 40:
            with self.subTest(budget):
                picture, peak, _ = self.export(f"--memory={budget}")
                self.assertTrue(picture == expected)
                self.assertTrue(IS_SANITIZED or peak <= budget, peak)


if __name__ == "__main__":
    unittest.main()
