"""API tokens."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.accounts import services
from annotation.accounts.models import ApiToken
from annotation.api.framework.authentication import caller
from annotation.api.framework.bodies import Serializer, body


class TokenSerializer(serializers.ModelSerializer[ApiToken]):
    class Meta:
        model = ApiToken
        fields = ["id", "name", "created_at"]


class NewTokenSerializer(Serializer):
    id = serializers.IntegerField()
    secret = serializers.CharField(help_text="Shown only this once.")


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
