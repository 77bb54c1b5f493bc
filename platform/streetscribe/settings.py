"""Settings. One set serves a laptop and a cluster; only environment variables differ."""

import os
import sqlite3
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import django_stubs_ext

from mlcore.messages import InputError
from streetscribe import addresses, home

django_stubs_ext.monkeypatch()

PACKAGE = Path(__file__).parent
HOME = home.location()
HOME.mkdir(mode=0o700, parents=True, exist_ok=True)

SECRET_KEY = os.environ.get("STREETSCRIBE_SECRET_KEY") or home.secret_key(HOME)
PUBLIC_URL = os.environ.get("STREETSCRIBE_URL", "").rstrip("/")
DEMO = os.environ.get("STREETSCRIBE_DEMO") == "1"
DEBUG = False

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    _url_error = "STREETSCRIBE_URL must be like https://label.example.org, with no path."
    if (_address := addresses.parse_url(PUBLIC_URL, ("http", "https"), _url_error)).path:
        raise InputError(_url_error)
    ALLOWED_HOSTS.append(f"[{_address.hostname}]" if "[" in _address.netloc else str(_address.hostname))
    CSRF_TRUSTED_ORIGINS = [f"{_address.scheme}://{_address.netloc}"]
BEHIND_TLS = PUBLIC_URL.startswith("https:")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = BEHIND_TLS
if BEHIND_TLS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_HSTS_SECONDS = 180 * 24 * 3600
# These two ask that HSTS also bind other hosts of the domain, which is not for this site to decide.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# Browsers share cookies between the ports of a host, and the demo may run beside a real site.
SESSION_COOKIE_NAME = "streetscribe_demo" if DEMO else "streetscribe"

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "rest_framework",
    "drf_spectacular",
    "annotation.accounts",
    "annotation.projects",
    "annotation.jobs",
    "annotation.images",
    "annotation.labeling",
    "annotation.review",
    "annotation.costs",
    "annotation.lines",
    "annotation.guidance",
    "annotation.datasets",
    "annotation.names",
    "annotation.learning",
    "annotation.glyphs",
    "annotation.workflows",
    "annotation.reports",
    "streetscribe",
]
MIDDLEWARE = [
    "streetscribe.middleware.allow_probes_on_any_host",
    "streetscribe.middleware.trust_tls_proxy",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "streetscribe.middleware.log_and_count_requests",
    "streetscribe.middleware.default_content_policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "streetscribe.urls"
APPEND_SLASH = False

_database: dict[str, Any]
if _database_url := os.environ.get("DATABASE_URL"):
    try:
        _database = dict(dj_database_url.parse(_database_url))
    except ValueError:
        _database = {}
    if not _database.get("ENGINE", "").endswith(("postgresql", "sqlite3")):
        raise InputError("DATABASE_URL must be like postgres://user:password@host:5432/name.")
else:
    _database = {"ENGINE": "django.db.backends.sqlite3", "NAME": HOME / "db.sqlite3"}
if _database["ENGINE"].endswith("sqlite3"):
    if sqlite3.sqlite_version_info < (3, 35):
        raise InputError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and 3.35 or later is needed. "
            "Use a newer Python, or set DATABASE_URL to a PostgreSQL database."
        )
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL",
    }
else:
    # Only the statements of `annotation.sql` are ever prepared.
    _database["OPTIONS"] = {"connect_timeout": 5, "prepare_threshold": 1} | _database.get("OPTIONS", {})
    if _database["OPTIONS"]["prepare_threshold"] == "off":
        _database["OPTIONS"]["prepare_threshold"] = None
DATABASES = {"default": _database | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

PASSWORD_RESET_TIMEOUT = 24 * 3600
_mail = addresses.mail_settings(os.environ.get("STREETSCRIBE_SMTP_URL", ""))
globals().update(_mail)
SENDS_MAIL = bool(_mail)
DEFAULT_FROM_EMAIL = os.environ.get("STREETSCRIBE_MAIL_FROM") or f"streetscribe@{ALLOWED_HOSTS[-1]}"
if SENDS_MAIL and not PUBLIC_URL:
    raise InputError("STREETSCRIBE_SMTP_URL needs STREETSCRIBE_URL, for the links in its mail.")

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("zh-hans", "简体中文")]
LOCALE_PATHS = [PACKAGE / "locale"]
TIME_ZONE = "UTC"

STORAGES = {"default": addresses.storage_settings(os.environ.get("STREETSCRIBE_S3_URL", ""))}
MEDIA_ROOT = HOME / "files"
DATA_UPLOAD_MAX_MEMORY_SIZE = 16 * 2**20
PAGES = PACKAGE / "pages"
WHITENOISE_ROOT = PAGES
WHITENOISE_IMMUTABLE_FILE_TEST = r"^/assets/"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "annotation.api.framework.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["annotation.api.framework.json.Parser"],
    "DEFAULT_RENDERER_CLASSES": ["annotation.api.framework.json.Renderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "annotation.api.framework.json.Negotiation",
    "DEFAULT_SCHEMA_CLASS": "annotation.api.framework.schema.Schema",
    "EXCEPTION_HANDLER": "annotation.api.framework.errors.error_response",
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Streetscribe",
    "VERSION": "1",
    "DESCRIPTION": "The API that the pages use. Scripts send `Authorization: Bearer TOKEN`. "
    "A write that is sent again with the same `Idempotency-Key` header is carried out once. "
    "Unknown fields and query parameters are refused.",
    "COMPONENT_SPLIT_REQUEST": True,
    "SCHEMA_PATH_PREFIX": "/api",
    "PATH_CONVERTER_OVERRIDES": {"id": int},
    "SERVE_INCLUDE_SCHEMA": False,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "ENUM_NAME_OVERRIDES": {
        "TaskKind": "annotation.labeling.models.Kind",
        "TaskState": "annotation.labeling.models.TaskState",
        "NewTaskKind": "annotation.labeling.models.DRAWN_KINDS",
        "ChunkState": "annotation.labeling.models.ChunkState",
        "CheckState": "annotation.review.models.CheckState",
        "FaultKind": "annotation.review.models.FaultKind",
        "DisputeState": "annotation.review.models.DisputeState",
        "ReviewQueueName": "annotation.review.models.Queue",
        "WorkActivity": "annotation.costs.models.Activity",
        "PaidFor": "annotation.api.payroll.PAID_FOR",
        "CoverKind": ["face", "plate"],
        "JobState": "annotation.jobs.models.JobState",
        "LabelStanding": "annotation.reports.gallery.STANDINGS",
        "LabelState": "annotation.api.lines.STATES",
        "LineCheck": "annotation.lines.search.CHECKS",
        "FieldType": ["choice", "choices", "flag", "text"],
        "FieldScope": ["line", "photo"],
        "LineOutcome": "annotation.lines.models.LineOutcome",
        "TaskRoute": "annotation.labeling.models.Route",
        "TaskReason": "annotation.labeling.models.Reason",
        "ModelVerdict": "annotation.learning.models.Verdict",
        "ImportStanding": "annotation.datasets.models.Standing",
    },
}

if _redis_url := os.environ.get("REDIS_URL"):
    CELERY_BROKER_URL = addresses.broker_url(_redis_url)
    CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any] = {"max_retries": 0, "socket_connect_timeout": 3}
else:
    _messages = HOME / "broker"
    _messages.mkdir(exist_ok=True)
    CELERY_BROKER_URL = "localhost"  # unused, but kombu warns without one
    CELERY_BROKER_TRANSPORT = "streetscribe.broker:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "data_folder_in": str(_messages),
        "data_folder_out": str(_messages),
        "control_folder": str(_messages),
        "polling_interval": 0.05,
    }
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_DEFAULT_QUEUE = "default"
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
CELERY_BEAT_SCHEDULE = {
    app: {"task": f"annotation.{app}.tasks.sweep", "schedule": seconds, "options": {"expires": seconds * 10}}
    for app, seconds in {"jobs": 15, "learning": 60, "workflows": 300, "datasets": 3600}.items()
}

if (_log_format := os.environ.get("STREETSCRIBE_LOG_FORMAT") or "plain") not in ("plain", "json"):
    raise InputError("STREETSCRIBE_LOG_FORMAT must be plain or json.")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"},
        "json": {"()": "streetscribe.logs.JsonFormatter"},
    },
    "filters": {"links": {"()": "streetscribe.logs.RedactSecretLinks"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": _log_format, "filters": ["links"]}
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "ERROR"},
        **{own: {"level": "INFO"} for own in ("annotation", "streetscribe") if _log_format == "json"},
    },
}
METRICS_TOKEN = os.environ.get("STREETSCRIBE_METRICS_TOKEN", "")
