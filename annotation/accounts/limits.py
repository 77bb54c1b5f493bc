"""Rate limits on passwords, links, invitations and reset mails."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from annotation.accounts import names, selectors
from annotation.accounts.models import RateLimitHit
from annotation.errors import RateLimited

MINUTE, HOUR = timedelta(minutes=1), timedelta(hours=1)


@dataclass(frozen=True, slots=True)
class RateLimit:
    name: str
    count: int
    within: timedelta

    def hit(self, who: object) -> RateLimitHit:
        """Count one attempt, or raise `RateLimited`.

        The attempt is stored before the others are counted, so that concurrent ones can't all slip through.
        """
        now, key = timezone.now(), selectors.digest(f"{self.name} {who}")
        RateLimitHit.objects.filter(expires_at__lte=now).delete()
        own = RateLimitHit.objects.create(key=key, expires_at=now + self.within)
        ends = list(
            RateLimitHit.objects.filter(key=key).order_by("expires_at").values_list("expires_at", flat=True)
        )
        if len(ends) > self.count:
            own.delete()
            raise RateLimited((ends[0] - now).total_seconds())
        return own

    @contextmanager
    def count_failure(self, who: object) -> Iterator[None]:
        """Count an attempt only if the block raises an error other than `RateLimited`."""
        own = self.hit(who)
        try:
            yield
        except RateLimited:
            own.delete()
            raise
        own.delete()


WRONG_PASSWORDS = RateLimit("password", 20, MINUTE)
WRONG_PASSWORDS_HOURLY = RateLimit("password hourly", 100, HOUR)
WRONG_FROM_AN_ADDRESS = RateLimit("address", 120, MINUTE)
"""Wrong passwords and links from one IP address. It is high, since a crowd may share an address."""
INVITATIONS = RateLimit("invitations", 120, MINUTE)
RESET_MAILS = RateLimit("reset mails", 3, HOUR)


def address_attempt(address: str | None) -> AbstractContextManager[None]:
    return WRONG_FROM_AN_ADDRESS.count_failure(address)


@contextmanager
def password_attempt(username: str, address: str | None) -> Iterator[None]:
    name = username_key(username)
    with (
        address_attempt(address),
        WRONG_PASSWORDS.count_failure(name),
        WRONG_PASSWORDS_HOURLY.count_failure(name),
    ):
        yield


def username_key(username: str) -> str:
    return names.normalized(username).casefold()
