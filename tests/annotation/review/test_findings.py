import pytest
import shapely

from annotation.labeling.models import Content
from annotation.review.findings import Finding, corrected
from tests.pictures import box


def added(kind, findings):
    return corrected(kind, Content([], {}), findings).labels


def missed(text, points=None):
    return Finding("missed", points=points, correction={"text": text})


def test_of_two_corrections_that_add_one_line_the_later_stands():
    boxes = [box(0, 0, 30, 10), box(20, 0, 50, 10), box(1, 0, 31, 10), box(0, 0, 5, 5)]
    lines = added("full", list(map(missed, "甲乙丙丁", boxes)))
    assert [line["text"] for line in lines] == list("乙丙丁")
    assert [keyword["text"] for keyword in added("weak", list(map(missed, "甲乙甲")))] == list("乙甲")


@pytest.mark.parametrize(("step", "left"), [(40, 200), (15, 200), (0, 1)], ids=["apart", "touching", "same"])
def test_missed_lines_are_not_compared_pair_by_pair(monkeypatch, step, left):
    calls, intersection = [], shapely.intersection
    monkeypatch.setattr(shapely, "intersection", lambda *shapes: calls.append(1) or intersection(*shapes))
    findings = [missed("字", box(step * at, 0, step * at + 30, 10)) for at in range(200)]
    assert len(added("full", findings)) == left
    assert len(calls) <= len(findings)
