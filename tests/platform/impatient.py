"""Settings under which Redis hands a message out again if it is not acknowledged within a second."""

from streetscribe.settings import *  # noqa: F403
from streetscribe.settings import CELERY_BROKER_TRANSPORT_OPTIONS

CELERY_BROKER_TRANSPORT_OPTIONS["visibility_timeout"] = 1
