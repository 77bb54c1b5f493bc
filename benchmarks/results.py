"""What every benchmark prints: a table, and as its last line one JSON object."""

import json
import os
import platform
from collections.abc import Mapping, Sequence

import numpy as np


def percentile(values: Sequence[float], share: float) -> float:
    return round(float(np.percentile(values, share)), 1)


def show(figures: Mapping[str, tuple[str, float]], digits: int = 1) -> None:
    """Each figure by its key, with what it measures."""
    print(f"{platform.platform()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    width = max(len(title) for title, _value in figures.values())
    for title, value in figures.values():
        print(f"{title:{width}}  {value:10,.{digits}f}")
    print(json.dumps({key: value for key, (_title, value) in figures.items()}))
