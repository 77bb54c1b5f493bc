from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import authentication, exceptions
from rest_framework.request import Request

from annotation.accounts import selectors
from annotation.accounts.models import User


class TokenAuthentication(authentication.TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        if (user := selectors.token_owner(key)) is None:
            raise exceptions.AuthenticationFailed(_("The API token is unknown or revoked."))
        return user, None


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = TokenAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


def require_same_site(request: Request) -> None:
    """Check the CSRF token of a browser that is not signed in, which Django REST framework doesn't.

    Browsers name the origin of every POST, so a script, which sends none, needs no token to sign in.
    """
    if "Origin" in request.headers:
        authentication.SessionAuthentication().enforce_csrf(request)


def caller(request: Request) -> User:
    if not isinstance(request.user, User):
        raise exceptions.NotAuthenticated
    return request.user
