"""`make test`: every suite that this machine can run, side by side, and the names of those it can't."""

import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass

from tests import stack
from tests.browser.firefox import firefox
from tests.browser.person import chromium

SLOW_MARKERS = ("install", "interop", "training", "faults", "deployment", "real_data", "benchmarks")
QUICK = " and ".join(f"not {marker}" for marker in SLOW_MARKERS)


@dataclass(frozen=True)
class Suite:
    name: str
    folders: tuple[str, ...]
    markers: str
    programs: tuple[str, ...] = ()
    slow: bool = False
    alone: bool = False
    own_servers: bool = False
    stands_in_for: str = ""
    """Without this program the suite runs although it is slow, since no other covers its ground."""


BACK_END = ("tests/annotation", "tests/platform")
SERVERS = ("PostgreSQL", "Redis")
FROM_CONDA = ("docker-compose", "weed")
"""Debian has neither, so CI may lack them."""
# Longest first, so that the cores finish together.
SUITES = (
    Suite("install from a wheel and from git", ("tests/platform",), "install", slow=True),
    Suite(
        "browser: the editors and the demo",
        ("tests/browser",),
        f"not loop and not firefox and {QUICK}",
        ("Chromium",),
        slow=True,
    ),
    Suite(
        "a tiny form of every benchmark",
        ("tests/benchmarks",),
        "benchmarks",
        ("Chromium", *SERVERS),
        slow=True,
        own_servers=True,
    ),
    Suite("browser", ("tests/browser",), f"loop and {QUICK}", ("Chromium",)),
    Suite(
        "killing each part under load", ("tests/platform",), "faults", SERVERS, slow=True, own_servers=True
    ),
    Suite("training from nothing, and under torchrun", ("tests",), "training", slow=True),
    Suite("back end on SQLite", BACK_END, f"not loop and {QUICK}"),
    Suite("back end on PostgreSQL and Redis", BACK_END, "both_stacks and not locks", SERVERS, slow=True),
    Suite("other projects' readers, S3 and Schemathesis", ("tests",), "interop", slow=True),
    Suite(
        "the services of docker-compose.yml",
        ("tests/platform",),
        "deployment",
        (*SERVERS, *FROM_CONDA),
        slow=True,
        own_servers=True,
    ),
    Suite("labelling and review in Firefox", ("tests/browser",), "firefox", ("Firefox",), slow=True),
    Suite("mlcore and the benchmarks' methods", ("tests/mlcore", "tests/benchmarks"), QUICK),
    Suite("the loop over HTTP", BACK_END, "loop", slow=True, stands_in_for="Chromium"),
    Suite("leases, races and jobs on PostgreSQL and Redis", BACK_END, "locks", SERVERS),
    # It trains for a fixed time, and needs the cores to get anywhere.
    Suite("real photos", ("tests",), "real_data", ("Chromium",), slow=True, alone=True),
)


def installed_programs():
    found = {
        "Chromium": chromium(),
        "Firefox": firefox(),
        "PostgreSQL": stack.postgres_folder(),
        "Redis": shutil.which("redis-server"),
        **{name: shutil.which(name) for name in FROM_CONDA},
    }
    return {name for name, present in found.items() if present}


def reason_to_leave_out(suite, installed, env):
    if missing := [name for name in suite.programs if name not in installed]:
        return f"needs {' and '.join(missing)}"
    if suite.markers == "real_data" and not env.get("STREETSCRIBE_TEST_DATA"):
        return "needs a folder of them in STREETSCRIBE_TEST_DATA, and `make test ALL=1`"
    needed = suite.stands_in_for and suite.stands_in_for not in installed
    if suite.slow and not (needed or env.get("ALL") or env.get("CI")):
        return "slow; `make test ALL=1` runs it"
    return None


def passes(suite):
    print(f"Started: {suite.name}", flush=True)
    began, env = time.monotonic(), dict(os.environ)
    with ExitStack() as servers:
        if "PostgreSQL" in suite.programs and not suite.own_servers:
            env["STREETSCRIBE_TEST_DATABASE_URL"] = servers.enter_context(stack.postgres()).url
            env["STREETSCRIBE_TEST_REDIS_URL"] = servers.enter_context(stack.redis()).url
        command = [
            sys.executable,
            "-m",
            "pytest",
            "-q",
            "-ra",
            "--tb=short",
            "-m",
            suite.markers,
            *suite.folders,
        ]
        ended = subprocess.run(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    print(f"\n{suite.name}, {time.monotonic() - began:.0f} s\n{ended.stdout}", flush=True)
    return ended.returncode == 0


def main():
    installed = installed_programs()
    if os.environ.get("CI") and (
        missing := {name for suite in SUITES for name in suite.programs} - installed - set(FROM_CONDA)
    ):
        sys.exit(f"CI must run every suite, and lacks {', '.join(sorted(missing))}.")
    reasons = {suite: reason_to_leave_out(suite, installed, os.environ) for suite in SUITES}
    chosen = [suite for suite in SUITES if not reasons[suite]]
    together = [suite for suite in chosen if not suite.alone]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = dict(zip(together, pool.map(passes, together), strict=True))
    results |= {suite: passes(suite) for suite in chosen if suite.alone}
    for suite, reason in reasons.items():
        outcome = "Left out" if reason else "Passed" if results[suite] else "FAILED"
        print(f"{outcome + ':':10}{suite.name}{f' ({reason})' if reason else ''}")
    sys.exit(not all(results.values()))


if __name__ == "__main__":
    main()
