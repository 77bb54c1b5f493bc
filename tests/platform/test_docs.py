"""The manual's links must resolve, and its list of conflict codes must match the source."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def prose(page):
    """The page without its code blocks."""
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)


def relative_links(page):
    targets = re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page)))
    return [target for target in targets if "://" not in target]


def anchors(page):
    """The ids that GitHub gives to the page's headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), flags=re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def raised_conflict_codes():
    """The first argument of each `Conflict(...)` in the source, which must be a literal."""
    sources = [*ROOT.glob("annotation/**/*.py"), *ROOT.glob("platform/**/*.py")]
    return {
        ast.literal_eval(node.args[0])
        for source in sources
        for node in ast.walk(ast.parse(source.read_bytes()))
        if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] == "Conflict"
    }


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_relative_link_and_anchor_resolves(page):
    assert [link for link in relative_links(page) if not resolves(page, link)] == []


def test_every_page_and_screenshot_is_linked_to():
    linked = {
        (page.parent / link.partition("#")[0]).resolve() for page in PAGES for link in relative_links(page)
    }
    files = {path.resolve() for path in [*PAGES, *ROOT.glob("docs/images/*")]}
    assert files - linked == set()


def test_the_api_page_lists_exactly_the_conflict_codes_that_are_raised():
    section = prose(ROOT / "docs/api.md").partition("### Conflict codes")[2].partition("\n#")[0]
    rows = [row.split("|") for row in section.splitlines() if row.startswith("|")][2:]
    listed = {code for row in rows for code in re.findall(r"`(\w+)`", row[2])}
    assert listed == raised_conflict_codes()
