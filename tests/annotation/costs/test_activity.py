from hypothesis import given
from hypothesis import strategies as st

from annotation.costs.activity import IDLE_GAP, active_spans, without

SECOND = 1000
reports = st.lists(st.lists(st.integers(0, 400), max_size=8), max_size=6)


def seconds_in(spans):
    return [second for start, end in spans for second in range(start // SECOND, end // SECOND)]


def test_a_gap_counts_up_to_the_idle_limit_and_not_at_all_beyond():
    assert active_spans([0, IDLE_GAP, 2 * IDLE_GAP + 1], (0, 10**9)) == [(0, IDLE_GAP)]


@given(reports, st.integers(0, 400), st.integers(0, 400))
def test_each_active_second_in_the_window_is_credited_exactly_once(sent, start, end):
    ledger, active = [], set()
    for moments in sent:
        spans = active_spans([moment * SECOND for moment in moments], (start * SECOND, end * SECOND))
        ledger += without(spans, ledger)
        active |= {
            s for a in moments for b in moments if b - a <= 60 for s in range(a, b) if start <= s < end
        }
    assert sorted(seconds_in(ledger)) == sorted(active)
