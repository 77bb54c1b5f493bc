from urllib.parse import quote

import pytest

from tests.campaign import first_line_wrong, run_jobs
from tests.pictures import as_json, lsvt_line, photo

COLUMN = [[5, 5], [20, 5], [20, 60], [5, 60]]
ARC = [[5, 40], [25, 10], [55, 10], [75, 40], [68, 45], [50, 20], [30, 20], [12, 45]]


@pytest.fixture
def photos(campaign):
    lines = [
        lsvt_line("ＫＦＣ 面馆"),
        lsvt_line("牛肉面", COLUMN),
        lsvt_line("100%", ARC),
        lsvt_line("###", illegible=True),
    ]
    campaign.bring({"full.jpg": photo(1), "labels.json": as_json({"full": lines})}, split="val")
    campaign.bring({"weak.jpg": photo(2), "keywords.json": as_json({"weak": [{"transcription": "面包"}]})})
    campaign.bring({"back.jpg": photo(3)}, tasks="full", split="test")
    campaign.label(campaign.ann, 1), campaign.review(first_line_wrong)
    campaign.post("images/tag", {"images": [card["id"] for card in campaign.images()[1:]], "name": "夜景"})


def test_filters_and_search_narrow_each_other(campaign, photos):
    def found(query):
        return " ".join(
            card["name"][:4] for card in campaign.get(f"images?{quote(query, '=&')}")["results"][::-1]
        )

    expected = {
        "text=面": "full weak",
        "text=kfc面": "full",
        "text=馆牛": "",
        "text=%": "",
        "text=BACK": "back",
        "text=面&kind=weak": "weak",
        "kind=full": "full back",
        "stage=rework": "back",
        "split=val": "full",
        "tag=夜景&split=train": "weak",
        f"person={campaign.ann.user.pk}": "back",
    }
    assert {query: found(query) for query in expected} == expected
    assert [len(card["outlines"]) for card in campaign.images()] == [4, 0, 1]
    campaign.post(
        "images/tag", {"images": [card["id"] for card in campaign.images()], "name": "夜景", "remove": True}
    )
    assert campaign.get("progress")["tags"] == []


def test_the_statistics_count_lines_by_direction_and_characters(campaign, photos):
    statistics = campaign.get("statistics")
    assert [tuple(row.values()) for row in statistics["rows"]] == [
        ("full", "val", 1, 1, 1, 1, 1, 11, 5),
        ("weak", "train", 1, 0, 0, 0, 0, 2, 2),
    ]
    assert (statistics["frequencies"][0], statistics["distinct"]) == ({"character": "面", "count": 3}, 10)


def test_an_images_history_tells_who_did_what(campaign, photos):
    history = campaign.image(campaign.images()[2]["id"])["history"]
    assert [(one["what"], one["who"], one["note"]) for one in history] == [
        ("added", "admin", ""),
        ("labelled", "ann", ""),
        ("found_wrong", "rae", "错字"),
    ]


def test_dealt_splits_each_get_their_share_of_vertical_lines(campaign):
    labels = {n: [lsvt_line("牛肉面", COLUMN if n % 4 == 0 else None)] for n in range(24)}
    campaign.bring({f"{n}.jpg": photo(n) for n in labels} | {"labels.json": as_json(labels)})
    assert [row["vertical"] for row in campaign.get("statistics")["rows"]] == [4, 1, 1]


def test_a_photo_with_both_kinds_of_label_counts_once_in_the_statistics(campaign):
    campaign.add(2, full=True, weak=True), campaign.add(1, weak=True), campaign.add(1)
    statistics = campaign.get("statistics")
    assert (sum(row["images"] for row in statistics["rows"]), statistics["images"]) == (5, 3)
    assert statistics["images"] == len({name for name in campaign.export() if name.endswith(".jpg")})


def test_weak_tasks_are_drawn_from_as_many_photos_as_the_page_is_told(campaign):
    campaign.add(2), campaign.add(1, split="train"), campaign.add(3, split="val")
    progress = campaign.get("progress")
    assert (progress["untouched"], progress["untouched_for_weak"]) == (6, 3)
    assert campaign.post("tasks", {"kind": "weak", "count": 6}) == {"count": 3}


def test_the_history_tells_a_gold_answer_from_the_label(campaign):
    (gold,) = campaign.add(1, full=True)
    campaign.post("gold/add", {"kind": "full", "images": [gold]})
    campaign.add(1, tasks="full"), campaign.label(campaign.ann, 1)
    labelled = [one for one in campaign.image(gold)["history"] if one["what"] == "labelled"]
    assert [(one["who"], one["purpose"]) for one in labelled] == [(None, "regular"), ("ann", "gold")]


@pytest.mark.parametrize("accepted_first", [True, False])
def test_the_statistics_count_blurred_lines_and_plates_as_a_release_does(campaign, accepted_first):
    def counted():
        rows = campaign.get("statistics")["rows"]
        return [sum(row[name] for row in rows) for name in ("horizontal", "illegible", "characters")]

    keywords = [{"transcription": text} for text in ("京A·12345", "面包")]
    campaign.bring({"weak.jpg": photo(2), "keywords.json": as_json({"weak": keywords})})
    [image] = campaign.add(1, tasks="full", split="val")
    campaign.label(campaign.ann, 1)
    if accepted_first:
        campaign.review()
    campaign.cover(image)
    if not accepted_first:
        campaign.review()
    campaign.post("releases", {"name": "v1"}), run_jobs("release")
    card = campaign.get("releases")[0]["card"]["splits"]
    assert [sum(row[name] for row in card) for name in ("horizontal", "illegible", "characters")] == [0, 1, 2]
    assert (counted(), campaign.get("statistics")["distinct"]) == ([0, 1, 2], 2)
    shown = campaign.image(image)
    campaign.admin.delete(f"photos/{shown['photo']['key']}/covers/{shown['covers'][0]['id']}")
    assert counted() == [1, 0, 4]


def test_the_gallery_counts_sorts_and_gives_all_ids_and_finds_a_short_id(campaign):
    one, three, two = campaign.labelled(["甲"], ["甲", "乙", "丙"], ["乙", "丙"])
    [none] = campaign.add(1)

    def paged(query):
        first = campaign.get(f"images?{query}&limit=3")
        rest = campaign.get(f"images?{query}&limit=3&before={first['next']}")
        assert rest["next"] is None
        return [card["id"] for card in first["results"] + rest["results"]]

    assert (paged("sort=-lines"), paged("sort=lines")) == ([three, two, one, none], [one, two, three, none])
    assert paged("sort=added") == paged("sort=path") == [one, three, two, none]
    assert (campaign.get("images/count?text=甲"), campaign.get("images/ids?text=甲")) == (
        {"count": 2},
        {"images": [one, three]},
    )
    assert campaign.get(f"images/ids?text={campaign.image(two)['key'][:8].upper()}") == {"images": [two]}
