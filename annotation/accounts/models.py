from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    """A superuser is a site admin: they create projects and are an admin of every one."""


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


class Try(models.Model):
    """One counted against a limit. They are in the database, so that all web processes share the count."""

    key = models.CharField(max_length=64, db_index=True)
    expires_at = models.DateTimeField(db_index=True)
