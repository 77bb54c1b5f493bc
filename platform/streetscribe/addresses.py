"""Django and Celery settings from the URLs of the file store, the broker and the mail server."""

from typing import Any
from urllib.parse import SplitResult, parse_qs, parse_qsl, unquote, urlencode, urlsplit

from mlcore.messages import InputError

SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}


def storage_settings(address: str) -> dict[str, Any]:
    """Return Django's storage settings for an S3 URL, or for the data folder if it is empty."""
    if not address:
        return {
            "BACKEND": "django.core.files.storage.FileSystemStorage",
            "OPTIONS": {"allow_overwrite": True},
        }
    error = "STREETSCRIBE_S3_URL must be like s3://bucket or https://key:secret@host:port/bucket."
    url = parse_url(address, ("s3", "http", "https"), error)
    bucket, _, folder = (f"{url.hostname}{url.path}" if url.scheme == "s3" else url.path[1:]).partition("/")
    if not bucket:
        raise InputError(error)
    options = {
        "bucket_name": bucket,
        "location": folder.strip("/"),
        "region_name": parse_qs(url.query).get("region", [None])[0],
        "max_memory_size": 32 * 2**20,
    }
    if url.scheme != "s3":
        options |= {
            "endpoint_url": f"{url.scheme}://{url.netloc.rpartition('@')[2]}",
            "addressing_style": "path",
        }
    if url.username:
        options |= {"access_key": unquote(url.username), "secret_key": unquote(url.password or "")}
    return {"BACKEND": "storages.backends.s3.S3Storage", "OPTIONS": options}


def broker_url(address: str) -> str:
    """Return Celery's address for Redis. Over TLS, Celery checks no certificate unless the address asks."""
    url = parse_url(address, ("redis", "rediss"), "REDIS_URL must be like redis://host:6379/0, or rediss://.")
    if url.scheme == "redis":
        return address
    options = {"ssl_cert_reqs": "required", "ssl_check_hostname": "true"} | dict(parse_qsl(url.query))
    # Celery takes any word that it doesn't know for "none".
    if options["ssl_cert_reqs"] not in ("required", "CERT_REQUIRED", "none", "CERT_NONE"):
        raise InputError("In REDIS_URL, ssl_cert_reqs must be required or none.")
    if options["ssl_cert_reqs"] in ("none", "CERT_NONE"):
        options["ssl_check_hostname"] = "false"
    return url._replace(query=urlencode(options)).geturl()


def mail_settings(address: str) -> dict[str, Any]:
    """Return Django's `EMAIL_*` settings for an SMTP URL, or none if it is empty."""
    if not address:
        return {}
    error = "STREETSCRIBE_SMTP_URL must be like smtp+tls://user:password@host:587, or smtps:// or smtp://."
    url = parse_url(address, tuple(SMTP_PORTS), error)
    return {
        "EMAIL_HOST": url.hostname,
        "EMAIL_PORT": url.port or SMTP_PORTS[url.scheme],
        "EMAIL_HOST_USER": unquote(url.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(url.password or ""),
        "EMAIL_USE_TLS": url.scheme == "smtp+tls",
        "EMAIL_USE_SSL": url.scheme == "smtps",
        "EMAIL_TIMEOUT": 20,
    }


def parse_url(address: str, schemes: tuple[str, ...], error: str) -> SplitResult:
    """Split the URL, or raise `error`. The message never repeats the URL, which may hold a password."""
    try:
        url = urlsplit(address)
        if url.scheme in schemes and url.hostname and url.port != 0:
            return url
    except ValueError:
        pass
    raise InputError(error)
