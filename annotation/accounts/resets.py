"""Links that let somebody choose a new password. Each works once, for a day."""

import logging
import re
from threading import Thread
from typing import Any

from django.conf import settings
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core.mail import EmailMessage
from django.db import transaction
from django.utils.translation import gettext as _

from annotation.accounts import limits, selectors, services
from annotation.accounts.models import User
from annotation.errors import Conflict

logger = logging.getLogger(__name__)


class _ResetTokenGenerator(PasswordResetTokenGenerator):
    """Django's reset tokens, but an admin's link also lapses when either person's roles change."""

    def __init__(self, maker: User | None) -> None:
        super().__init__()
        self._maker = maker

    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        reach = [
            (one.pk, one.is_superuser or sorted(one.memberships.values_list("project", "role")))
            for one in ((user, self._maker) if self._maker else ())
        ]
        return f"{super()._make_hash_value(user, timestamp)}{reach or ''}"


def link_path(user: User, maker: User | None = None) -> str:
    return f"/reset/{user.pk}.{f'{maker.pk}.' if maker else ''}{_ResetTokenGenerator(maker).make_token(user)}"


def owner_of(secret: str) -> User:
    if found := re.fullmatch(r"([0-9]{1,15})\.(?:([0-9]{1,15})\.)?(.*)", secret):
        people = User.objects.filter(is_active=True)
        user, maker = (people.filter(pk=number or 0).first() for number in found.groups()[:2])
        if user and _ResetTokenGenerator(maker).check_token(user, found[3]):
            return user
    raise Conflict("link_spent", _("This link has expired or been used up. Ask for a new one."))


@transaction.atomic
def reset(*, secret: str, password: str) -> User:
    """Set the password of the link's owner, which ends their sessions and revokes their API tokens."""
    services.lock(owner_of(secret))
    user = owner_of(secret)
    services.set_password(user, password)
    return user


def mail_link(*, username: str) -> None:
    """Mail the user a reset link.

    Neither the response nor its timing reveals whether the account exists or has an address.
    """
    if not settings.SENDS_MAIL:
        raise Conflict("no_mail", _("This site sends no mail. Ask an admin for a link."))
    limits.RESET_MAILS.hit(limits.username_key(username))
    if (user := selectors.named(username)) and user.email and user.is_active:
        text = _(
            "Somebody asked for a new password for %(name)s. To choose one, open this link within a day:"
            "\n\n%(link)s\n\nIf that was not you, do nothing."
        ) % {"name": user.username, "link": settings.PUBLIC_URL + link_path(user)}
        message = EmailMessage(_("Your Streetscribe password"), text, to=[user.email])
        Thread(target=_send, args=[message, user.pk]).start()


def _send(message: EmailMessage, user_id: int) -> None:
    try:
        message.send()
    except (OSError, ValueError) as error:  # The second is for an address or a login that SMTP can't encode.
        logger.error("A password reset link could not be mailed to user %s: %s", user_id, error)
