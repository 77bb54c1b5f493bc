"""The Celery app. Its messages only name rows of the jobs table."""

import os
import warnings

from celery import Celery
from celery.exceptions import SecurityWarning

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "streetscribe.settings")
# Django's checks would load every view into every worker.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")
# Celery warns at length about running as root, for fear of pickled messages; only JSON is accepted.
warnings.filterwarnings("ignore", category=SecurityWarning)

app = Celery("streetscribe")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# The current app is per thread, and web requests run in threads of their own.
app.set_default()
