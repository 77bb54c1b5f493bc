"""Taking the names of erased photos out of what jobs have reported."""

import re
from collections.abc import Container
from typing import Any

ERASED = "[erased]"
NAMING_KEYS = (
    "problems",
    "unlabelled",
    "passed_over",
    "lost",
    "losses",
    "examples",
    "images",
    "labels",
    "cause",
)
"""The keys of a job's report or parameters, or of a notice, under which a photo's name may stand."""

_BEFORE_NAME = re.compile(r'^|/|[:,] |[：，"“(（]|gt_| (?=[^ ]+\.\w)')
_AFTER_STEM = re.compile(r'\.\w{1,9}\b|[,，:："”)）]')


def redacted(value: Any, stems: Container[str]) -> Any:
    """Return a text, list, report or set of parameters with these stems blanked where they name a photo.

    Label files name a photo by its stem, and an export may give it another suffix.
    """
    if isinstance(value, dict):
        return value | {key: redacted(value[key], stems) for key in NAMING_KEYS if key in value}
    if isinstance(value, list):
        return [redacted(one, stems) for one in value]
    return _redacted_text(value, stems) if isinstance(value, str) else value


def _redacted_text(text: str, stems: Container[str]) -> str:
    ends = [found.start() for found in _AFTER_STEM.finditer(text)][::-1]
    parts, done = [], 0
    for start in (found.end() for found in _BEFORE_NAME.finditer(text)):
        end = next((end for end in ends if done <= start < end and text[start:end] in stems), None)
        if end is not None:
            parts += [text[done:start], ERASED]
            done = end
    return "".join(parts) + text[done:]
