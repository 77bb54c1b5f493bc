"""The fonts that come with Streetscribe: Noto Sans SC and Noto Serif SC, under the SIL Open Font License."""

import pylopdf_fonts_zh_cn

SANS = pylopdf_fonts_zh_cn.sans_path()
SERIF = pylopdf_fonts_zh_cn.serif_path()
