"""Links that let somebody choose a new password. Each works once, for a day."""

import logging
from threading import Thread

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator as tokens
from django.core.mail import EmailMessage
from django.db import transaction
from django.utils.translation import gettext as _

from annotation.accounts import limits, selectors, services
from annotation.accounts.models import User
from annotation.rest.errors import Conflict

logger = logging.getLogger(__name__)


def path_for(user: User) -> str:
    return f"/reset/{user.pk}.{tokens.make_token(user)}"


def owner_of(secret: str) -> User:
    number, _dot, token = secret.partition(".")
    known = number.isascii() and number.isdigit() and len(number) < 16
    user = User.objects.filter(pk=number, is_active=True).first() if known else None
    if user is None or not tokens.check_token(user, token):
        raise Conflict("link_spent", _("This link has expired or been used up. Ask for a new one."))
    return user


@transaction.atomic
def reset(*, secret: str, password: str) -> User:
    """Whoever knew the old password loses their sessions, and the API tokens that they may have made."""
    services.lock(owner_of(secret))
    user = owner_of(secret)
    services.set_password(user, password)
    user.tokens.all().delete()
    return user


def mail_link(*, username: str) -> None:
    """Neither the answer nor its time tells whether the account exists, or has an address."""
    if not settings.SENDS_MAIL:
        raise Conflict("no_mail", _("This site sends no mail. Ask an admin for a link."))
    limits.RESET_MAILS.spend(limits.folded(username))
    if (user := selectors.named(username)) and user.email and user.is_active:
        text = _(
            "Somebody asked for a new password for %(name)s. To choose one, open this link within a day:"
            "\n\n%(link)s\n\nIf that was not you, do nothing."
        ) % {"name": user.username, "link": settings.PUBLIC_URL + path_for(user)}
        message = EmailMessage(_("Your Streetscribe password"), text, to=[user.email])
        Thread(target=_send, args=[message]).start()


def _send(message: EmailMessage) -> None:
    try:
        message.send()
    except OSError as error:
        logger.error("A password reset link could not be mailed: %s", error)
