from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models, transaction

from annotation.accounts import names


class User(AbstractUser):
    """An account. A superuser is a site admin, who creates projects and is an admin of every one."""

    _password: str | None

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        return names.normalized(username) if isinstance(username, str) else username

    def save(self, *args: Any, **options: Any) -> None:
        """Save the user. A new password revokes the API tokens, which anyone with the old one may have made.

        It is done here so that it also holds for Django's `changepassword` command.
        """
        has_new_password = self.pk is not None and self._password is not None
        with transaction.atomic():
            super().save(*args, **options)
            if has_new_password:
                self.tokens.all().delete()


class Invitation(models.Model):
    """A link that lets people create an account. Only the hash of its secret is kept."""

    secret_hash = models.CharField(max_length=64, unique=True)
    makes_site_admin = models.BooleanField(default=False)
    uses_left = models.PositiveIntegerField()
    expires_at = models.DateTimeField()
    created_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    secret_hash = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)


class RateLimitHit(models.Model):
    """One attempt counted against a rate limit. Rows let all web processes share the count."""

    key = models.CharField(max_length=64, db_index=True)
    expires_at = models.DateTimeField(db_index=True)

    class Meta:
        db_table = "accounts_try"


class StoredAnswer(models.Model):
    """The encrypted response to a write with an `Idempotency-Key`, kept to answer a repeat of it."""

    derived = True
    """Marks a table that backups leave out."""

    key_hash = models.CharField(max_length=64, unique=True)
    fingerprint = models.CharField(max_length=64, help_text="A hash of the method, the path and the body.")
    answer = models.BinaryField()
    expires_at = models.DateTimeField(db_index=True)
