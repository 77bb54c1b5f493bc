import random
from dataclasses import replace

import numpy as np
import pytest

from mlcore.names.index import NameIndex
from mlcore.names.known import KnownNames
from mlcore.networks.encoded_image import Proposal
from mlcore.networks.lines import RecognisedLine, regions_of
from mlcore.networks.ppocr.alphabet import Alphabet
from mlcore.networks.settling import lattice_of, settle
from mlcore.regions import Doubt
from tests.mlcore.boards import Board

ALPHABET = Alphabet("欧诗待漫森马馬正一味心店伶俐OSM0189 ·")


def seen(*characters, x=0, y=0):
    """A reading. A string is read surely, and a dict gives one frame's probabilities; the rest is blank."""
    rows = [
        row for each in characters for row in ([each] if isinstance(each, dict) else ({c: 1} for c in each))
    ]
    frames = np.zeros((2 * len(rows), len(ALPHABET.characters)), np.float32)
    for frame, row in zip(frames[::2], rows, strict=True):
        frame[list(map(ALPHABET.characters.index, row))] = list(row.values())
    frames[:, 0] = 1 - frames.sum(axis=1)
    right = x + 40 * len(rows)
    return ALPHABET.decode(((x, y), (right, y), (right, y + 40), (x, y + 40)), frames, frames.argmax(axis=1))


def known(*names, others=0):
    return KnownNames([NameIndex.of([*names, *(f"其他{number}" for number in range(others))])])


def settled(reading, names):
    return settle([reading], names, 0.7).readings[0]


@pytest.mark.parametrize(
    ("characters", "names", "expected"),
    [
        (["欧", {"待": 0.7, "诗": 0.05}, "漫"], ["欧诗漫"], "欧诗漫"),
        (["OSM 欧", {"待": 0.7, "诗": 0.05}, "漫店"], ["欧诗漫"], "OSM 欧诗漫店"),
        (["欧·", {"待": 0.7, "诗": 0.05}, "漫"], ["欧诗漫"], "欧·诗漫"),
        (["正", {"一": 0.3}, {"味": 0.8}], ["正一味"], "正一味"),
        (["欧诗", {"心": 0.6}, "漫"], ["欧诗漫"], "欧诗漫"),
        (["森", {"馬": 0.7, "马": 0.2}], ["森马"], "森马"),
        # These stay: sure, listed as read, a listed form, and digits.
        (["欧", {"待": 0.92, "诗": 0.08}, "漫"], ["欧诗漫"], "欧待漫"),
        (["正", {"一": 0.3}, "味"], ["正一味"], "正味"),
        ([{"森": 0.8}, {"馬": 0.92, "马": 0.08}], ["森马"], "森馬"),
        (["欧", {"待": 0.7, "诗": 0.25}, "漫"], ["欧诗漫", "欧待漫"], "欧待漫"),
        (["森", {"馬": 0.7, "马": 0.2}], ["森马", "森馬"], "森馬"),
        (["店10", {"8": 0.8, "9": 0.05}], ["109"], "店108"),
    ],
)
def test_a_name_settles_what_is_doubtful_and_nothing_else(characters, names, expected):
    assert settled(seen(*characters), known(*names)).text == expected


def test_a_settled_character_stays_doubtful_and_offers_what_was_read_also_without_frames():
    reading = seen("欧", {"待": 0.7, "诗": 0.05}, "漫")
    for one in (reading, replace(reading, lattice=None), replace(reading, lattice=None, letters=())):
        result = settled(one, known("欧诗漫"))
        assert (result.text, result.doubts, len(result.letters)) == ("欧诗漫", (Doubt(1, "待"),), 3)


def test_a_longer_list_and_a_shorter_name_need_more_evidence():
    reading = seen("店欧", {"待": 0.8, "诗": 0.01}, "漫")
    assert settled(reading, known("诗漫")).text == "店欧诗漫"
    assert settled(reading, known("诗漫", others=2000)).text == "店欧待漫"
    assert settled(reading, known("欧诗漫", others=2000)).text == "店欧诗漫"


def test_names_bring_back_a_dropped_line_and_keep_their_rows_together(reader):
    readings = [
        seen({"伶": 0.5}, {"俐": 0.6}, y=300),
        seen("欧", {"待": 0.5, "诗": 0.3}),
        seen("OSM", x=400),
        seen("漫", y=45),
    ]
    lines = [RecognisedLine(Proposal(one.track, 1), (one,)) for one in readings]

    def texts(names):
        return [one.text for one in regions_of(reader.with_names(names).encode(Board().pixels), lines)]

    assert texts(None) == ["欧待", "OSM", "漫"]
    assert texts(known("欧诗漫", "伶俐")) == ["欧诗", "漫", "OSM", "伶俐"]


def test_a_name_brings_back_no_small_print():
    small, large = (
        seen({"伶": 0.5}, {"俐": 0.6}),
        replace(seen("店"), track=((0, 300), (99, 300), (99, 399), (0, 399))),
    )
    assert settle([small, large], known("伶俐"), 0.7).readings[0].confidence == small.confidence


def test_sure_characters_survive_any_list_in_their_order():
    chance = random.Random(1)
    letters, changed = "欧诗待漫森馬马 ·", 0
    for _trial in range(150):
        rows = [
            [
                chance.choice(letters)
                if chance.random() < 0.5
                else dict(zip(chance.sample(letters[:7], 2), (chance.uniform(0.1, 0.7), 0.25), strict=True))
                for _ in range(chance.randint(1, 5))
            ]
            for _ in range(3)
        ]
        readings = [seen(*row, y=45 * at) for at, row in enumerate(rows)]
        names = known(*("".join(chance.choices(letters[:7], k=chance.randint(1, 4))) for _ in range(30)))
        for before, after in zip(readings, settle(readings, names, 0.7).readings, strict=True):
            doubtful = {doubt.index for doubt in before.doubts}
            remaining = iter(after.text)
            assert all(each in remaining for at, each in enumerate(before.text) if at not in doubtful)
            assert doubtful or after.text == before.text
            assert len(after.letters) == len(after.text)
            assert before.confidence <= after.confidence <= 1
            changed += after.text != before.text
    assert changed > 50


def test_a_person_is_also_offered_names_that_differ_from_a_sure_reading_or_go_on_beyond_it():
    names = known("欧诗漫", "森马", "正一味心店", others=50)
    for reading, name in ((seen("欧待漫"), "欧诗漫"), (seen("心店"), "正一味心店")):
        assert [offered for offered, _lead in names.likeliest(lattice_of(reading), 3)] == [name]


def test_the_real_model_keeps_a_clear_sign_that_is_nearly_a_name(reader):
    board = Board()
    board.write("海澜之家", 100, 100)
    assert [one.text for one in reader.with_names(known("海兰之家")).read(board.pixels)] == ["海澜之家"]
