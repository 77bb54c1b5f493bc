import os
from importlib import import_module

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "streetscribe.settings")

application = get_wsgi_application()
# Django would load the views during somebody's first request.
import_module("streetscribe.urls")
