import hashlib

from django.db.models import QuerySet
from django.utils import timezone

from annotation.accounts.models import ApiToken, Invitation, User


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def has_site_admin() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def live_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(uses_left__gt=0, expires_at__gt=timezone.now())


def token_owner(secret: str) -> User | None:
    token = ApiToken.objects.select_related("user").filter(secret_hash=digest(secret)).first()
    return token.user if token and token.user.is_active else None


def named(username: str) -> User | None:
    """Whatever its case or width."""
    return User.objects.filter(username__iexact=User.normalize_username(username)).first()
