"""What all benchmarks share: their help, their scale, and the table and JSON object that they print."""

import argparse
import json
import os
import platform
import subprocess
import sys
from collections.abc import Mapping, Sequence

import numpy as np

Figures = dict[str, tuple[str, float]]
"""The title and value of each figure, by its key in the JSON object."""


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    """Return a parser whose help keeps the description's paragraphs."""
    return argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )


def scaled(count: int, scale: float) -> int:
    """Return the count times a benchmark's --scale, and at least 1."""
    return max(round(scale * count), 1)


def cores() -> list[int]:
    """Return the cores that this process may use."""
    return sorted(os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else range(os.cpu_count() or 1))


def percentile(values: Sequence[float], percent: float) -> float:
    return round(float(np.percentile(values, percent)), 1)


def wait_for_peak_mb(process: subprocess.Popen[bytes]) -> float:
    """Wait for a process to end, and return the peak memory of it or its largest child."""
    _pid, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def show(figures: Mapping[str, tuple[str, float]], digits: int = 1) -> None:
    """Print the machine, the figures as a table, and their rounded values as JSON."""
    print(f"{platform.platform()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    width = max(len(title) for title, _value in figures.values())
    for title, value in figures.values():
        print(f"{title:{width}}  {value:10,.{digits}f}")
    print(json.dumps({key: round(value, max(digits, 2)) for key, (_title, value) in figures.items()}))
