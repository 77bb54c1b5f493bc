from tests.campaign import image_of, rows_of


def described(*rows):
    """Lines one below the other, from a text, a kind or all the fields, and optionally a sign."""
    return [
        line
        | {"fields": {"kind": fields} if isinstance(fields, str) else fields}
        | ({"sign": sign[0]} if sign else {})
        for line, (_text, fields, *sign) in zip(rows_of(*(row[0] for row in rows)), rows, strict=True)
    ]


SHOP = described(
    ("福记面馆", {"kind": "name", "lit": True, "scripts": ["han", "latin"]}, 1),
    ("电话138", {"kind": "phone", "note": "=1+1", "lit": False}, 1),
    ("欢迎光临", "advert"),
)


def submit(campaign, lines=SHOP, person=None, **more):
    if not (task := campaign.take(person := person or campaign.ann)):
        campaign.add(1, tasks="full")
        task = campaign.take(person)
    person.post(f"leases/{task['lease']}/submit", {"lines": lines} | more)
    return image_of(task)


def accept(campaign, lines=SHOP, **more):
    image = submit(campaign, lines, **more)
    campaign.review()
    return image


def current(campaign, image):
    return next(one["labels"] for one in campaign.image(image)["annotations"] if one["current"])


def kinds(labels):
    return [(line.get("fields", {}).get("kind"), line.get("sign")) for line in labels["lines"]]
