import pytest

from mlcore import fonts
from mlcore.glyphs import index
from tests.glyphs import FEW


@pytest.fixture(autouse=True)
def few_glyphs(monkeypatch):
    """The browser's test builds the whole index."""
    monkeypatch.setattr(
        index, "at_hand", lambda added: {fonts.SANS: FEW} | {one: index.wanted_from(one) for one in added}
    )
