"""A project's members: their roles, pauses and rights."""

from django.conf import settings
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.accounts import names
from annotation.api.framework.access import project_for, require_site_admin
from annotation.api.framework.authentication import caller
from annotation.api.framework.bodies import Serializer, body
from annotation.api.sessions import PersonSerializer
from annotation.projects import services
from annotation.projects.models import Pause, Role
from annotation.reports import members
from annotation.workflows import managing


class MemberSerializer(Serializer):
    role = serializers.ChoiceField(Role.choices, source="effective_role")
    user = PersonSerializer()
    site_admin = serializers.BooleanField(
        source="user.is_superuser", help_text="They can be neither demoted nor removed."
    )
    may_contribute = serializers.BooleanField()
    paused = serializers.ChoiceField(Pause.choices, allow_blank=True, help_text="Why they get no work.")
    joined_at = serializers.DateTimeField()
    last_active = serializers.DateField(allow_null=True, help_text="The last day with working time.")
    recent_items = serializers.IntegerField(
        help_text="Labels accepted and verdicts given in the last 7 days."
    )
    recent_seconds = serializers.FloatField(help_text="Worked in those days.")


class RoleSerializer(Serializer):
    role = serializers.ChoiceField(Role.choices)


class NewMemberSerializer(RoleSerializer):
    username = serializers.CharField(max_length=names.MAX_LENGTH)


class ResetLinkSerializer(Serializer):
    link = serializers.CharField(help_text="It works once, for a day.")


class MembersView(APIView):
    @extend_schema(summary="Members (admin)", responses=MemberSerializer(many=True))
    def get(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        return Response(MemberSerializer(members.with_activity(project), many=True).data)

    @extend_schema(
        summary="Add somebody who has an account (admin)",
        description="Unless you are a site admin, they must be in another project that you are an admin of.",
        request=NewMemberSerializer,
        responses={204: None},
    )
    def post(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        services.add_member(project=project, by=caller(request), **body(NewMemberSerializer, request))
        return Response(status=204)


class SiteAdminView(APIView):
    @extend_schema(summary="Make somebody a site admin (site admin)", request=None, responses={204: None})
    def put(self, request: Request, user_id: int) -> Response:
        managing.set_site_admin(by=require_site_admin(request), user_id=user_id, is_admin=True)
        return Response(status=204)

    @extend_schema(summary="Take that right from another site admin (site admin)", responses={204: None})
    def delete(self, request: Request, user_id: int) -> Response:
        managing.set_site_admin(by=require_site_admin(request), user_id=user_id, is_admin=False)
        return Response(status=204)


class MemberView(APIView):
    @extend_schema(summary="Change a role (admin)", request=RoleSerializer, responses={204: None})
    def put(self, request: Request, project_id: int, user_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        given = body(RoleSerializer, request, shown_as=MemberSerializer)
        managing.set_role(project=project, by=caller(request), user_id=user_id, **given)
        return Response(status=204)

    @extend_schema(summary="Remove a member (admin)", responses={204: None})
    def delete(self, request: Request, project_id: int, user_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        managing.set_role(project=project, by=caller(request), user_id=user_id, role=None)
        return Response(status=204)


class PauseView(APIView):
    @extend_schema(summary="Hand a member no more work (admin)", request=None, responses={204: None})
    def put(self, request: Request, project_id: int, user_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        managing.set_paused(project=project, by=caller(request), user_id=user_id, paused=True)
        return Response(status=204)

    @extend_schema(summary="Let a paused member work again (admin)", responses={204: None})
    def delete(self, request: Request, project_id: int, user_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        managing.set_paused(project=project, by=caller(request), user_id=user_id, paused=False)
        return Response(status=204)


class ContributorView(APIView):
    @extend_schema(summary="Let a member add photos (admin)", request=None, responses={204: None})
    def put(self, request: Request, project_id: int, user_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        services.set_contributor(project=project, by=caller(request), user_id=user_id, allowed=True)
        return Response(status=204)

    @extend_schema(summary="Let a member add no more photos (admin)", responses={204: None})
    def delete(self, request: Request, project_id: int, user_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        services.set_contributor(project=project, by=caller(request), user_id=user_id, allowed=False)
        return Response(status=204)


class ResetLinkView(APIView):
    @extend_schema(
        summary="Make a link that resets a member's password (admin)",
        request=None,
        responses={201: ResetLinkSerializer},
    )
    def post(self, request: Request, project_id: int, user_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        path = services.reset_path(project=project, by=caller(request), user_id=user_id)
        return Response({"link": request.build_absolute_uri(settings.PUBLIC_URL + path)}, status=201)
