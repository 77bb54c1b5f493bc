"""Changing, pausing or removing a member."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.accounts.authentication import caller
from annotation.projects.access import project_for
from annotation.projects.api_people import MemberSerializer, RoleSerializer
from annotation.projects.models import Role
from annotation.rest.bodies import body
from annotation.review.services import conduct
from annotation.work import services


class MemberView(APIView):
    @extend_schema(summary="Change a role (admin)", request=RoleSerializer, responses={204: None})
    def put(self, request: Request, project_id: int, user_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        given = body(RoleSerializer, request, shown_as=MemberSerializer)
        services.set_role(project=project, by=caller(request), user_id=user_id, **given)
        return Response(status=204)

    @extend_schema(summary="Remove a member (admin)", responses={204: None})
    def delete(self, request: Request, project_id: int, user_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        services.set_role(project=project, by=caller(request), user_id=user_id, role=None)
        return Response(status=204)


class PauseView(APIView):
    @extend_schema(summary="Hand a member no more work (admin)", request=None, responses={204: None})
    def put(self, request: Request, project_id: int, user_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        conduct.set_paused(project=project, by=caller(request), user_id=user_id, paused=True)
        return Response(status=204)

    @extend_schema(summary="Let a paused member work again (admin)", responses={204: None})
    def delete(self, request: Request, project_id: int, user_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        conduct.set_paused(project=project, by=caller(request), user_id=user_id, paused=False)
        return Response(status=204)
