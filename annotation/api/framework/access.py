"""The role check that every project endpoint makes."""

from django.http import Http404
from django.utils.translation import gettext as _
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request

from annotation.api.framework.authentication import caller
from annotation.projects.models import Project, Role
from annotation.projects.selectors import role_of


def require(request: Request, project_id: int, needed: Role) -> Role:
    """Return the caller's role, or refuse one that is too low. An outsider gets a 404."""
    role = role_of(caller(request), project_id)
    if role is None:
        raise Http404
    if not role.covers(needed):
        raise PermissionDenied(_("Your role in this project does not allow that."))
    return role


def project_for(request: Request, project_id: int, needed: Role) -> Project:
    require(request, project_id, needed)
    return Project.objects.get(pk=project_id)
