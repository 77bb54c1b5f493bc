"""Telling the admins how the budget stands."""

from annotation.costs import selectors
from annotation.projects import services as projects
from annotation.projects.models import Project


def check_spending(project: Project) -> bool:
    """Make the admins' notices say whether the budget is low, spent or neither. True if it is spent."""
    if project.budget is None:
        return False
    spending = selectors.spending(project)
    used = spending.used_cents
    spent, low = used >= 100 * project.budget, used >= project.budget_warning_percent * project.budget
    due = {"budget_spent"} if spent else {"budget_low"} if low else set()
    if not (due or spending.has_budget_notice):
        return False
    given = set(project.notices.filter(code__in=selectors.BUDGET_NOTICES).values_list("code", flat=True))
    for code in given - due:
        projects.withdraw_notice(project, code)
    for code in due - given:
        projects.notify(project, code, **({} if spent else {"percent": project.budget_warning_percent}))
    return spent


def reconsider(project: Project) -> None:
    """Issue the budget's notices anew, dismissed ones too, after the budget or the pay has changed."""
    for code in selectors.BUDGET_NOTICES:
        projects.withdraw_notice(project, code)
    check_spending(project)
