import hashlib

from django.db.models import QuerySet
from django.utils import timezone

from annotation.accounts import names
from annotation.accounts.models import ApiToken, Invitation, User
from annotation.prepared import Prepared


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def has_site_admin() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def live_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(uses_left__gt=0, expires_at__gt=timezone.now())


@Prepared
def _token_owners(secret_hash: str) -> QuerySet[User]:
    tokens = ApiToken.objects.filter(secret_hash=secret_hash)
    return User.objects.filter(pk__in=tokens.values("user"), is_active=True)


def token_owner(secret: str) -> User | None:
    return _token_owners.first(digest(secret))


def named(username: str) -> User | None:
    """Whatever its case or width."""
    return User.objects.filter(username__iexact=names.normalized(username)).first()
