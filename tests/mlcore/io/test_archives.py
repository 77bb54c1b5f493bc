import io
import tarfile
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from mlcore.io import archives
from mlcore.io.sources import list_sources
from mlcore.messages import InputError
from tests.pictures import photo, write_files


def zipped(files, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def tarred(files, packing="gz", special=(), encoding="utf-8"):
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode=f"w:{packing}", format=tarfile.GNU_FORMAT, encoding=encoding) as tar:
        for kind in special:
            entry = tarfile.TarInfo("special.jpg")
            entry.type, entry.linkname = kind, "a.jpg"
            tar.addfile(entry)
        for name, data in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            tar.addfile(entry, io.BytesIO(data))
    return file.getvalue()


@pytest.fixture
def unpack(tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))

    def contents(files):
        with archives.open_archives(list_sources(write_files(tmp_path / "in", files))) as (sources, problems):
            with ThreadPoolExecutor(4) as threads:
                found = list(threads.map(lambda source: source.read(2**20), sources))
            return dict(zip((source.name.as_posix() for source in sources), found, strict=True)), problems

    yield contents
    assert {path.name for path in tmp_path.iterdir()} == {"in", "scratch"}
    assert not list(scratch.iterdir())


@pytest.mark.parametrize("suffix", ["ZIP", "tar", "tar.gz", "tgz", "tar.bz2", "tar.xz"])
def test_an_archive_gives_way_to_its_members_without_the_litter(unpack, suffix):
    kept = {"a/1.jpg": b"a", "b/1.jpg": b"b", "招牌 é%20#1.JPG": b"c"}
    files = kept | {"__MACOSX/a/._1.jpg": b"", "a/Thumbs.db": b""}
    packing = {"tar": "", "tgz": "gz"}.get(suffix, suffix.removeprefix("tar."))
    data = zipped(files) if suffix == "ZIP" else tarred(files, packing)
    expected = {f"day/v1.2/{name}": data for name, data in kept.items()} | {"x.jpg": b"x"}
    assert unpack({f"day/v1.2.{suffix}": data, "x.jpg": b"x"}) == (expected, [])


def test_names_in_gbk_are_read_also_where_one_is_valid_utf8(unpack):
    names = {"图.jpg": "11.jpg", "招牌/俓.jpg": "2222/22.jpg"}
    data = zipped(dict.fromkeys(names.values(), b""))
    for name, placeholder in names.items():
        data = data.replace(placeholder.encode(), name.encode("gbk"))
    found, _problems = unpack({"a.zip": data, "b.tar": tarred(dict.fromkeys(names, b""), "", encoding="gbk")})
    assert list(found) == [f"{folder}/{name}" for folder in "ab" for name in names]


def test_no_name_leads_out_and_links_and_devices_are_passed_over(unpack):
    files = {"../../up.jpg": b"1", "/root.jpg": b"2", "w\\..\\in.jpg": b"3"}
    link = zipfile.ZipInfo("link.jpg")
    link.external_attr = 0o120777 << 16
    special = (tarfile.SYMTYPE, tarfile.LNKTYPE, tarfile.CHRTYPE, tarfile.FIFOTYPE)
    found, _problems = unpack(
        {"a.zip": zipped(files | {link: b"up.jpg"}), "b.tgz": tarred(files, "gz", special)}
    )
    assert list(found) == [
        f"{folder}/{name}" for folder in "ab" for name in ("up.jpg", "root.jpg", "w/in.jpg")
    ]


def test_inner_locked_and_damaged_archives_are_listed_and_the_rest_is_read(unpack):
    locked = bytearray(zipped({"1.jpg": b"1"}))
    locked[locked.index(b"PK\1\2") + 8] |= 1
    found, problems = unpack(
        {
            "a.zip": zipped({"inner.zip": zipped({}), "1.jpg": b"1"}),
            "b.zip": bytes(locked),
            "c.zip": zipped({"1.jpg": b"1"})[:-30],
            "d.tar": tarred({"1.jpg": b"1", "2.jpg": photo()}, "")[:1700],
            "e.tgz": b"not an archive",
        }
    )
    assert list(found) == ["a/1.jpg", "d/1.jpg"]
    assert [problem.split(":")[0] for problem in problems] == [
        "a/inner.zip",
        "b.zip",
        "c.zip",
        "d.tar",
        "e.tgz",
    ]
    assert "password" in problems[1]
    assert not any("\n" in problem for problem in problems)


def test_a_damaged_member_is_refused_when_it_is_read(unpack):
    with pytest.raises(InputError, match="CRC"):
        unpack({"a.zip": zipped({"1.jpg": b"sound"}, zipfile.ZIP_STORED).replace(b"sound", b"wound")})


@pytest.mark.parametrize(("name", "pack"), [("a.zip", zipped), ("a.tgz", tarred)])
@pytest.mark.parametrize("limit", ["MAX_MEMBERS", "MAX_BYTES", "ANY_RATIO_BYTES"])
def test_an_archive_past_a_limit_is_refused(unpack, monkeypatch, name, pack, limit):
    files = {name: pack({"1.bmp": bytes(10**6), "2.bmp": b""})}
    assert len(unpack(files)[0]) == 2
    monkeypatch.setattr(archives, limit, 1)
    with pytest.raises(InputError, match=f"{name} is past the limits"):
        unpack(files)
