"""Telling the admins how the budget stands."""

from annotation.costs import selectors
from annotation.projects import services as projects
from annotation.projects.models import Project

NOTICES = ("budget_low", "budget_spent")


def watch(project: Project) -> bool:
    """Tell the admins when the budget runs low, and when it is spent. True if it is."""
    if project.budget is None:
        return False
    used = selectors.spent_cents(project) + selectors.committed_cents(project)
    if spent := used >= 100 * project.budget:
        if projects.notify(project, "budget_spent"):
            projects.withdraw_notice(project, "budget_low")
    elif used >= project.budget_warning_percent * project.budget:
        projects.notify(project, "budget_low", percent=project.budget_warning_percent)
    return spent


def reconsider(project: Project) -> None:
    """After the budget or the pay has changed."""
    for code in NOTICES:
        projects.withdraw_notice(project, code)
    watch(project)
