import hashlib

from django.db.models import QuerySet
from django.utils import timezone

from annotation.accounts import names
from annotation.accounts.models import ApiToken, Invitation, User

_USABLE_TOKENS = ApiToken.objects.filter(user__is_active=True).select_related("user")


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def has_site_admin() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def live_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(uses_left__gt=0, expires_at__gt=timezone.now())


def token_owner(secret: str) -> User | None:
    """Return the active user whose API token this is."""
    return next((token.user for token in _USABLE_TOKENS.filter(secret_hash=digest(secret))), None)


def named(username: str) -> User | None:
    """Return the user with this name, ignoring case and character width."""
    return User.objects.filter(username__iexact=names.normalized(username)).first()
