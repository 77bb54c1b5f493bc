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

from annotation.accounts import limits, selectors, services
from annotation.accounts.authentication import caller, require_same_site
from annotation.accounts.models import ApiToken
from annotation.rest.bodies import Shape, body
from mlcore.messages import InputError


class PersonSerializer(Shape):
    id = serializers.IntegerField()
    username = serializers.CharField()


class UserSerializer(PersonSerializer):
    site_admin = serializers.BooleanField(source="is_superuser")
    email = serializers.CharField()
    date_joined = serializers.DateTimeField()


class SessionSerializer(Shape):
    user = UserSerializer(allow_null=True)
    demo = serializers.BooleanField()
    sends_mail = serializers.BooleanField(help_text="Whether a forgotten password can be reset by mail.")
    needs_setup = serializers.BooleanField(help_text="Nobody has used the first admin's link yet.")


class CredentialsSerializer(Shape):
    username = serializers.CharField(max_length=150)
    password = serializers.CharField(max_length=1000, trim_whitespace=False)


class PasswordChangeSerializer(Shape):
    current = serializers.CharField(max_length=1000, trim_whitespace=False)
    new = serializers.CharField(max_length=1000, trim_whitespace=False)


class TokenSerializer(serializers.ModelSerializer[ApiToken]):
    class Meta:
        model = ApiToken
        fields = ["id", "name", "created_at"]


class NewTokenSerializer(Shape):
    id = serializers.IntegerField()
    secret = serializers.CharField(help_text="Shown only this once.")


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
        with limits.password_of(request, name):
            user = auth.authenticate(request._request, username=name, password=given["password"])
            if user is None:
                raise InputError(_("The user name or the password is wrong."))
        auth.login(request, user)
        return Response(session(request))

    @extend_schema(summary="Sign out", responses={204: None})
    def delete(self, request: Request) -> Response:
        auth.logout(request._request)
        return Response(status=204)


class PasswordView(APIView):
    @extend_schema(
        summary="Change your password, which ends your other sessions and revokes your API tokens",
        request=PasswordChangeSerializer,
        responses={204: None},
    )
    def put(self, request: Request) -> Response:
        with limits.password_of(request, caller(request).username):
            services.change_password(user=caller(request), **body(PasswordChangeSerializer, request))
        auth.update_session_auth_hash(request, caller(request))
        return Response(status=204)


class TokensView(APIView):
    @extend_schema(summary="Your API tokens", responses=TokenSerializer(many=True))
    def get(self, request: Request) -> Response:
        return Response(TokenSerializer(caller(request).tokens.order_by("pk"), many=True).data)

    @extend_schema(
        summary="Create an API token", request=TokenSerializer, responses={201: NewTokenSerializer}
    )
    def post(self, request: Request) -> Response:
        token, secret = services.create_token(user=caller(request), **body(TokenSerializer, request))
        return Response({"id": token.pk, "secret": secret}, status=201)


class TokenView(APIView):
    @extend_schema(summary="Revoke an API token", responses={204: None})
    def delete(self, request: Request, token_id: int) -> Response:
        services.revoke_token(user=caller(request), token_id=token_id)
        return Response(status=204)
