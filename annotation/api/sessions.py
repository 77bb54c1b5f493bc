"""Signing in and out."""

from typing import Any

from django.conf import settings
from django.contrib import auth
from django.middleware.csrf import get_token
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.accounts import limits, selectors
from annotation.api.framework.authentication import require_same_site
from annotation.api.framework.bodies import Serializer, body
from mlcore.messages import InputError


class PersonSerializer(Serializer):
    id = serializers.IntegerField()
    username = serializers.CharField()


class UserSerializer(PersonSerializer):
    site_admin = serializers.BooleanField(source="is_superuser")
    email = serializers.CharField()
    date_joined = serializers.DateTimeField()


class SessionSerializer(Serializer):
    user = UserSerializer(allow_null=True)
    demo = serializers.BooleanField()
    sends_mail = serializers.BooleanField(help_text="Whether a forgotten password can be reset by mail.")
    needs_setup = serializers.BooleanField(help_text="Nobody has used the first admin's link yet.")


class CredentialsSerializer(Serializer):
    username = serializers.CharField(max_length=150)
    password = serializers.CharField(max_length=1000, trim_whitespace=False)


def session(request: Request) -> dict[str, Any]:
    get_token(request._request)  # sets the CSRF cookie
    user = request.user if request.user.is_authenticated else None
    site = {"demo": settings.DEMO, "sends_mail": settings.SENDS_MAIL}
    return SessionSerializer(
        site | {"user": user, "needs_setup": not (user or selectors.has_site_admin())}
    ).data


class SessionView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(summary="Who is signed in", responses=SessionSerializer)
    def get(self, request: Request) -> Response:
        return Response(session(request))

    @extend_schema(summary="Sign in", request=CredentialsSerializer, responses=SessionSerializer)
    def post(self, request: Request) -> Response:
        require_same_site(request)
        given = body(CredentialsSerializer, request)
        name = known.username if (known := selectors.named(given["username"])) else given["username"]
        with limits.password_attempt(name, request.META.get("REMOTE_ADDR")):
            user = auth.authenticate(request._request, username=name, password=given["password"])
            if user is None:
                raise InputError(_("The user name or the password is wrong."))
        auth.login(request, user)
        return Response(session(request))

    @extend_schema(summary="Sign out", responses={204: None})
    def delete(self, request: Request) -> Response:
        auth.logout(request._request)
        return Response(status=204)
