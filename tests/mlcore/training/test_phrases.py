from mlcore.training.phrases import phrases


def word(text, x, y, height=20):
    return ((x, y), (x + 50, y), (x + 50, y + height), (x, y + height)), text


def test_words_that_follow_one_another_in_a_row_are_joined_by_a_space():
    words = [word("SALE", 60, 0), word("BIG", 0, 0), word("below", 60, 30), word("far", 200, 0)]
    assert list(phrases(words)) == [(((0, 0), (55, 0), (110, 0), (110, 20), (55, 20), (0, 20)), "BIG SALE")]


def test_chinese_and_words_of_another_size_stay_apart():
    assert list(phrases([word("大", 0, 0), word("减价", 60, 0)])) == []
    assert list(phrases([word("BIG", 0, 0), word("sale", 60, 0, height=8)])) == []
