import io
import json
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlcore.formats import json_stream
from mlcore.messages import InputError

documents = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(10**9), 10**9)
    | st.floats(allow_nan=False)
    | st.text(max_size=90),
    lambda inner: st.lists(inner, max_size=6) | st.dictionaries(st.text(max_size=40), inner, max_size=6),
    max_leaves=30,
)


@pytest.fixture
def small_window(monkeypatch):
    monkeypatch.setattr(json_stream, "WINDOW", 32)
    monkeypatch.setattr(json_stream, "MAX_DEPTH", 30)


def plain(value):
    if isinstance(value, json_stream.OBJECTS):
        return {key: plain(one) for key, one in value.items()}
    return list(map(plain, value)) if isinstance(value, json_stream.LISTS) else value


@pytest.mark.usefixtures("small_window")
@given(documents, st.sampled_from([None, 1]), st.booleans())
def test_a_document_of_any_size_loads_as_pythons_parser_loads_it(document, indent, escaped):
    text = json.dumps(document, indent=indent, ensure_ascii=escaped)
    assert plain(json_stream.load(io.StringIO(text))) == json.loads(text)


@pytest.mark.usefixtures("small_window")
@pytest.mark.parametrize("fault", ["[1 2]", "[1,]", '{"a" 1}', "{1: 2}", "nul", '"open', "1]"])
def test_a_fault_deep_in_a_large_document_is_placed_where_pythons_parser_places_it(fault):
    text = '{"first": [' + '"padding",\n' * 40 + fault + ", 0" * 60 + "]}"
    with pytest.raises(json.JSONDecodeError) as expected:
        json.loads(text)
    with pytest.raises(InputError, match=f"line {expected.value.lineno}, column {expected.value.colno}$"):
        json_stream.load(io.StringIO(text))


@pytest.mark.usefixtures("small_window")
def test_a_key_that_repeats_far_apart_is_refused():
    with pytest.raises(InputError, match="appears twice"):
        json_stream.load(io.StringIO('{"a": [1], "b": "' + "x" * 200 + '", "a": [2]}'))


def test_memory_does_not_grow_with_the_values(tmp_path, monkeypatch):
    monkeypatch.setattr(json_stream, "WINDOW", 2**14)
    monkeypatch.setattr("mlcore.formats.disk_collections.IN_MEMORY_BYTES", 2**14)
    (path := tmp_path / "large.json").write_text(
        json.dumps({str(n): ["招牌" * 200] * 5 for n in range(1000)})
    )
    tracemalloc.start()
    with path.open() as text:
        document = json_stream.load(text)
    _now, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(document) == 1000
    assert peak < path.stat().st_size / 10
