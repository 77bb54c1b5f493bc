import pytest

from annotation.labeling.models import Annotation
from tests.campaign import Campaign, refused
from tests.pictures import HEIGHT, WIDTH, as_json, box, line, lsvt_line, photo


@pytest.fixture
def submit(campaign):
    """Submits lines for a full task, and returns them as they were stored."""
    (image,) = campaign.add(1, tasks="full")
    task = campaign.take(campaign.ann)

    def stored(*lines):
        campaign.ann.post(f"leases/{task['lease']}/submit", {"lines": lines})
        return campaign.image(image)["annotations"][0]["labels"]["lines"]

    return stored


def test_quads_curves_and_illegible_lines_are_stored_as_sent(submit):
    curve = [[5, 20], [20, 10.5], [35, 20], [35, 30], [20, 20.5], [5, 30]]
    lines = [line('1,000 "元"\t𠮷<b>'), line("弯", curve), line("", illegible=True), line("###")]
    assert submit(*lines) == lines


def test_bow_ties_windings_and_overhangs_are_mended(submit):
    bow_tie, anticlockwise = (
        [[10, 10], [50, 10], [10, 30], [50, 30]],
        [[10, 10], [10, 30], [50, 30], [50, 10]],
    )
    stored = submit(*(line(points=points) for points in (bow_tie, anticlockwise, box(-9, -9, 999, 999))))
    assert [one["points"] for one in stored] == [box(), box(), box(0, 0, WIDTH, HEIGHT)]


@pytest.mark.parametrize(
    ("wrong", "reason"),
    [
        (line(points=[[1, 1], [5, 5], [9, 9]]), "Line 2: the polygon has no area"),
        (line(points=box(500, 500, 600, 600)), "Line 2: the polygon lies outside"),
        (line(points=[[1, 1], ["NaN", 5], [9, 1]]), "lines.1.points"),
        (line(points=[[1, 1], [float("nan"), 5], [9, 1]]), "not valid JSON"),
        (line(" "), "Line 2: it has no text"),
        (line("a\0"), "lines.1.text"),
        (line() | {"score": "NaN"}, "lines.1.score"),
    ],
)
def test_a_bad_line_is_refused_with_its_reason_and_the_task_stays_open(submit, wrong, reason):
    with refused(400, reason):
        submit(line(), wrong)
    assert submit(line()) == [line()]


def test_a_missing_list_is_not_taken_for_no_text(campaign):
    campaign.add(1, tasks="weak")
    with refused(400, '"keywords"'):
        campaign.ann.post(f"leases/{campaign.take(campaign.ann, 'weak')['lease']}/submit", {"lines": []})


def test_a_weak_label_is_keywords_with_optional_masks(campaign):
    (image,) = campaign.add(1, tasks="weak")
    keywords = [{"text": "面馆", "mask": box()}, {"text": "KFC", "mask": None}]
    campaign.submit(campaign.ann, campaign.take(campaign.ann, "weak"), keywords=keywords)
    assert campaign.image(image)["annotations"][0]["labels"] == {"keywords": keywords}


def test_an_annotation_cannot_be_changed(submit):
    submit(line())
    with pytest.raises(TypeError, match="append-only"):
        Annotation.objects.get().save()


def suggest(campaign, text):
    files = {"a.jpg": photo(), "a.json": as_json({"a": [lsvt_line(text)]})}
    campaign.bring(files, standing="suggestions", tasks="full")


def test_a_suggestion_is_no_label_until_a_person_submits_it(campaign):
    suggest(campaign, "建议")
    task = campaign.take(campaign.ann)
    assert task["labels"]["lines"] == [line("建议") | {"status": "suggested"}]
    assert not Annotation.objects.exists()
    campaign.ann.post(f"leases/{task['lease']}/submit", task["labels"])
    stored = Annotation.objects.get()
    assert (stored.labels, stored.author, stored.round) == ([line("建议")], campaign.ann.user, 1)
    assert stored.suggestion.key == task["labels"]["suggestion"]


def test_a_new_suggestion_never_replaces_an_edit(campaign):
    suggest(campaign, "旧")
    campaign.ann.put(f"leases/{campaign.take(campaign.ann)['lease']}/draft", {"lines": [line("我的")]})
    suggest(campaign, "新")
    assert campaign.take(campaign.ann)["labels"]["lines"] == [line("我的")]


def test_working_alone_submitted_means_accepted_and_unchecked(campaign):
    alone = Campaign("Alone", campaign.admin)
    alone.set(working_alone=True)
    (image,) = alone.add(1, tasks="full")
    alone.label(alone.admin, 1)
    assert (alone.image(image)["full"], alone.chunks()) == ("accepted", [])
    assert alone.exported("manifest.json")["counts"]["unchecked"] == 1
