import pytest

from mlcore import fonts
from mlcore.messages import InputError
from mlcore.training import synthetic


def test_all_of_a_word_list_counts_and_a_script_without_a_font_is_refused(monkeypatch):
    monkeypatch.setattr(fonts, "installed", lambda: fonts.BUNDLED)
    assert synthetic.word_sampler(["ไทย"], "咖啡 " * 60_000 + "茶楼 " * 70_000).words == ["茶楼", "咖啡"]
    with pytest.raises(InputError, match="such as ร้านกาแฟ"):
        synthetic.word_sampler(["24H", "ร้านกาแฟ อาหารไทย"], "")
