"""The role check that every project endpoint makes."""

from django.http import Http404
from django.utils.translation import gettext as _
from rest_framework.exceptions import PermissionDenied
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from annotation.accounts.models import User
from annotation.api.framework.authentication import caller
from annotation.projects.models import Project, Role
from annotation.projects.selectors import access_of, archived_error


def require(request: Request, project_id: int, needed: Role) -> Role:
    """Return the caller's role. It refuses too low a role, a write to an archive, and outsiders (404)."""
    role, is_archived = access_of(caller(request), project_id)
    if role is None:
        raise Http404
    if not role.covers(needed):
        raise PermissionDenied(_("Your role in this project does not allow that."))
    view = (request.parser_context or {})["view"]
    if is_archived and request.method not in SAFE_METHODS and not view.works_while_archived:
        raise archived_error()
    return role


def require_site_admin(request: Request) -> User:
    if not (user := caller(request)).is_superuser:
        raise PermissionDenied(_("Only a site admin can do that."))
    return user


def project_for(request: Request, project_id: int, needed: Role) -> Project:
    require(request, project_id, needed)
    return Project.objects.get(pk=project_id)
