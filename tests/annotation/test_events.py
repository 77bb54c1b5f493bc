import pytest

from annotation import events
from annotation.labeling.models import Chunk
from annotation.labeling.services import chunks
from annotation.review.services import checks


@pytest.fixture
def filling(campaign):
    campaign.add(3, tasks="full")
    campaign.label(campaign.ann, 1)
    return Chunk.objects.get(state="filling")


def test_closing_a_chunk_starts_its_check_without_the_callers_help(filling):
    with events.atomic():
        chunks.close_now(filling)
    assert filling.checks.count() == 1


def test_a_chunk_cannot_be_closed_where_no_check_would_follow(filling):
    with pytest.raises(RuntimeError, match="outside"):
        chunks.close_now(filling)


def test_a_consequence_that_fails_undoes_its_cause(filling, monkeypatch):
    monkeypatch.setattr(checks, "draw_sample", lambda chunk: 1 / 0)
    with pytest.raises(ZeroDivisionError), events.atomic():
        chunks.close_now(filling)
    assert Chunk.objects.get().state == "filling"
