"""Many photos in one run: folders, names, failures, resuming, shards and streams."""

import contextlib
import json
import os
import pty
import random
import re
import shutil
import signal
import subprocess
import unittest

from support import BIN, ProgramTest, describing, run


class Batch(ProgramTest):
    def add(self, *names):
        for name in names:
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(self.raw, self.folder / name)

    def files(self, folder):
        root = self.folder / folder
        found = [path for path in root.rglob("*") if path.is_file() and path.suffix != ".mark"]
        return sorted(str(path.relative_to(root)) for path in found)

    def lines(self, *arguments, **options):
        result = self.cli(*arguments, "--json", **options)
        return [json.loads(line) for line in result.stdout.splitlines()]


class Folders(Batch):
    def test_a_tree_is_mirrored(self):
        self.add("in/a.dng", "in/B.DNG", "in/.hidden.dng", "in/notes.txt", "in/trip/a.dng")
        (self.folder / "in/trip/loop").symlink_to("..")
        self.succeeds("in", "flat/")
        self.assertEqual(self.files("flat"), ["B.jpg", "a.jpg"])
        self.succeeds("in", "tree/", "-r", "--out-ext", "png")
        self.assertEqual(self.files("tree"), ["B.png", "a.png", "trip/a.png"])

    def test_each_photo_gets_its_own_sidecar_and_the_bytes_of_a_single_export(self):
        self.add("a.dng", "b.dng")
        self.succeeds("b.dng", "--set", "exposure.exposure=2", "--write-sidecar", "b.dng.xmp")
        self.succeeds("a.dng", "b.dng", "out/")
        self.succeeds("a.dng", "b.dng", "all/", "--sidecar", "b.dng.xmp")
        self.succeeds("a.dng", "a.jpg")
        self.succeeds("b.dng", "b.jpg")
        a, b = ((self.folder / name).read_bytes() for name in ["a.jpg", "b.jpg"])
        self.assertNotEqual(a, b)
        for name, expected in [("out/a.jpg", a), ("out/b.jpg", b), ("all/a.jpg", b)]:
            self.assertTrue((self.folder / name).read_bytes() == expected, name)

    def test_photos_side_by_side_give_what_they_give_one_by_one(self):
        self.add(*(f"in/{name}.dng" for name in "bcdefgh"))
        run("metol-sample", "--width", 2100, self.folder / "in/a.dng", check=True)  # two cores
        (self.folder / "in/d.dng").write_text("no photo")
        reports, pictures = [], []
        for options in [["--threads", 1], ["--threads", 5], ["--threads", 5, "--memory", 900]]:
            lines = self.lines("in", "out/", "--size", 64, "--size", 32, "--overwrite", *options)
            reports.append([{**line, "seconds": 0} for line in lines])
            pictures.append([(self.folder / "out" / f).read_bytes() for f in self.files("out")])
        self.assertEqual(len(pictures[0]), 14)
        self.assertEqual(reports, reports[:1] * 3)
        self.assertTrue(pictures == pictures[:1] * 3)

    def test_photos_of_one_name_keep_apart(self):
        self.add("in/a.dng", "in/a.nef", "in/a_01.dng")
        for options in [[], ["--overwrite"], ["--skip-existing"]]:
            self.succeeds("in", "out/", *options)
            self.assertEqual(self.files("out"), ["a.jpg", "a_01.jpg", "a_01_01.jpg"])

    def test_outputs_do_not_become_inputs(self):
        for output in ["in/out/", "$(FILE_FOLDER)/out/$(FILE_NAME).jpg", "$(FILE_FOLDER)/"]:
            with self.subTest(output):
                shutil.rmtree(self.folder / "in", ignore_errors=True)
                self.add("in/a.dng", "in/trip/b.nef")
                for _ in range(2):
                    self.succeeds("in", output, "-r", "--skip-existing")
                    self.assertEqual(len(self.files("in")), 4)

    def test_no_input_is_overwritten(self):
        self.add("in/a.dng")
        self.succeeds(self.raw, "in/a.jpg", "--width", 20)
        cameras = (self.folder / "in/a.jpg").read_bytes()
        self.assertEqual(self.lines("in", "in", "--overwrite")[0]["status"], "failed")
        self.assertEqual((self.folder / "in/a.jpg").read_bytes(), cameras)

    def test_wrong_usage(self):
        self.add("in/a.dng", "in/b.dng", "only/deeper/c.dng")
        self.fails(1, "--recursive", "only", "out/")
        self.fails(2, "gain", "in", "out/", "--set", "exposure.gain=1")
        self.fails(2, "--sidecar", "in/a.dng", "in/b.dng", "in/b.dng.xmp", "out/")
        self.fails(2, "folder", "in/a.dng", "in/b.dng", self.raw, "out.jpg")
        self.fails(2, "one photo", "in", "-")
        for shard in ["0/2", "3/2", "2", "1/0"]:
            self.fails(2, "K/N", "in", "out/", "--shard", shard)


class Resuming(Batch):
    def shoot(self, *names):
        """Each photo is the sample with a tail of its own, and its sidecar has that as a title."""
        for name in names:
            self.add(name)
            with (self.folder / name).open("ab") as photo:
                photo.write(name.encode())
            (self.folder / f"{name}.xmp").write_text(describing(f"<dc:title>[{name}]</dc:title>"))

    def resume(self, *arguments):
        """The photos that it exports."""
        lines = self.lines(*arguments, "--skip-existing", "--width", 8)
        self.assertNotIn("failed", str(lines))
        return [line["input"] for line in lines if line["status"] == "written"]

    def exported(self, folder):
        """The titles of all outputs."""
        outputs = [p.read_bytes() for p in (self.folder / folder).rglob("*.jpg")]
        return sorted(re.search(rb">\[(.*?)\]<", data)[1].decode() for data in outputs)

    def test_any_order_of_arrival_exports_each_photo_once(self):
        rng = random.Random(1)
        names = [f"in/{d}{n}" for d in ["", "b/"] for n in ["a.dng", "a.nef", "a_01.dng", "c.dng"]]
        for output in ["out/", "out/$(FILE_NAME)", "out/$(SEQUENCE)", "out/$(ID)/x", "out/x.jpg"]:
            with self.subTest(output):
                for folder in ["in", "out"]:
                    shutil.rmtree(self.folder / folder, ignore_errors=True)
                    (self.folder / folder).mkdir()
                rng.shuffle(names)
                for new in [names[:1], names[1:4], names[4:5], names[5:], []]:
                    self.shoot(*new)
                    shards = [self.resume("in", output, "-r", f"--shard={k}/2") for k in [2, 1]]
                    self.assertEqual(sorted(shards[0] + shards[1]), sorted(new))
                self.assertEqual(self.exported("out"), sorted(names))

    def test_another_card_has_other_photos_and_a_moved_one_has_not(self):
        self.shoot("card/a.dng", "next/a.dng")
        self.succeeds("card/a.dng", "out/", "--width", 8)
        self.assertEqual(self.resume("next", "out/"), ["next/a.dng"])
        (self.folder / "card").rename(self.folder / "archive")
        (self.folder / "next").rename(self.folder / "card")
        self.assertEqual(self.resume("card", "archive", "out/"), [])
        self.assertEqual(self.resume("card", "out/$(FILE_NAME)-small"), ["card/a.dng"])
        (self.folder / "out/a.jpg").unlink()
        self.assertEqual(self.resume("card", "archive", "out/"), ["archive/a.dng"])

    def test_outputs_without_marks_are_told_by_their_time(self):
        for name, day in [("in/a.nef", 1), ("in/a.dng", 2)]:
            self.add(name)
            sidecar = describing("", f'exif:DateTimeOriginal="2020:01:0{day} 10:00:00"')
            (self.folder / f"{name}.xmp").write_text(sidecar)
            self.assertEqual(self.resume("in", "out/"), [name])
            for path in (self.folder / "out").glob("*.jpg"):
                data = path.read_bytes()
                path.unlink()
                path.write_bytes(data)
            shutil.rmtree(self.folder / "out/.metol-sources", ignore_errors=True)
        self.assertEqual(self.resume("in", "out/"), [])

    def test_a_picture_beside_its_raw_is_not_its_output(self):
        self.shoot("in/a.dng")
        self.succeeds(self.raw, "camera.jpg", "--omit", "all")
        (self.folder / "in/a.jpg").write_bytes((self.folder / "camera.jpg").read_bytes())
        for output in ["in/", "in/$(FILE_NAME)-web"]:
            self.assertEqual(self.resume("in", output)[:2], ["in/a.dng", "in/a.jpg"])
            self.assertEqual(self.resume("in", output), [])


class Running(Batch):
    def test_no_picture_is_passed_over_in_silence(self):
        self.add("in/a.dng")
        self.succeeds(self.raw, "in/b.jpg")
        (self.folder / "in/b.jpg").rename(self.folder / "in/b.jfif")
        for name in ["a.GIF", "c.jp2", "d.gpr", "notes.txt"]:
            (self.folder / "in" / name).write_text("something else")
        result = self.cli("in", "out/$(ID)-$(FILE_NAME)")
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, r"a.GIF.*\n.*c.jp2.*\n.*d.gpr.*\n.*3 of 5 photos failed")
        self.assertEqual(self.files("out"), ["1-a.jpg", "2-b.jpg"])

    def test_a_failed_write_to_standard_output_names_its_cause(self):
        edit = [f"--enable=exposure:{number}" for number in range(40)]  # longer than a buffer
        for arguments in [
            [self.raw, "a.jpg", "--json"],
            [self.raw, "--print-edit"],
            [self.raw, "--print-edit", *edit],
            [self.raw, "-"],
            ["--list-modules"],
            ["--describe", "retouch"],
        ]:
            with self.subTest(arguments[:3]), open("/dev/full", "wb") as full:
                command = [BIN / "metol-cli", *arguments]
                options = {"stdout": full, "stderr": subprocess.PIPE, "text": True}
                result = subprocess.run(command, cwd=self.folder, **options)
                self.assertEqual(result.returncode, 1)
                self.assertRegex(result.stderr, r"^metol-cli: .*No space left on device\n$")

    def test_a_bad_file_is_reported_and_the_rest_go_on(self):
        self.add("in/a.dng", "in/b.dng", "in/c.dng", "in/d\n\udcff.dng")
        (self.folder / "in/a.dng").write_text("no photo")
        (self.folder / "in/c.dng.xmp").write_text("<")
        result = self.cli("in", "out/", "--json", "--threads", 5)
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, r"^.*in/a.dng.*\n.*in/c.dng.*\n.*2 of 4 photos failed\n$")
        lines = [json.loads(line) for line in result.stdout.splitlines()]
        self.assertEqual([line["status"] for line in lines], ["failed", "written"] * 2)
        self.assertIn("a.dng", lines[0]["error"])
        expected = {"index": 2, "total": 4, "output": "out/b.jpg", "width": 198, "height": 132}
        self.assertEqual({key: lines[1][key] for key in expected}, expected)
        self.assertEqual(self.files("out"), ["b.jpg", "d\n\udcff.jpg"])

    def test_shards_share_the_work_and_agree_on_names(self):
        self.add(*(f"in/{i}.dng" for i in range(7)))
        name = "out/$(SEQUENCE[1])-$(FILE_NAME).jpg"
        counts = [len(self.lines("in", name, "--shard", f"{k}/3")) for k in [3, 1, 2]]
        self.assertEqual(counts, [2, 3, 2])
        self.assertEqual(self.files("out"), [f"{i + 1}-{i}.jpg" for i in range(7)])
        self.succeeds("in", name, "--shard", "9/9")

    def test_an_interrupted_run_leaves_whole_pictures_and_resumes(self):
        self.add(*(f"in/{i}.dng" for i in range(6)))
        size = ["--width", "1500", "--upscale", "true"]
        self.succeeds(self.raw, "whole.jpg", *size)
        whole = (self.folder / "whole.jpg").read_bytes()
        for number in [signal.SIGTERM, signal.SIGKILL]:
            shutil.rmtree(self.folder / "out", ignore_errors=True)
            command = [BIN / "metol-cli", "in", "out/", "--json", *size]
            with subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE) as process:
                process.stdout.readline()
                process.send_signal(number)
                self.assertEqual(process.wait(), -number)
            left = self.files("out")
            self.assertTrue(all((self.folder / "out" / n).read_bytes() == whole for n in left))
        statuses = [line["status"] for line in self.lines("in", "out/", "--skip-existing", *size)]
        self.assertEqual(
            statuses, ["skipped" if f"{i}.jpg" in left else "written" for i in range(6)]
        )

    def test_a_terminal_gets_a_bar_and_loses_it_again(self):
        self.add("a.dng")
        screen, terminal = pty.openpty()
        command = [BIN / "metol-cli", "-", "a.jpg"]
        environment = {**os.environ, "TERM": "xterm"}
        with subprocess.Popen(
            command, cwd=self.folder, stdin=subprocess.PIPE, stderr=terminal, env=environment
        ) as process:
            os.close(terminal)
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.stdin.write(self.raw.read_bytes() + bytes(1 << 17))
                process.wait(0.3)  # a quick run shows none
        shown = b""
        with contextlib.suppress(OSError), open(screen, "rb", buffering=0) as text:
            while more := text.read(4096):
                shown += more
        self.assertRegex(shown, rb"\[[#.]{30}\] 1/1, \d:\d\d:\d\d left\r\x1b\[K$")

    def test_streams(self):
        self.succeeds(self.raw, "a.tif")
        for source, name in [(self.raw, "a.tif"), (self.folder / "a.tif", "b.tif")]:
            self.succeeds(source, name, "--overwrite")
            command = [BIN / "metol-cli", "-", "-", "--out-ext", "tif"]
            piped = subprocess.check_output(command, input=source.read_bytes())
            self.assertTrue(piped == (self.folder / name).read_bytes())
        self.fails(1, "standard input", "-", "c.jpg", input="no photo")
        self.fails(1, "standard input", "-", "c.jpg", input="")
        self.fails(2, "JSON", self.raw, "-", "--json")


class Names(Batch):
    def name(self, pattern, title=None, photo="roll/Photo 1.dng"):
        self.add(photo)
        properties = f"<dc:title>{title}</dc:title>" if title else ""
        (self.folder / f"{photo}.xmp").write_text(describing(properties, 'xmp:Rating="4"'))
        return self.lines(photo, pattern, "--width", 8, "--overwrite")[0]["output"]

    def test_variables(self):
        for pattern, expected in [
            ("$(FILE_FOLDER)/web/$(FILE.NAME).png", "roll/web/Photo 1.png"),
            ("$(ROLL_NAME)_$(FILE_EXTENSION)_$(STARS)_$(WIDTH.MAX)", "roll_dng_4_8.jpg"),
            ("$(SEQUENCE) $(SEQUENCE2) $(SEQUENCE[3,40]).jpg", "0001 01 040.jpg"),
            ("$(TITLE^)/", "Été à Nice/Photo 1.jpg"),
            ("$(TITLE^^) $(TITLE:-4) $(TITLE:0:3) $(TITLE:1:-7).jpg", "ÉTÉ À NICE Nice été té.jpg"),
            ("$(RIGHTS-$(FILE_NAME,,))$(RIGHTS+no)$(TITLE+yes).jpg", "photo 1yes.jpg"),
            ("$(TITLE// /-)$(TITLE#été)$(TITLE% Nice).jpg", "été-à-Nice à Niceété à.jpg"),
        ]:
            with self.subTest(pattern):
                self.assertEqual(self.name(pattern, "été à Nice"), expected)
        self.fails(2, "$(COLOUR)", self.raw, "$(COLOUR).jpg")
        self.fails(2, "')'", self.raw, "$(FILE_NAME")

    def test_text_stays_in_its_folder(self):
        for pattern, title, expected in [
            ("out/$(TITLE).jpg", "../../x", "out/.._.._x.jpg"),
            ("out/$(TITLE)/a.jpg", "..", "out/.._/a.jpg"),
            ("out/$(TITLE:1)/a.jpg", "x..", "out/.._/a.jpg"),
            ("out/$(TITLE).$(RIGHTS).$(CREATOR)/a.jpg", None, "out/.._/a.jpg"),
            ("$(TITLE)/a.jpg", None, "_/a.jpg"),
            ("out/$(TITLE).jpg", "$(HOME)", "out/$(HOME).jpg"),
        ]:
            with self.subTest(pattern, title=title):
                self.assertEqual(self.name(pattern, title), expected)
        self.assertEqual(self.name("out/$(FILE_NAME)/a.jpg", photo="...dng"), "out/.._/a.jpg")


if __name__ == "__main__":
    unittest.main()
