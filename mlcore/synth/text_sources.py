"""Sources of text for generated signs."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate
from random import Random
from typing import Protocol

from mlcore.crops import is_wide, natural_aspect
from mlcore.text import is_writable

BRANDS = """金龙 福记 老北京 好运来 东方 百味 新世纪 阳光 川湘 永和 鸿发 大众 天天 红星 江南
四季 万家 青山 小城 春风 明月 长安 兴隆 聚鑫 海丰 德胜 翠竹 荣华 顺达 西湖""".split()
TRADES = """牛肉面 火锅 超市 大药房 理发店 烧烤 水果店 饺子馆 五金建材 便利店 茶楼 书店
眼镜 花店 蛋糕房 宾馆 汽车维修 干洗店 麻辣烫 图文快印 手机维修 文具店 包子铺 家常菜""".split()
NOTICES = """欢迎光临 营业中 免费送货 停车请入内 全场八折 新店开业 批发零售
特色小吃 正宗老字号 二楼雅座 诚信经营 招聘店员 早餐供应 会员优惠""".split()
LATIN = ["OPEN", "COFFEE", "WELCOME", "HOTEL", "MARKET", "24H", "NOODLES", "BAKERY"]
STREETS = ["人民路", "解放街", "中山大道", "建设路", "文化巷"]

MAX_WORD = 12
"""Longer runs of text, as scripts without spaces have, are cut into words of this many characters."""


class TextSource(Protocol):
    def name(self, rng: Random) -> str: ...

    def notice(self, rng: Random) -> str:
        """A short line, which may be written downwards or along an arc."""

    def small_print(self, rng: Random) -> str: ...


class ShopTexts:
    """Names, notices and addresses of Chinese shops."""

    words = (*BRANDS, *TRADES, *NOTICES, *LATIN, *STREETS, "电话", "号", "0123456789")

    def name(self, rng: Random) -> str:
        return rng.choice(BRANDS) + rng.choice(TRADES)

    def notice(self, rng: Random) -> str:
        return rng.choice(NOTICES)

    def small_print(self, rng: Random) -> str:
        telephone = f"电话{rng.randrange(10**7, 10**8)}"
        address = f"{rng.choice(STREETS)}{rng.randrange(1, 400)}号"
        return rng.choice((telephone, address, rng.choice(LATIN), self.notice(rng)))


class WordSampler:
    """Samples lines from given words. By Zipf's law, the word of rank r occurs 1/r as often as the first."""

    def __init__(self, words: Iterable[str] | Counter[str], scrambled: float = 0) -> None:
        """Rank the words, of which there must be at least one, by count and then by order.

        The share `scrambled` of words is made of uniformly sampled characters, which shows a recogniser the
        rare ones and keeps it from memorising words.
        """
        self.words = [word for word, _count in Counter(words).most_common()]
        self._weights = list(accumulate(1 / rank for rank in range(1, len(self.words) + 1)))
        self._scrambled = scrambled
        self._alike = {
            wide: sorted({each for word in self.words for each in word if is_wide(each) == wide})
            for wide in (True, False)
        }

    def name(self, rng: Random) -> str:
        return self._line(rng, rng.uniform(3, 6))

    def notice(self, rng: Random) -> str:
        return self._line(rng, rng.uniform(1.5, 4))

    def small_print(self, rng: Random) -> str:
        return self._line(rng, rng.uniform(1, 6))

    def _line(self, rng: Random, least: float) -> str:
        """Sample words until the line's aspect ratio is at least `least`."""
        line = self._word(rng)
        while natural_aspect(line) < least:
            word = self._word(rng)
            line += word if is_wide(line[-1]) or is_wide(word[0]) else f" {word}"
        return line

    def _word(self, rng: Random) -> str:
        [word] = rng.choices(self.words, cum_weights=self._weights)
        if rng.random() < self._scrambled:
            return "".join(rng.choice(self._alike[is_wide(each)]) for each in word)
        return word


def words_of(texts: Iterable[str]) -> Iterable[str]:
    pattern = re.compile(rf"\S{{1,{MAX_WORD}}}")
    return (word for text in texts for word in pattern.findall(text) if all(map(is_writable, word)))
