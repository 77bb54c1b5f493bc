"""Cases worked out by hand."""

from mlcore.metrics import evaluate, summarise, tally_keywords, tally_lines
from mlcore.regions import Keyword, Region
from mlcore.text import fold, fold_for_distance


def at(left, right, text="", illegible=False):
    return Region(((left, 0), (right, 0), (right, 10), (left, 10)), text, illegible)


def test_precision_recall_and_f():
    truth = [at(0, 10, "面馆"), at(20, 30, "超市"), at(40, 50, "药店")]
    scores = evaluate(
        [(truth, [at(0, 10, "面馆"), at(20, 30, "超币")]), ([], [at(0, 10, "x"), at(20, 30, "y")])]
    )
    assert (scores.detection_precision, scores.detection_recall, scores.detection_f) == (50, 66.67, 57.14)
    assert (scores.end_to_end_precision, scores.end_to_end_recall, scores.end_to_end_f) == (25, 33.33, 28.57)
    assert (scores.aed, scores.one_minus_ned) == (2.5, 30)


def test_an_overlap_of_exactly_a_half_is_not_enough():
    assert [evaluate([([at(0, 100)], [at(0, right)])]).detection_f for right in (50, 51)] == [0, 100]


def test_a_detection_mostly_inside_one_illegible_region_is_dropped():
    truth = [at(0, 10), at(20, 30, illegible=True), at(30, 40, illegible=True)]
    assert evaluate([(truth, [at(0, 10), at(21, 23)])]).detection_precision == 100
    assert evaluate([(truth, [at(0, 10), at(25, 35)])]).detection_precision == 50


def test_f_takes_the_first_free_detection_and_aed_the_best():
    scores = evaluate([([at(0, 10, "abc")], [at(0, 7, "x"), at(0, 10, "abc")])])
    assert (scores.end_to_end_f, scores.aed) == (0, 1)


def test_an_illegible_region_and_its_match_cost_no_edits():
    truth = [at(0, 100, illegible=True)]
    assert evaluate([(truth, [at(0, 100, "abc")])]).aed == 0
    assert evaluate([(truth, [at(0, 10, "abc")])]).aed == 3


def test_only_the_distances_simplify_characters():
    scores = evaluate([([at(0, 10, "歡迎 ＫＦＣ!")], [at(0, 10, "欢迎kfc")])])
    assert (scores.end_to_end_f, scores.aed, scores.one_minus_ned) == (0, 0, 100)


def test_stray_boxes_with_no_text_do_not_raise_1_ned():
    assert evaluate([([at(0, 10, "ab")], [at(0, 10, "ax"), at(20, 30), at(40, 50, "!")])]).one_minus_ned == 50


def test_nothing_scores_zero():
    assert evaluate([]).end_to_end_f == evaluate([([], [])]).detection_f == 0


def test_folding():
    assert fold("Ｃafé ３#樓の𠮷") == "café3樓の𠮷"
    assert fold_for_distance("Ｃafé ３#樓の𠮷") == "caf3楼𠮷"


def test_a_keyword_is_read_across_rows_and_inside_a_longer_line():
    read = [at(0, 10, "兰州"), at(20, 30, "拉面 ＫＦＣ店")]
    keywords = [Keyword(text) for text in ("兰州拉面", "kfc", "拉面兰州", "……")]
    scores = summarise(
        [tally_keywords(keywords, read), tally_keywords(keywords[3:], read), tally_lines(read, read)]
    )
    assert (scores.keywords_read, scores.weak_images) == (66.67, 1)
    assert (scores.end_to_end_f, scores.images) == (100, 1)
