import tracemalloc
from contextlib import closing
from types import SimpleNamespace

import numpy as np

from mlcore.networks.recipes import Recipe
from mlcore.regions import Keyword
from mlcore.training.sample_file import WeakSampleFile
from mlcore.training.samples import Sample, TrainingLabels
from mlcore.training.weak_stream import WeakStream

BOX = ((0, 0), (9, 0), (9, 9), (0, 9))


def test_samples_come_back_as_they_went_in():
    keywords = [
        (Keyword('𠮷 "野"\n家'),),
        (Keyword("茶", BOX), Keyword("楼", boxes=(BOX,)), Keyword("无", boxes=())),
    ]
    with closing(WeakSampleFile(str.upper)) as samples:
        for name, given in zip("ab", keywords, strict=True):
            samples.add(name, given)
        assert [(sample.load(), sample.keywords) for sample in samples] == list(
            zip("AB", keywords, strict=True)
        )
        assert (
            list(TrainingLabels([], samples).texts()),
            len(list(TrainingLabels([], samples).keywords())),
        ) == (["楼"], 2)


def test_a_weak_image_takes_under_twenty_bytes_of_memory():
    def peak(count):
        tracemalloc.start()
        reader = SimpleNamespace(map=lambda function, photos: [[] for photo in photos])
        with closing(WeakSampleFile(lambda name: np.zeros((8, 8, 3), np.uint8))) as samples:
            for number in range(count):
                samples.add(f"projects/1/{number:064}.jpg", [Keyword(f"店{number}")])
            with closing(WeakStream(samples, Recipe(1, 1, 1, 1, 1), reader, 0)) as stream:
                stream.match_next()
        return tracemalloc.get_traced_memory()[1], tracemalloc.stop()

    assert (peak(40_000)[0] - peak(4_000)[0]) / 36_000 < 20


def signs_of(*texts):
    return TrainingLabels([], [Sample(None, None, (Keyword(text),)) for text in texts]).signs()


def test_signs_are_learnt_by_heart_if_a_fifth_of_the_keywords_recur_in_any_form():
    chain, others = ["茶樓", "茶楼", "茶 楼"], [f"店{number}" for number in range(13)]
    assert signs_of(*chain, "KFC", "面") == ("kfc", "茶楼")
    assert len(signs_of(*chain, *others[:12])) == 13
    assert signs_of(*chain, *others) == signs_of(*chain[:2]) == signs_of() == ()


def test_only_the_most_frequent_keywords_are_learnt_by_heart(monkeypatch):
    monkeypatch.setattr("mlcore.training.samples.MAX_SIGNS", 2)
    assert signs_of("花店", *["茶楼"] * 3, *["宾馆"] * 2, "书店") == ("宾馆", "茶楼")
