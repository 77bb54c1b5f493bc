"""Changing a password, and resetting a forgotten one."""

from django.contrib import auth
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.accounts import limits, resets, services
from annotation.api.framework.authentication import caller, require_same_site
from annotation.api.framework.bodies import Serializer, body
from annotation.api.sessions import PersonSerializer, SessionSerializer, session


class PasswordChangeSerializer(Serializer):
    current = serializers.CharField(max_length=1000, trim_whitespace=False)
    new = serializers.CharField(max_length=1000, trim_whitespace=False)


class EmailChangeSerializer(Serializer):
    email = serializers.EmailField(max_length=254, allow_blank=True)
    current = serializers.CharField(max_length=1000, trim_whitespace=False, help_text="Your password.")


class ForgottenSerializer(Serializer):
    username = serializers.CharField(max_length=150)


class NewPasswordSerializer(Serializer):
    password = serializers.CharField(max_length=1000, trim_whitespace=False)


class PasswordView(APIView):
    @extend_schema(
        summary="Change your password, which ends your other sessions and revokes your API tokens",
        request=PasswordChangeSerializer,
        responses={204: None},
    )
    def put(self, request: Request) -> Response:
        with limits.password_attempt(caller(request).username, request.META.get("REMOTE_ADDR")):
            services.change_password(user=caller(request), **body(PasswordChangeSerializer, request))
        auth.update_session_auth_hash(request, caller(request))
        return Response(status=204)


class EmailView(APIView):
    @extend_schema(
        summary="Set where your reset links go", request=EmailChangeSerializer, responses={204: None}
    )
    def put(self, request: Request) -> Response:
        with limits.password_attempt(caller(request).username, request.META.get("REMOTE_ADDR")):
            services.change_email(user=caller(request), **body(EmailChangeSerializer, request))
        return Response(status=204)


class ForgottenView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="Mail a reset link, if the account has an address",
        request=ForgottenSerializer,
        responses={202: None},
    )
    def post(self, request: Request) -> Response:
        require_same_site(request)
        limits.WRONG_FROM_AN_ADDRESS.hit(request.META.get("REMOTE_ADDR"))
        resets.mail_link(**body(ForgottenSerializer, request))
        return Response(status=202)


class ResetView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(summary="Whose password a link resets", responses=PersonSerializer)
    def get(self, request: Request, secret: str) -> Response:
        with limits.address_attempt(request.META.get("REMOTE_ADDR")):
            return Response(PersonSerializer(resets.owner_of(secret)).data)

    @extend_schema(
        summary="Choose a new password, and sign in",
        request=NewPasswordSerializer,
        responses=SessionSerializer,
    )
    def post(self, request: Request, secret: str) -> Response:
        require_same_site(request)
        with limits.address_attempt(request.META.get("REMOTE_ADDR")):
            user = resets.reset(secret=secret, **body(NewPasswordSerializer, request))
        auth.login(request, user)
        return Response(session(request))
