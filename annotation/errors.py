"""The refusals that services raise for a request that is well formed."""

from mlcore.messages import InputError


class Conflict(InputError):
    """The request is well formed, but the state of things doesn't allow it."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class RateLimited(Exception):
    def __init__(self, wait: float) -> None:
        super().__init__(wait)
        self.wait = wait
        """Seconds until the next try may succeed."""
