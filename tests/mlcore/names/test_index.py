from hypothesis import given
from hypothesis import strategies as st

from mlcore.names.index import NameIndex
from mlcore.names.keys import key_of, keys_of, letters_of, tidied

NAMES = st.lists(st.text("马馬森aAＡ1 ·𠮷", min_size=1, max_size=7).map(tidied), max_size=30)


def test_a_key_folds_width_case_punctuation_and_traditional_forms():
    assert key_of("森馬 ＫＦＣ·No.1") == "森马kfcno1"


@given(st.lists(st.text(max_size=8).map(tidied), max_size=5))
def test_keys_made_together_are_those_made_alone_and_have_a_character_for_each_letter(names):
    assert keys_of(names) == list(map(key_of, names))
    assert [len(letters_of(name)) for name in names] == list(map(len, keys_of(names)))


@given(NAMES, st.text("马森a1𠮷", min_size=1, max_size=5))
def test_the_index_finds_what_a_scan_finds(names, key):
    index, keys = NameIndex.of(names), {name: key_of(name) for name in names if key_of(name)}

    def found(entries):
        return sorted(map(index.name, entries))

    starting = sorted(name for name in keys if keys[name].startswith(key))
    assert sorted(index.names()) == sorted(keys)
    assert found(index.spellings(key)) == sorted(name for name in keys if keys[name] == key)
    assert found(index.starting_with(key, 99)) == starting
    assert found(index.containing(key, 99)) == sorted({n for n in keys if key in keys[n]} - set(starting))


def test_the_most_used_come_first_and_then_the_shortest_also_once_stored(tmp_path):
    uses = {"海澜之家": 1, "海底捞": 1, "海底捞火锅": 7, "海王": 0, "上海": 9}
    NameIndex.of(uses, uses).save(tmp_path)
    index = NameIndex.load(tmp_path)
    assert list(map(index.name, index.starting_with("海", 3))) == ["海底捞火锅", "海底捞", "海澜之家"]
