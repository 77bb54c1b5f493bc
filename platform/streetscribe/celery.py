"""The Celery app. Its messages only name rows of the jobs table."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "streetscribe.settings")

app = Celery("streetscribe")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# The current app is per thread, and web requests run in threads of their own.
app.set_default()
