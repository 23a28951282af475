"""The editor never loses work, its user's or another program's, and says what a picture lacks."""

import os
import shutil
import unittest

from driver import until
from editor_case import EditorCase, difference

# Root may write anywhere, unless it gives that right up.
AS_A_USER = ("setpriv", "--bounding-set=-dac_override") if os.getuid() == 0 else ()


class Sidecars(EditorCase):
    def set_exposure(self, editor, ev):
        if not editor.find("exposure.exposure"):
            editor.click("exposure:0")
        self.type_value(editor, "exposure.exposure", ev)

    def test_a_change_is_saved_when_the_editor_is_told_to_end(self):
        editor = self.start()
        self.set_exposure(editor, 2)
        editor.process.terminate()
        self.assertEqual(editor.process.wait(), 0)
        self.assertEqual(self.module("exposure")["params"]["exposure"], 2)

    def test_another_programs_change_is_loaded_and_can_be_undone(self):
        editor = self.start()
        self.set_exposure(editor, 2)
        self.saved("exposure", "exposure", 2)
        self.write_sidecar("--set", "exposure.exposure=-1")
        editor.widget("exposure.exposure", "exposure -1.00 EV")
        editor.keys("ctrl+z")
        self.saved("exposure", "exposure", 2)

    def test_unsaved_changes_do_not_overwrite_another_programs(self):
        self.write_sidecar("--set", "exposure.exposure=-1")
        theirs = self.sidecar.rename(self.home / "theirs.xmp")
        self.folder.chmod(0o555)
        editor = self.start(launcher=AS_A_USER)
        self.assertIn("read-only", editor.widget("banner.sidecar").text)
        self.set_exposure(editor, 2)
        editor.keys("ctrl+q")
        editor.click("Stay")
        self.folder.chmod(0o755)
        shutil.copy(theirs, self.sidecar)
        editor.widget("take-theirs")
        self.set_exposure(editor, 3)
        editor.keys("ctrl+q")
        editor.click("Stay")
        self.assertEqual(self.sidecar.read_bytes(), theirs.read_bytes())
        editor.click("keep-mine")
        self.saved("exposure", "exposure", 3)
        self.assertEqual(self.sidecar.read_text().count('operation="exposure"'), 3)

    def test_a_damaged_sidecar_is_kept(self):
        self.sidecar.write_text("<x:xmpmeta")
        editor = self.start()
        self.set_exposure(editor, 2)
        editor.click("keep-mine")
        until((self.folder / "a.dng.xmp.damaged").exists)
        self.assertEqual((self.folder / "a.dng.xmp.damaged").read_text(), "<x:xmpmeta")
        self.saved("exposure", "exposure", 2)

    def test_a_missing_module_is_shown_and_kept(self):
        self.write_sidecar("--enable", "vignette")
        self.sidecar.write_text(self.sidecar.read_text().replace('"vignette"', '"future"'))
        editor = self.start()
        self.assertIn("future", editor.widget("banner.incomplete").text)
        editor.click("active")
        editor.widget("future:0", "future (missing)")
        self.set_exposure(editor, 2)
        self.saved("exposure", "exposure", 2)
        self.assertTrue(self.module("future")["enabled"])
        editor.keys("ctrl+e")
        editor.click("export.confirm")
        self.assertIn("future", editor.widget("banner.failure").text)

    def test_the_history_reaches_back_into_the_sidecar(self):
        plain = self.develop()
        self.write_sidecar("--enable", "vignette")
        editor = self.start()
        self.assertGreater(difference(self.actual_pixels(editor), plain), 10)
        history = editor.widget("history").box
        editor.click((history.x + 60, history.y + 54))
        self.assertLessEqual(difference(self.actual_pixels(editor), plain), 1)
        until(lambda: not self.module("vignette")["enabled"])

    def test_unsaved_changes_merge_with_another_programs(self):
        self.write_sidecar("--enable", "vignette")
        theirs = self.sidecar.read_bytes()
        self.sidecar.unlink()
        self.write_sidecar()
        self.sidecar.chmod(0o444)
        editor = self.start()
        self.set_exposure(editor, 2)
        self.assertIn("read-only", editor.widget("banner.sidecar").text)
        (self.home / "theirs.xmp").write_bytes(theirs)
        (self.home / "theirs.xmp").rename(self.sidecar)
        self.saved("exposure", "exposure", 2)
        self.assertTrue(self.module("vignette")["enabled"])

    def test_what_darktable_wrote_over_is_restored(self):
        self.write_sidecar("--enable", "vignette")
        darktables = self.sidecar.read_text().replace('metol:is_change="1"', "")
        editor = self.start()
        self.set_exposure(editor, 2)
        editor.keys("Escape", "4")
        self.assertEqual(editor.quit(), 0, editor.output())

        self.sidecar.write_text(darktables)
        editor = self.start()
        self.assertIn("changes and stars", editor.widget("banner.loss").text)
        editor.click("restore")
        self.saved("exposure", "exposure", 2)
        self.assertIn('Rating="4"', self.sidecar.read_text())
        self.assertIsNone(editor.find("banner.loss"))

        self.sidecar.unlink()
        editor.click("restore")
        self.saved("exposure", "exposure", 2)
        self.sidecar.write_text(darktables)
        editor.click("accept-loss")
        editor.quit()
        self.assertIsNone(self.start().find("banner.loss"))
        self.assertEqual(self.sidecar.read_text(), darktables)


if __name__ == "__main__":
    unittest.main()
