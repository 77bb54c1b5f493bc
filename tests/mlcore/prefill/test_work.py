from dataclasses import replace

from mlcore.prefill.work import seconds_to_correct
from mlcore.regions import Region, as_points


def line(y, text="", height=20, **fields):
    return Region(as_points([(0, y), (100, y), (100, y + height), (0, y + height)]), text, **fields)


def test_each_worse_prefill_costs_more():
    true = line(0, "牛肉面馆")
    misread = replace(true, text="牛内面馆")
    worse_and_worse = [
        [true],
        [replace(misread, alternatives=(true.text,))],
        [misread],
        [],
        [line(200, "ghost")],
    ]
    seconds = [seconds_to_correct([true], offered) for offered in worse_and_worse]
    assert seconds == sorted(set(seconds))


def test_one_patch_serves_for_rows_of_small_print_and_a_stray_one_costs():
    rows = [line(y, illegible=True) for y in (0, 25, 50)]
    patch, stray = line(0, height=70, illegible=True), line(300, illegible=True)
    seconds = [seconds_to_correct(rows, offered) for offered in ([patch], rows, [], [stray])]
    assert seconds == sorted(set(seconds))


def test_a_doubled_suggestion_is_used_once():
    true = line(0, "open")
    assert seconds_to_correct([true, true], [true]) > seconds_to_correct([true, true], [true, true])
    assert seconds_to_correct([true], [true, true]) > 2 * seconds_to_correct([true], [true])
