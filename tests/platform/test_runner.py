from pathlib import Path

import pytest

from tests import run

EVERYTHING = {"Chromium", "Firefox", "PostgreSQL", "Redis", *run.FROM_CONDA}


@pytest.fixture
def main(monkeypatch):
    def ended(installed, passing=True, **env):
        monkeypatch.setattr(run, "installed_programs", lambda: installed)
        monkeypatch.setattr(run, "passes", lambda suite: passing)
        for name in ("CI", "ALL", "STREETSCRIBE_TEST_DATA"):
            monkeypatch.setenv(name, env.get(name, ""))
        with pytest.raises(SystemExit) as caught:
            run.main()
        return caught.value.code

    return ended


def test_suites_that_lack_a_program_are_named(main, capsys):
    assert not main({"PostgreSQL"})
    said = capsys.readouterr().out
    assert "Left out: browser (needs Chromium)" in said
    assert "Left out: back end on PostgreSQL and Redis (needs Redis)" in said
    assert "Passed:   the loop over HTTP" in said


def test_in_ci_nothing_is_left_out(main, capsys):
    assert "Redis" in main(EVERYTHING - {"Redis"}, CI="1")
    assert not main(EVERYTHING, CI="1", STREETSCRIBE_TEST_DATA="photos")
    assert "Left out" not in capsys.readouterr().out


def test_a_failed_suite_fails_the_run(main):
    assert main(EVERYTHING, passing=False)


def test_every_folder_of_tests_is_in_a_suite():
    tests = Path(run.__file__).parent
    folders = {f"tests/{path.relative_to(tests).parts[0]}" for path in tests.glob("*/**/test_*.py")}
    assert folders <= {folder for suite in run.SUITES for folder in suite.folders}
