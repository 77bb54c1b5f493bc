import re

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po
from django.conf import settings
from django.utils import translation

from mlcore.messages import gettext


@pytest.fixture(scope="module")
def catalogue():
    with (settings.PACKAGE / "locale/zh_Hans/LC_MESSAGES/django.po").open("rb") as file:
        return {message.id: message.string for message in read_po(file) if message.id and not message.fuzzy}


def test_every_message_in_the_source_has_a_chinese_translation(catalogue, pytestconfig):
    folders = (pytestconfig.rootpath / name for name in ("annotation", "mlcore", "platform"))
    used = {found[2] for folder in folders for found in extract_from_dir(folder)}
    assert used == {message for message, chinese in catalogue.items() if not chinese.isascii()}


def test_a_translation_has_the_placeholders_of_its_message(catalogue):
    for pair in catalogue.items():
        english, chinese = (sorted(re.findall(r"%(?:\(\w+\))?.", text)) for text in pair)
        assert english == chinese, pair


def test_the_compiled_catalogue_is_current_and_mlcore_uses_it(catalogue):
    with translation.override("zh-hans"):
        assert {message: gettext(message) for message in catalogue} == catalogue, "Run `make messages`."
