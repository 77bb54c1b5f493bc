"""Invitations, and joining by one."""

from django.conf import settings
from django.contrib import auth
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.accounts import limits, names
from annotation.accounts.models import Invitation
from annotation.api.framework.access import project_for
from annotation.api.framework.authentication import caller, require_same_site
from annotation.api.framework.bodies import Serializer, body
from annotation.api.members import RoleSerializer
from annotation.api.sessions import CredentialsSerializer, SessionSerializer, session
from annotation.projects import selectors, services
from annotation.projects.models import Offer, Role


class InviteSerializer(RoleSerializer):
    uses = serializers.IntegerField(min_value=1, max_value=1000, default=1)


class InvitationSerializer(RoleSerializer):
    id = serializers.IntegerField(source="pk")
    uses_left = serializers.IntegerField(source="invitation.uses_left")
    expires_at = serializers.DateTimeField(source="invitation.expires_at")


class LinkSerializer(Serializer):
    id = serializers.IntegerField()
    link = serializers.CharField(help_text="Shown only this once. Its last part is the secret.")


class OfferSerializer(Serializer):
    """The project and role that an invitation gives. Both are null in the first admin's link."""

    project = serializers.CharField(allow_null=True)
    role = serializers.ChoiceField(Role.choices, allow_null=True)


class SignUpSerializer(CredentialsSerializer):
    username = serializers.CharField(max_length=names.MAX_LENGTH)


def _invitation(request: Request, secret: str) -> Invitation:
    with limits.address_attempt(request.META.get("REMOTE_ADDR")):
        return selectors.find_invitation(secret)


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
        limits.INVITATIONS.hit(caller(request).pk)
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
