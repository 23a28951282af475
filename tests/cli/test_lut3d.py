"""lut3d reads tables as grading programs save them, and names a file that it cannot use."""

import itertools
import operator
import statistics
import struct
import unittest
import zlib

from support import ProgramTest, has_opencl, read_pfm

SIZE = 9
LINEAR = ["--set", "lut3d.colorspace=lin_rec2020"]  # as --bare takes a picture to be


def grade(r, g, b):
    """No channel may change places, and no axis be reversed, unnoticed."""
    return 0.1 + 0.9 * r * r, 0.7 * g + 0.3 * b, 0.8 * b + 0.2 * r * g


def colours(red_fastest=True, size=SIZE):
    for node in itertools.product([i / (size - 1) for i in range(size)], repeat=3):
        yield grade(*(node[::-1] if red_fastest else node))


def cube(header="", size=SIZE):
    rows = "".join(f"{r:.6f} {g:.6f} {b:.6f}\n" for r, g, b in colours(size=size))
    return f"LUT_3D_SIZE {size}\n{header}{rows}"


def lustre():
    places = " ".join(str(min(128 * i, 1023)) for i in range(SIZE))
    rows = (" ".join(str(round(4095 * v)) for v in colour) for colour in colours(False))
    return "3DMESH\nMesh 3 12\n" + places + "\n" + "\n".join(rows) + "\n\nLUT8\ngamma 1.0\n"


def hald():
    def chunk(name, data):
        return (
            struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
        )

    pixels = [struct.pack(">3H", *(round(65535 * v) for v in colour)) for colour in colours()]
    rows = b"".join(b"\0" + b"".join(pixels[i : i + 27]) for i in range(0, 729, 27))
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 27, 27, 16, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


class Tables(ProgramTest):
    def graded(self, name, data, *options):
        (self.folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        self.develop("--set", f"lut3d.filepath={name}", *options)
        return read_pfm(self.folder / "developed.pfm")[2]

    def assert_close(self, ours, theirs, limit):
        self.assertLess(max(abs(a - b) for a, b in zip(ours, theirs, strict=True)), limit)

    def test_key_colours_give_the_grade(self):
        truth = self.graded("a.cube", cube(size=33), *LINEAR)
        for size in [6, 8]:  # few are interpolated, and many are diffused
            nodes = list(itertools.product([i / (size - 1) for i in range(size)], repeat=3))
            rows = zip(*(node + grade(*node) for node in nodes), strict=True)
            data = bytes(round(255 * value) for row in rows for value in row)
            words = ",".join(str(word) for (word,) in struct.iter_unpack("<H", data))
            keys = ["--set", f"lut3d.nb_keypoints={len(nodes)}", "--set", f"lut3d.c_clut={words}"]
            self.develop("--set", "lut3d.filepath=absent.gmz", *keys, *LINEAR)
            ours = read_pfm(self.folder / "developed.pfm")[2]
            self.assertLess(statistics.mean(map(abs, map(operator.sub, ours, truth))), 0.01)

    def test_each_interpolation_follows_the_grade(self):
        self.succeeds(self.raw, "plain.pfm")
        plain = [min(value, 1) for value in read_pfm(self.folder / "plain.pfm")[2]]
        truth = [v for i in range(0, len(plain), 3) for v in grade(*plain[i : i + 3])]
        for way in ["tetrahedral", "trilinear", "pyramid"]:
            with self.subTest(way):
                options = ["--set", f"lut3d.interpolation={way}"]
                (self.folder / "a.cube").write_text(cube(size=33))
                table = ["--set", "lut3d.filepath=a.cube", *options]
                self.succeeds("plain.pfm", "b.pfm", "--overwrite", "--bare", *table, *LINEAR)
                self.assert_close(read_pfm(self.folder / "b.pfm")[2], truth, 5e-4)
                if has_opencl():
                    self.assertEqual(
                        self.develop(*table), self.develop(*table, "--device", "opencl")
                    )

    def test_every_form_gives_one_picture(self):
        clean = self.graded("clean.cube", cube())
        forms = {
            "windows.CUBE": b"\xef\xbb\xbf" + cube().replace("\n", "\r\n").encode(),
            "mac.cube": cube().replace("\n", "\r"),
            "tabs.cube": cube().replace(" ", "\t").rstrip(),
            "titled.cube": ('# 1 2 3\nTITLE "Été 1 2"\n\n' + cube()).encode("latin-1"),
            "adobe.cube": cube("DOMAIN_MIN 0.0 0.0 0.0\nDOMAIN_MAX 1.0 1.0 1.0 # all\n"),
            "resolve.cube": cube("LUT_3D_INPUT_RANGE 0.0 1.0\n"),
            "lustre.3dl": lustre(),
            "hald.png": hald(),
        }
        for name, data in forms.items():
            with self.subTest(name):
                self.assert_close(self.graded(name, data), clean, 1e-3)
        self.assertNotEqual(self.graded("wide.cube", cube("DOMAIN_MAX 2 2 2\n")), clean)

    def test_darktables_folder_is_searched(self):
        (self.folder / "config/darktable").mkdir(parents=True)
        (self.folder / "looks").mkdir()
        (self.folder / "looks/a.cube").write_text(cube())
        setting = f"plugins/darkroom/lut3d/def_path={self.folder}/looks"
        (self.folder / "config/darktable/darktablerc").write_text(f"a=b\n{setting}\n")
        direct = self.develop("--set", "lut3d.filepath=looks/a.cube")
        named = ["--set", "lut3d.filepath=a.cube"]
        self.assertEqual(self.develop(*named, "--core", "--conf", setting), direct)
        configured = {"XDG_CONFIG_HOME": str(self.folder / "config")}
        self.assertEqual(self.develop(*named, env=configured), direct)

    def test_damage_is_named(self):
        damaged = {
            "short.cube": ("728 colours", cube().rsplit("\n", 2)[0].encode()),
            "commas.cube": ("line 2", cube().replace(".", ",").encode()),
            "curve.cube": ("one-dimensional", b"LUT_1D_SIZE 2\n0 0 0\n1 1 1\n"),
            "huge.cube": ("2 to 256", b"LUT_3D_SIZE 4000\n"),
            "utf16.cube": ("UTF-8", cube().encode("utf-16")),
            "empty.3dl": ("0 colours", b""),
            "cut.png": ("cut.png", hald()[:200]),
        }
        for name, (cause, data) in damaged.items():
            (self.folder / name).write_bytes(data)
            for words in [name, cause]:
                self.fails(1, words, self.raw, "a.jpg", "--set", f"lut3d.filepath={name}")
        self.fails(1, "absent.cube", self.raw, "a.jpg", "--set", "lut3d.filepath=absent.cube")


if __name__ == "__main__":
    unittest.main()
