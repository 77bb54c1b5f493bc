import os
import sys

import pytest

from mlcore.io.sources import list_sources
from tests.pictures import write_files


def names(folder):
    return [source.name.as_posix() for source in list_sources(folder)]


def test_a_linked_folder_is_followed_but_not_round_a_loop(tmp_path):
    write_files(tmp_path, {"photos/a.jpg": b"", "photos/.cache/x.jpg": b"", "elsewhere/b.jpg": b""})
    (tmp_path / "photos/more").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "elsewhere/back").symlink_to(tmp_path / "photos")
    assert names(tmp_path / "photos") == ["a.jpg", "more/b.jpg"]


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS takes only UTF-8 names")
def test_a_name_in_gbk_is_read(tmp_path):
    write_files(tmp_path, {"街道/" + os.fsdecode("招牌.jpg".encode("gbk")): b""})
    assert names(tmp_path) == ["街道/招牌.jpg"]
