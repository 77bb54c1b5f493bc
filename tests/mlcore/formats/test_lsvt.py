import io
import json
from pathlib import PurePath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlcore.formats import detect_format, label_set, lsvt
from mlcore.formats.disk_collections import ValueStore
from mlcore.formats.file_labels import ReadOptions
from mlcore.formats.folder_stats import FolderStats
from mlcore.formats.photo_names import NameIndex, keys_for
from mlcore.io.sources import Source
from mlcore.messages import InputError
from mlcore.regions import Keyword, Region, as_points
from tests.pictures import as_json, box, lsvt_line, write_files

CLEAN = {"招牌": [lsvt_line("欢迎光临 𠮷"), lsvt_line("###", illegible=True)], "blank": []}
TEXT = json.dumps(CLEAN, ensure_ascii=False, indent=1)

points = st.lists(st.tuples(*[st.floats(-1e4, 1e4)] * 2), min_size=3, max_size=14).map(as_points)
regions = st.builds(Region, points, st.text().filter(lambda text: text != "###"), st.booleans())
keywords = st.builds(Keyword, st.text().filter(str.strip), st.none() | points)
anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.just(10**400) | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=2), inner, max_size=2),
    max_leaves=8,
)


def read(data, name="labels.json"):
    source = Source(PurePath(name), len(data), lambda: io.BytesIO(data))
    return detect_format.parse_file(source, ReadOptions(as_is=True), ValueStore(), FolderStats()).labels


def contents(labels):
    return labels.full, labels.weak, labels.problems


def written(labels):
    file = io.BytesIO()
    with lsvt.writer(file) as add:
        for key, entries in labels.items():
            add(key, entries)
    return file.getvalue()


@given(st.dictionaries(st.text(), st.lists(regions, max_size=2), max_size=2))
def test_full_labels_round_trip(labels):
    assert contents(read(written(labels))) == (labels, {}, [])


@given(st.dictionaries(st.text(), st.lists(keywords, max_size=2), max_size=2))
def test_weak_labels_round_trip(labels):
    assert contents(read(written(labels), "keywords.json")) == ({}, labels, [])


@given(st.sampled_from(["points", "transcription", "illegibility", "score"]), anything)
def test_any_value_in_a_line_is_read_or_listed_and_its_neighbour_kept(field, value):
    labels = read(json.dumps({"a": [lsvt_line() | {field: value}, lsvt_line("好")]}).encode())
    assert len(labels.full["a"]) + len(labels.problems) == 2
    assert labels.full["a"][-1].text == "好"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_other_encodings_and_line_ends_read_as_a_clean_file(encoding):
    assert contents(read(f"\n{TEXT}\n\n".replace("\n", "\r\n").encode(encoding))) == contents(
        read(TEXT.encode())
    )


def test_the_mark_means_illegible_unless_the_flag_says_otherwise():
    lines = [{"points": box(), "transcription": "###"}, lsvt_line("###"), lsvt_line("半", illegible="True")]
    found = read(as_json({"a": lines})).full["a"]
    assert [(line.text, line.illegible) for line in found] == [("", True), ("###", False), ("半", True)]


def test_a_file_of_empty_lists_is_weak_only_if_its_own_name_says_so():
    assert read(b'{"a": []}', "train_weak_labels.json").weak == {"a": []}
    assert read(b'{"a": []}', "weak/labels.json").full == {"a": []}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not valid JSON"),
        (b"[]", "none of the label formats"),
        (b'{"version": 5}', "none of the label formats"),
        (b'{"a": [], "a": [1]}', "appears twice"),
        (b"[" * 10**5, "nested too deeply"),
    ],
    ids=["empty", "list", "other", "repeat", "deep"],
)
def test_a_file_that_cannot_be_read_is_named_with_the_cause(data, cause):
    with pytest.raises(InputError, match=rf"labels\.json.*{cause}"):
        read(data)


def test_where_files_disagree_the_main_one_counts_and_the_other_is_named(tmp_path):
    write_files(
        tmp_path, {"labels.json": TEXT.encode(), "characters.json": as_json({"招牌": [lsvt_line("欢")]})}
    )
    labels = label_set.read_labels(label_set.label_files(tmp_path))
    assert (labels.full, labels.disputed) == (read(TEXT.encode()).full, ["characters.json: 招牌"])
    with pytest.raises(InputError, match=r"characters\.json.*Name the one file"):
        label_set.read_strict(tmp_path)


@pytest.mark.parametrize(
    ("key", "found"),
    [
        ("1", [0, 1]),
        ("b/1", [1]),
        ("C:\\photos\\a\\1.jpg", [0]),
        ("CAFE\u0301", [2]),
        ("2", []),
        ("c/1.jpg", []),
        ("./b/1", [1]),
        ("images/café", [2]),
    ],
)
def test_a_key_may_be_a_stem_a_name_or_a_path(key, found):
    assert NameIndex([PurePath(name) for name in ("a/1.jpg", "b/1.jpg", "café.JPG")]).find(key) == found


def test_keys_are_stems_unless_those_collide():
    assert keys_for([PurePath(name) for name in ("a/1.jpg", "b/1.jpg", "b/2.jpg")]) == [
        "a/1.jpg",
        "b/1.jpg",
        "2",
    ]
