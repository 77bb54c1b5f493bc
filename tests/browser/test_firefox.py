"""The path of labelling and review, in Firefox."""

import pytest
import shapely

from tests.browser.firefox import Tab, firefox, launch
from tests.browser.pace import GLANCE
from tests.browser.pictures import blank, box, decoded, flag, is_upright_flag, near
from tests.site import wait_until

pytestmark = pytest.mark.firefox


@pytest.fixture
def visit(tmp_path):
    """Opens a window for each person. No page may raise an error."""
    if not firefox():
        pytest.skip("Firefox is not installed")
    with launch(tmp_path) as session:
        yield lambda url: Tab(session, url)
    assert not session.errors


def test_photos_are_labelled_reviewed_reworked_and_accepted(team, visit):
    picture = blank()
    picture[100:140, 100:220] = flag()
    team.add([picture], "full")
    team.add([blank(640)], "weak")
    team.member("annotator")
    annotator = visit(team.site.url).sign_in("annotator")
    annotator.open(f"{team.path}/label/full")
    annotator.click(*box(100, 100, 120, 40))
    annotator.type("兰川")
    assert is_upright_flag(decoded(annotator.evaluate("document.querySelector('.crop').toDataURL()")))
    annotator.press("Enter", "o")
    annotator.drag((500, 20), (600, 80))
    annotator.wait_for("[aria-label='Undo your last blur']:enabled")
    annotator.press("Control+z")
    wait_until(lambda: not team.images()[0]["covers"], "the blur to be undone", 20)
    annotator.drag((300, 300), (500, 360))
    annotator.press("Alt+i")
    annotator.open(f"{team.path}/label/full")
    annotator.wait_for("input[value='兰川']")
    annotator.press("Control+Enter")
    first, second = team.submitted()["lines"]
    assert near(first["points"], box(100, 100, 120, 40), 2)
    assert second["illegible"]

    annotator.open(f"{team.path}/label/weak")
    annotator.drag((100, 200), (400, 200))
    annotator.type("面馆")
    annotator.press("Enter")
    (keyword,) = team.submitted(1)["keywords"]
    assert keyword["text"] == "面馆"
    assert shapely.Polygon(keyword["mask"]).contains(shapely.Point(250, 200))

    team.member("reviewer", "reviewer")
    reviewer = visit(team.site.url).sign_in("reviewer")
    reviewer.open(f"{team.path}/review")
    reviewer.click_on("[title^='Wrong text']")
    reviewer.click_on("[aria-label='Remark on line 1']")
    reviewer.type("是州")
    reviewer.press("Enter")
    reviewer.sees("is returned for rework")
    reviewer.sees("面馆")
    reviewer.evaluate(f"({GLANCE})()")
    reviewer.press("Enter")
    reviewer.sees("Nothing to review")

    annotator.open(f"{team.path}/label/full")
    annotator.sees("Wrong text: 是州")
    annotator.press("Control+a")
    annotator.type("兰州")
    annotator.press("Control+Enter")
    annotator.sees("No tasks left")
    reviewer.open(f"{team.path}/review")
    reviewer.sees("The previous review marked one error")
    reviewer.click_on("header > button:last-child")
    reviewer.sees("is accepted: 100.0% of 2")
    assert team.submitted()["lines"][0]["text"] == "兰州"
