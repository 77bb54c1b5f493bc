import pytest

from mlcore import fonts
from mlcore.glyphs import index
from tests.glyphs import FEW


@pytest.fixture(autouse=True)
def few_glyphs(monkeypatch):
    """The browser's test builds the whole index."""
    monkeypatch.setattr(
        index,
        "choose_repertoire",
        lambda added: {fonts.SANS: FEW} | {one: index.indexable_characters(one) for one in added},
    )
