import pytest

from annotation.labeling.models import Annotation
from annotation.review.models import Comparison
from tests.annotation.fields.described import SHOP, accept, current, described, kinds, submit
from tests.annotation.workflows.invariants import assert_consistent
from tests.campaign import refused, rows_of, run_jobs
from tests.pictures import as_json, box, photo


def definitions(campaign):
    return campaign.admin.get(campaign.path)["fields"]


def test_a_project_without_fields_stores_and_exports_none(campaign):
    image = accept(campaign, rows_of("面馆"))
    assert current(campaign, image) == {"lines": [rows_of("面馆")[0] | {"illegible": False}]}
    assert "fields" not in campaign.exported("manifest.json")
    with refused(400, 'Line 1: there is no field "kind"'):
        submit(campaign)


def test_renaming_retiring_or_leaving_out_loses_no_value_and_changes_no_release(shops):
    image = accept(shops)
    shops.post("releases", {"name": "v1"}), run_jobs("release")
    kind = definitions(shops)[-1]
    kind["choices"] = [kind["choices"][0] | {"name": "店名"}, {"name": "Phone number", "key": "8"}]
    shops.set(fields=[kind | {"name": "类别"}])

    first, *others = definitions(shops)
    assert [one["retired"] for one in first["choices"]] == [False, False, True, True, True, True]
    assert all(one["retired"] for one in others)
    assert kinds(current(shops, image)) == [("name", 1), ("phone", 1), ("advert", None)]
    [now], [frozen] = shops.exported().values(), shops.exported(release="v1").values()
    assert [line["fields"]["类别"] for line in now] == ["店名", "Phone", "Advert"]
    assert frozen[0]["fields"] == {"Kind": "Shop name", "Lit": True, "Scripts": ["Han", "Latin"]}


@pytest.mark.parametrize(
    ("field", "cause"),
    [
        ({"name": "LIT", "type": "text"}, "is there already"),
        ({"name": "Open", "type": "flag", "key": "7"}, "given twice"),
        ({"name": "Open", "type": "choice"}, "needs a choice"),
        ({"name": "Open"}, "required"),
        ({"name": "Open", "type": "choice", "choices": [{"key": "."}]}, "required"),
        ({"name": "a\nb", "type": "text"}, "name"),
    ],
)
def test_a_bad_definition_is_refused_and_changes_nothing(shops, field, cause):
    before = definitions(shops)
    with refused(400, cause):
        shops.set(fields=[*before, field])
    with refused(400, "are fixed"):
        shops.set(fields=[before[0] | {"type": "text"}])
    assert definitions(shops) == before


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({}, 'Line 1: the field "Kind" is required'),
        ({"kind": "Shop name"}, "is no value"),
        ({"kind": "name", "lit": "yes"}, "is no value"),
        ({"kind": "name", "light": "day"}, "there is no field"),
        ({"kind": "name", "note": "a\0"}, "Null"),
    ],
)
def test_a_submit_needs_valid_and_required_values_on_its_legible_lines(shops, fields, cause):
    with refused(400, cause):
        submit(shops, described(("面馆", fields)))
    assert current(shops, submit(shops, [{"points": box(), "illegible": True}]))["lines"][0]["illegible"]


def test_a_draft_and_rework_carry_fields_signs_and_the_photos_values(shops):
    shops.add(1, tasks="full")
    draft = {"lines": [SHOP[0] | {"suggested": ["kind", "sign"]}], "photo_fields": {"light": "night"}}
    shops.ann.put(f"leases/{shops.take(shops.ann)['lease']}/draft", draft)
    opened = shops.take(shops.ann)["labels"]
    assert (opened["lines"][0]["suggested"], opened["photo_fields"]) == (["kind", "sign"], {"light": "night"})

    submit(shops, photo_fields={"light": "night"})
    faults = [
        {"kind": "field", "line": 2, "correction": {"fields": {"kind": "other"}}},
        {"kind": "sign", "line": 1},
        {"kind": "field", "correction": {"fields": {"light": "day"}}},
    ]
    check = shops.review(lambda item: faults)
    assert (check["units"], check["wrong"], check["state"]) == (4, 3, "failed")
    rework = shops.take(shops.ann)["labels"]
    assert (kinds(rework), rework["photo_fields"]) == (
        [("name", 1), ("phone", 1), ("other", None)],
        {"light": "day"},
    )


def test_corrections_become_the_accepted_label_until_they_are_overturned(shops):
    image = submit(shops, photo_fields={"light": "night"})
    faults = [
        {"kind": "sign", "line": 2, "correction": {"sign": 1}},
        {"kind": "field", "correction": {"fields": {"light": "day"}}},
    ]
    shops.review(lambda item: faults)
    assert (kinds(current(shops, image))[2], current(shops, image)["photo_fields"]) == (
        ("advert", 1),
        {"light": "day"},
    )
    for feedback in shops.ann.get(f"{shops.path}/feedback")["results"]:
        shops.ann.post(f"faults/{feedback['id']}/dispute", {"reason": "没错"})
    for dispute in shops.get("disputes")["results"]:
        shops.admin.post(f"disputes/{dispute['dispute']['id']}/decision", {"overturn": True})
    assert (kinds(current(shops, image))[2], current(shops, image)["photo_fields"]) == (
        ("advert", None),
        {"light": "night"},
    )
    assert_consistent()


def test_gold_counts_a_wrong_field_or_sign_but_not_a_sign_under_another_number(shops):
    gold = accept(shops, photo_fields={"light": "day"})
    shops.post("gold/add", {"kind": "full", "images": [gold]})
    shops.set(qualification_tasks=1)
    shops.add(2, tasks="full")
    renumbered = [line | {"sign": 7} if "sign" in line else line for line in SHOP]
    wrong = [SHOP[0], SHOP[1] | {"sign": None}, SHOP[2] | {"fields": {"kind": "name"}}]
    assert submit(shops, renumbered, shops.bob, photo_fields={"light": "day"}) == gold
    assert submit(shops, wrong, shops.member("cai"), photo_fields={"light": "night"}) == gold
    scores = Annotation.objects.get(image=gold, author=shops.ann.user).image.project.comparisons.order_by(
        "pk"
    )
    assert list(scores.values_list("units", "wrong")) == [(3, 0), (4, 3)]


def test_a_second_opinion_proposes_its_field_to_a_reviewer(shops):
    shops.set(second_opinion_percent=100)
    image = submit(shops)
    assert submit(shops, [*SHOP[:2], SHOP[2] | {"fields": {"kind": "other"}}], shops.bob) == image
    [proposal] = shops.item(queue="conflict")["proposals"]
    assert (proposal["kind"], proposal["line"], proposal["correction"]) == (
        "field",
        2,
        {"fields": {"kind": "other"}},
    )


def test_two_peoples_edits_of_different_fields_and_new_signs_are_both_kept(shops):
    plain = described(*((text, "other") for text in "甲乙丙丁"))
    image = accept(shops, plain)
    first, second = shops.open_edit(image), shops.open_edit(image, shops.rae)
    mine = [plain[0] | {"fields": {"kind": "name"}, "sign": 1}, plain[1] | {"sign": 1}, *plain[2:]]
    theirs = [
        plain[0] | {"fields": {"kind": "other", "lit": True}},
        plain[1],
        *(one | {"sign": 1} for one in plain[2:]),
    ]
    shops.admin.post(f"edits/{first['id']}/save", {"lines": mine, "photo_fields": {"light": "day"}})
    shops.rae.post(
        f"edits/{second['id']}/save", {"lines": theirs, "photo_fields": {"remark": "雨"}, "overwrite": True}
    )
    label = current(shops, image)
    assert kinds(label) == [("name", 1), ("other", 1), ("other", 2), ("other", 2)]
    assert (label["lines"][0]["fields"]["lit"], label["photo_fields"]) == (
        True,
        {"light": "day", "remark": "雨"},
    )


def test_the_lines_view_filters_counts_edits_and_sets_fields_in_bulk(shops):
    image = accept(shops, photo_fields={"light": "day"})

    def found(**filters):
        return [row["text"] for row in shops.lines(**filters)["results"]]

    assert (found(field="scripts", value="latin"), found(field="lit")) == (["福记面馆"], ["欢迎光临"])
    counted = shops.get("field-counts")
    counts = {one["id"]: ([v["count"] for v in one["values"]], one["empty"]) for one in counted["counts"]}
    assert (counts["kind"], counts["lit"], counts["note"]) == (([1, 1, 0, 1, 0], 0), ([1, 1], 1), ([1], 2))
    assert (counts["light"], counted["signs"]) == (([1, 0], 0), 1)

    row = shops.lines(text="电话")["results"][0]
    changed = shops.admin.patch(
        f"labels/{row['annotation']}/lines/1", {"fields": {"note": ""}, "text": "电话139"}
    )
    assert (changed["fields"], changed["sign"]) == ({"kind": "phone", "lit": False}, 1)
    before = current(shops, image)
    address = (
        f"replacements/{shops.post('replacements', {'set_fields': {'kind': 'advert', 'lit': ''}})['id']}"
    )
    shops.admin.post(f"{address}/start"), run_jobs("replace")
    assert shops.admin.get(address)["outcomes"]["replaced"] == 2
    assert (found(field="lit", value="true"), kinds(current(shops, image))[:2]) == ([], [("advert", 1)] * 2)
    shops.admin.post(f"{address}/undo"), run_jobs("replace")
    assert current(shops, image) == before


def test_a_blur_withholds_its_lines_fields_and_an_erasure_leaves_none(shops):
    lines = described(
        ("沪A12345", {"kind": "other", "note": "沪A12345"}),
        ("店", {"kind": "name", "note": "在 沪A12345 后"}),
    )
    image = accept(shops, lines, photo_fields={"remark": "车 沪A12345", "light": "day"})
    seen = [*shops.export().values(), as_json([shops.open_edit(image, shops.rae), shops.lines()])]
    assert not any(b"A12345" in data for data in seen)
    opened = shops.open_edit(image)
    shops.admin.post(f"edits/{opened['id']}/save", opened["labels"] | {"photo_fields": {"light": "night"}})
    assert current(shops, image)["photo_fields"] == {"light": "night", "remark": "车 沪A12345"}
    shops.post("images/erase", {"images": [image]})
    assert "A12345" not in str(list(Annotation.objects.values()))


def suggest(campaign, lines):
    lease = campaign.take(campaign.bob)["lease"]
    return campaign.bob.post(f"leases/{lease}/suggest-fields", {"lines": lines})


def test_the_keywords_line_is_the_name_until_the_model_has_learnt_from_accepted_lines(shops):
    shops.bring(
        {"a.jpg": photo(1), "keywords.json": as_json({"a": [{"transcription": "福記"}]})}, tasks="full"
    )
    lines = rows_of("福记面馆", "电话13900139000", None, None, "人民路9号")
    assert kinds(suggest(shops, lines)) == [("name", 1), (None, 1), (None, None)]

    for n in range(7):
        accept(
            shops,
            described(
                (f"{'东南西北中前后'[n]}方饭馆", "name"),
                (f"电话1380013800{n}", "phone"),
                (f"解放路{n}号", "address"),
            ),
        )
    assert run_jobs("fields")[-1].report == {"lines": 21}
    assert kinds(suggest(shops, lines)) == [("name", 1), ("phone", 1), ("address", None)]

    decided = [lines[0] | {"fields": {"kind": "advert"}, "sign": 4}, lines[1] | {"suggested": []}, lines[2]]
    answer = suggest(shops, decided)
    assert kinds(answer) == [("advert", 4), (None, None), ("address", None)]
    assert answer["lines"][0]["suggested"] == ["lit", "scripts"]

    shops.post("gold/add", {"kind": "full", "count": 7})
    assert run_jobs("fields")[-1].report == {"lines": 0}


def test_gold_asks_for_no_retired_choice_and_a_second_opinion_notices_what_the_first_left_out(shops):
    shops.post("gold/add", {"kind": "full", "images": [accept(shops)]})
    fields = definitions(shops)
    fields[-1]["choices"][3]["retired"] = True
    shops.set(fields=fields, qualification_tasks=1, second_opinion_percent=100, gold_percent=0)
    shops.add(1, tasks="full")
    lines = [*SHOP[:2], SHOP[2] | {"fields": {"kind": "other"}}]
    submit(shops, lines, shops.bob)
    submit(shops, described(("福记面馆", "name"), ("电话138", "phone"), ("欢迎光临", "other")))
    submit(shops, lines, shops.bob)
    assert list(Comparison.objects.order_by("pk").values_list("purpose", "wrong")) == [
        ("gold", 0),
        ("second_opinion", 2),
    ]
