"""Errors that annotators make in transcriptions. They are modelled without any of the product's text code."""

from bisect import bisect
from collections.abc import Callable
from functools import cache
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from mlcore import fonts

COMMON = "".join(
    bytes([row, cell]).decode("gb2312")
    for row in range(0xB0, 0xD8)
    for cell in range(0xA1, 0xFF)
    if (row, cell) < (0xD7, 0xFA)
)
"""The 3,755 characters of GB 2312's first level, which that standard sorts by pinyin."""
SYLLABLE_STARTS = (
    "啊埃鞍肮凹芭白斑邦苞杯奔崩逼鞭标鳖彬兵玻捕擦猜餐苍操厕层插拆搀昌超车郴撑吃充抽初揣川疮吹春戳疵聪凑粗"
    "蹿摧村磋搭呆耽当刀德蹬堤颠碉跌丁丢东兜督端堆墩掇蛾恩而发藩坊菲芬丰佛否夫噶该干冈篙哥给根耕工钩辜刮乖"
    "棺光瑰辊锅哈骸酣夯壕呵嘿痕哼轰喉呼花槐欢荒灰荤豁击嘉歼僵蕉揭巾荆炯揪鞠捐撅均喀开刊康考坷肯坑空抠枯夸"
    "块宽匡亏坤括垃莱蓝琅捞勒雷棱厘俩联粮撩列琳玲溜龙楼芦驴峦掠抡萝妈埋瞒芒猫么玫门萌眯棉苗蔑民明谬摸谋拇"
    "拿氖南囊挠呢馁嫩能妮蔫娘鸟捏您柠牛脓奴女暖虐挪哦欧啪拍攀乓抛呸喷砰坯篇飘撇拼乒坡剖扑期掐牵枪橇切钦青"
    "琼秋趋圈缺裙然瓤饶惹壬扔日戎揉茹软蕊闰若撒腮三桑搔瑟森僧莎筛珊墒梢奢砷声师收蔬刷摔栓霜谁吮说斯松搜苏"
    "酸虽孙蓑塌胎坍汤掏特藤梯天挑贴厅通偷凸湍推吞拖挖歪豌汪威瘟嗡挝巫昔瞎掀相萧楔薪星兄休墟轩靴勋压焉殃邀"
    "椰一茵英哟拥幽迂鸳曰耘匝栽咱赃遭责贼怎增扎摘瞻樟招遮珍蒸芝中舟珠抓拽专桩椎谆捉兹鬃邹租钻嘴尊昨"
)
"""The first character of each pinyin syllable in `COMMON`."""
ENGLISH_HOMOPHONES = (
    "sale/sail for/four to/too/two by/buy/bye here/hear new/knew no/know one/won right/write see/sea"
    " wear/where week/weak meat/meet fair/fare our/hour in/inn be/bee you/ewe your/you're all/awl sweet/suite"
    " made/maid mall/maul sun/son high/hi cash/cache great/grate night/knight time/thyme"
)
LATIN_LOOK_ALIKES = "O0 OQ OD I1 Il l1 il S5 B8 Z2 G6 CG EF UV PR MN ce ao nh uv gq tf"
MIN_CORRELATION = 0.8
"""Of two blurred glyphs, from which the characters count as looking alike."""


def typos(text: str, rng: Random, alphabet: str) -> list[str]:
    """Return texts with one letter replaced, dropped or added. New letters are sampled from `alphabet`."""
    found = []
    for at in (at for at, letter in enumerate(text) if letter.isalnum()):
        other = rng.choice(alphabet)
        found += [text[:at] + new + text[at + 1 :] for new in (other, "", other + text[at])]
    return found


def look_alikes(text: str, _rng: Random, _alphabet: str) -> list[str]:
    """Return texts with one character replaced by the one that looks most like it."""
    return [
        text[:at] + other + text[at + 1 :]
        for at, letter in enumerate(text)
        for other in _look_alikes().get(letter, "")
    ]


def homophones(text: str, rng: Random, _alphabet: str) -> list[str]:
    """Return texts with one character or English word replaced by one that sounds the same.

    Tones are ignored, as they are by a pinyin input method.
    """
    found = [
        text[:at] + rng.choice(others) + text[at + 1 :]
        for at, letter in enumerate(text)
        if (others := _same_syllable(letter).replace(letter, ""))
    ]
    words, groups = text.split(" "), [group.split("/") for group in ENGLISH_HOMOPHONES.split()]
    for at, word in enumerate(words):
        for other in (
            one for group in groups if word.lower() in group for one in group if one != word.lower()
        ):
            found.append(
                " ".join([*words[:at], other.upper() if word.isupper() else other, *words[at + 1 :]])
            )
    return found


KINDS: dict[str, Callable[[str, Random, str], list[str]]] = {
    "typo": typos,
    "look_alike": look_alikes,
    "homophone": homophones,
}


def _same_syllable(character: str) -> str:
    if character not in COMMON:
        return ""
    starts = _syllable_offsets()
    following = bisect(starts, COMMON.index(character))
    return COMMON[starts[following - 1] : starts[following]]


@cache
def _syllable_offsets() -> list[int]:
    return [*map(COMMON.index, SYLLABLE_STARTS), len(COMMON)]


@cache
def _look_alikes() -> dict[str, str]:
    """Pair each common Chinese character with the one whose blurred glyph correlates best, and add Latin."""
    font, rows = ImageFont.truetype(fonts.SANS, 28), []
    for character in COMMON:
        glyph = Image.new("L", (32, 32))
        ImageDraw.Draw(glyph).text((16, 16), character, 255, font, "mm")
        rows.append(np.asarray(glyph.filter(ImageFilter.GaussianBlur(0.7)), np.float32).ravel())
    correlations = np.asarray(np.corrcoef(rows, dtype=np.float32))
    np.fill_diagonal(correlations, 0)
    found = {
        character: COMMON[row.argmax()]
        for character, row in zip(COMMON, correlations, strict=True)
        if row.max() >= MIN_CORRELATION
    }
    for first, second in map(tuple, LATIN_LOOK_ALIKES.split()):
        found[first], found[second] = found.get(first, "") + second, found.get(second, "") + first
    return found
