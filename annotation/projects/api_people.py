"""Endpoints for members and invitations."""

from django.conf import settings
from django.contrib import auth
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.accounts import limits, names
from annotation.accounts.api import CredentialsSerializer, PersonSerializer, SessionSerializer, session
from annotation.accounts.authentication import caller, require_same_site
from annotation.accounts.models import Invitation
from annotation.projects import selectors, services
from annotation.projects.access import project_for
from annotation.projects.models import Offer, Pause, Role
from annotation.rest.bodies import Shape, body


class RoleSerializer(Shape):
    role = serializers.ChoiceField(Role.choices)


class MemberSerializer(Shape):
    role = serializers.ChoiceField(Role.choices, source="effective_role")
    user = PersonSerializer()
    site_admin = serializers.BooleanField(
        source="user.is_superuser", help_text="They can be neither demoted nor removed."
    )
    may_contribute = serializers.BooleanField()
    paused = serializers.ChoiceField(Pause.choices, allow_blank=True, help_text="Why they get no work.")
    joined_at = serializers.DateTimeField()


class InviteSerializer(RoleSerializer):
    uses = serializers.IntegerField(min_value=1, max_value=1000, default=1)


class InvitationSerializer(RoleSerializer):
    id = serializers.IntegerField(source="pk")
    uses_left = serializers.IntegerField(source="invitation.uses_left")
    expires_at = serializers.DateTimeField(source="invitation.expires_at")


class LinkSerializer(Shape):
    id = serializers.IntegerField()
    link = serializers.CharField(help_text="Shown only this once. Its last part is the secret.")


class ResetLinkSerializer(Shape):
    link = serializers.CharField(help_text="It works once, for a day.")


class OfferSerializer(Shape):
    """Both are null in the first admin's link."""

    project = serializers.CharField(allow_null=True)
    role = serializers.ChoiceField(Role.choices, allow_null=True)


class SignUpSerializer(CredentialsSerializer):
    username = serializers.CharField(max_length=names.MAX_LENGTH)


class MembersView(APIView):
    @extend_schema(summary="Members (admin)", responses=MemberSerializer(many=True))
    def get(self, request: Request, project_id: int) -> Response:
        members = project_for(request, project_id, Role.ADMIN).members.select_related("user")
        return Response(MemberSerializer(members.order_by("user__username"), many=True).data)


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


class InvitationsView(APIView):
    @extend_schema(summary="Invitations that still work (admin)", responses=InvitationSerializer(many=True))
    def get(self, request: Request, project_id: int) -> Response:
        offers = selectors.live_offers(project_for(request, project_id, Role.ADMIN))
        return Response(InvitationSerializer(offers, many=True).data)

    @extend_schema(
        summary="Invite by link (admin)", request=InviteSerializer, responses={201: LinkSerializer}
    )
    def post(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        limits.INVITATIONS.spend(caller(request).pk)
        given = body(InviteSerializer, request, shown_as=InvitationSerializer)
        offer, secret = services.invite(project=project, by=caller(request), **given)
        link = request.build_absolute_uri(f"{settings.PUBLIC_URL}/join/{secret}")
        return Response({"id": offer.pk, "link": link}, status=201)


class InvitationView(APIView):
    @extend_schema(summary="Revoke an invitation (admin)", responses={204: None})
    def delete(self, request: Request, project_id: int, invitation_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        services.revoke_invitation(project=project, by=caller(request), invitation_id=invitation_id)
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


def _invitation(request: Request, secret: str) -> Invitation:
    with limits.from_address(request):
        return selectors.find_invitation(secret)


class JoinView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(summary="What an invitation offers", responses=OfferSerializer)
    def get(self, request: Request, secret: str) -> Response:
        offer = Offer.objects.filter(invitation=_invitation(request, secret)).first()
        return Response({"project": offer and offer.project.name, "role": offer and offer.role})

    @extend_schema(summary="Join with a new account", request=SignUpSerializer, responses=SessionSerializer)
    def post(self, request: Request, secret: str) -> Response:
        require_same_site(request)
        invitation = _invitation(request, secret)
        auth.login(request, services.sign_up(invitation=invitation, **body(SignUpSerializer, request)))
        return Response(session(request))

    @extend_schema(
        summary="Join with the account that is signed in", request=None, responses=SessionSerializer
    )
    def put(self, request: Request, secret: str) -> Response:
        services.join(user=caller(request), invitation=_invitation(request, secret))
        return Response(session(request))
