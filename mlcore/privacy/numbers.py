"""Whether a text is the number on a vehicle's plate."""

import re

from mlcore.text import fold

PROVINCES = "京津沪渝冀豫云辽黑湘皖鲁新苏浙赣鄂桂甘晋蒙陕吉闽贵粤青藏川宁琼"
_MAINLAND = re.compile(rf"[{PROVINCES}][A-Z](?=.*\d)[A-Z\d]{{4,6}}[挂学警港澳领]?")


def is_plate(text: str) -> bool:
    """Whether the text reads as a number plate."""
    return bool(_MAINLAND.fullmatch(fold(text).upper()))
