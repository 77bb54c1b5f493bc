"""Telling the admins how the budget stands."""

from annotation.costs import selectors
from annotation.projects import services as projects
from annotation.projects.models import Project

NOTICES = ("budget_low", "budget_spent")


def check_spending(project: Project) -> bool:
    """Make the admins' notices say whether the budget is low, spent or neither. True if it is spent."""
    if project.budget is None:
        return False
    used = selectors.used_cents(project)
    spent, low = used >= 100 * project.budget, used >= project.budget_warning_percent * project.budget
    due = {"budget_spent"} if spent else {"budget_low"} if low else set()
    given = set(project.notices.filter(code__in=NOTICES).values_list("code", flat=True))
    for code in given - due:
        projects.withdraw_notice(project, code)
    for code in due - given:
        projects.notify(project, code, **({} if spent else {"percent": project.budget_warning_percent}))
    return spent


def reconsider(project: Project) -> None:
    """After the budget or the pay has changed."""
    for code in NOTICES:
        projects.withdraw_notice(project, code)
    check_spending(project)
