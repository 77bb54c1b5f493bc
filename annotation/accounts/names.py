"""What a user name may hold, and which spellings are the same name."""

import re
import unicodedata

from django.utils.translation import gettext as _

from mlcore.messages import InputError

MAX_LENGTH = 60
PUNCTUATION = "@.+-_·་' "
"""The punctuation allowed, including the dot in transcribed names and the Tibetan syllable mark."""
# Input methods differ in the dot that they put between the parts of a name, and phones curl apostrophes.
_VARIANTS = str.maketrans(dict.fromkeys("•‧∙⋅・", "·") | {"’": "'"})


def normalized(name: str) -> str:
    return re.sub(" +", " ", unicodedata.normalize("NFKC", name).translate(_VARIANTS)).strip()


def validate(name: str) -> None:
    """Refuse a normalized name unless it holds only letters, marks, digits and PUNCTUATION."""
    plain = all(unicodedata.category(one)[0] in "LMN" or one in PUNCTUATION for one in name)
    if not (plain and 0 < len(name) <= MAX_LENGTH):
        raise InputError(
            _("A user name has up to %(most)d letters, digits, spaces and these signs: %(signs)s")
            % {"most": MAX_LENGTH, "signs": " ".join(PUNCTUATION.strip())}
        )
