"""What generated signs say."""

import random

BRANDS = [
    "金龙",
    "福记",
    "老北京",
    "好运来",
    "东方",
    "百味",
    "新世纪",
    "阳光",
    "川湘",
    "永和",
    "鸿发",
    "大众",
    "天天",
    "红星",
    "江南",
    "四季",
    "万家",
    "青山",
    "小城",
    "春风",
    "明月",
    "长安",
    "兴隆",
    "聚鑫",
    "海丰",
    "德胜",
    "翠竹",
    "荣华",
    "顺达",
    "西湖",
]
TRADES = [
    "牛肉面",
    "火锅",
    "超市",
    "大药房",
    "理发店",
    "烧烤",
    "水果店",
    "饺子馆",
    "五金建材",
    "便利店",
    "茶楼",
    "书店",
    "眼镜",
    "花店",
    "蛋糕房",
    "宾馆",
    "汽车维修",
    "干洗店",
    "麻辣烫",
    "图文快印",
    "手机维修",
    "文具店",
    "包子铺",
    "家常菜",
]
NOTICES = [
    "欢迎光临",
    "营业中",
    "免费送货",
    "停车请入内",
    "全场八折",
    "新店开业",
    "批发零售",
    "特色小吃",
    "正宗老字号",
    "二楼雅座",
    "诚信经营",
    "招聘店员",
    "早餐供应",
    "会员优惠",
]
LATIN = ("OPEN", "COFFEE", "WELCOME", "HOTEL", "MARKET", "24H", "NOODLES", "BAKERY")
STREETS = ("人民路", "解放街", "中山大道", "建设路", "文化巷")


def shop_name(rng: random.Random) -> str:
    return rng.choice(BRANDS) + rng.choice(TRADES)


def notice(rng: random.Random) -> str:
    return rng.choice(NOTICES)


def small_print(rng: random.Random) -> str:
    return rng.choice(
        (
            f"电话{rng.randrange(10**7, 10**8)}",
            f"{rng.choice(STREETS)}{rng.randrange(1, 400)}号",
            rng.choice(LATIN),
            notice(rng),
        )
    )
