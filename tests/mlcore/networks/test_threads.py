import threading
import time
from itertools import count, islice

import pytest

from mlcore.networks.threads import prefetch_map


def test_results_keep_their_order():
    assert list(prefetch_map(lambda n: time.sleep(0.01 * (n % 3 == 0)) or n, range(20), 4)) == list(range(20))


def test_it_looks_only_a_little_ahead_and_leaves_no_threads():
    before, items = set(threading.enumerate()), count()
    results = prefetch_map(str, items, 2)
    assert list(islice(results, 3)) == ["0", "1", "2"]
    results.close()
    assert next(items) <= 8
    assert set(threading.enumerate()) <= before


def test_an_error_comes_in_its_turn():
    results = prefetch_map(lambda n: 1 / n, [2, 0, 1], 2)
    assert next(results) == 0.5
    with pytest.raises(ZeroDivisionError):
        next(results)
