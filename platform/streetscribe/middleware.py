"""Middleware for health probes, proxies, request metrics and the content security policy."""

import logging
import time
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from streetscribe import metrics

Handler = Callable[[HttpRequest], HttpResponseBase]

logger = logging.getLogger("streetscribe.requests")

METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE")
DENY_ALL_POLICY = "default-src 'none'; frame-ancestors 'none'; sandbox"


def allow_probes_on_any_host(handle: Handler) -> Handler:
    """Exempt probes from `ALLOWED_HOSTS`: Prometheus and load balancers call each host by its own name."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path in ("/healthz", "/readyz", "/metrics"):
            request.META["HTTP_HOST"] = "localhost"
        return handle(request)

    return middleware


def trust_tls_proxy(handle: Handler) -> Handler:
    """Take the scheme and the client's address from proxy headers, if the site's URL is https.

    The server speaks no TLS itself, so such a site always has a proxy in front.
    """

    def middleware(request: HttpRequest) -> HttpResponseBase:
        given = request.META
        # A proxy that says nothing of the scheme is trusted to serve only https, as are checks on loopback.
        given.setdefault("HTTP_X_FORWARDED_PROTO", "https")
        # Over https Django wants an Origin or a Referer beside the CSRF token. Only scripts send neither.
        given.setdefault("HTTP_REFERER", settings.PUBLIC_URL)
        given["REMOTE_ADDR"] = given.get("HTTP_X_FORWARDED_FOR", given["REMOTE_ADDR"]).split(",")[-1].strip()
        return handle(request)

    return middleware if settings.BEHIND_TLS else handle


def log_and_count_requests(handle: Handler) -> Handler:
    """Log and time each request by its route, not by its path, which may hold a secret."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        began = time.perf_counter()
        response = handle(request)
        seconds, status = time.perf_counter() - began, response.status_code
        route = request.resolver_match.route if request.resolver_match else ""
        method = request.method if request.method in METHODS else "other"
        metrics.REQUESTS.labels(method, route, status).observe(seconds)
        if logger.isEnabledFor(logging.INFO) and route.startswith("api/"):
            # Asking for a user whom the view didn't load would query a database that may be down.
            user = getattr(getattr(response, "renderer_context", {}).get("request"), "_user", None)
            fields = {"method": method, "route": route, "status": status, "ms": round(1000 * seconds, 1)}
            logger.info("request", extra={"fields": fields | {"user": user and user.pk}})
        return response

    return middleware


def default_content_policy(handle: Handler) -> Handler:
    """Forbid a response without a policy of its own to run or load anything in a browser."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = handle(request)
        response.setdefault("Content-Security-Policy", DENY_ALL_POLICY)
        return response

    return middleware
