"""What the site serves besides the API."""

from django.conf import settings
from django.db import connection
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from mlcore import fonts
from streetscribe import metrics, readiness

# The component library sets its theme in an inline style sheet.
CONTENT_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' blob: data:; "
    "base-uri 'none'; form-action 'self'; object-src 'none'; frame-ancestors 'none'"
)


@require_safe
@ensure_csrf_cookie
def page(request: HttpRequest) -> HttpResponse:
    """Serve the single-page app's document, for every page's path."""
    return HttpResponse(
        (settings.PAGES / "index.html").read_bytes(),
        headers={"Content-Security-Policy": CONTENT_POLICY, "Cache-Control": "no-cache"},
    )


@require_safe
def font(request: HttpRequest) -> FileResponse:
    """Serve the Chinese font, which browsers ask for only on a system that has none."""
    return FileResponse(
        fonts.SANS.open("rb"), content_type="font/otf", headers={"Cache-Control": "public, max-age=2592000"}
    )


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return HttpResponse("ok", content_type="text/plain")


@require_safe
def ready(request: HttpRequest) -> HttpResponse:
    answers = readiness.probe_all()
    return JsonResponse(answers, status=200 if all(answers[name] for name in readiness.ESSENTIAL) else 503)


@require_safe
def prometheus_metrics(request: HttpRequest) -> HttpResponse:
    given = request.headers.get("Authorization", "")
    if not (settings.METRICS_TOKEN and constant_time_compare(given, f"Bearer {settings.METRICS_TOKEN}")):
        raise Http404
    return HttpResponse(metrics.exposition(), content_type="text/plain; version=0.0.4; charset=utf-8")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    detail = _("The request was refused. If this address is the site's own, set STREETSCRIBE_URL to it.")
    return JsonResponse({"detail": detail, "code": "bad_request"}, status=400)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return JsonResponse({"detail": _("There is nothing at this address."), "code": "not_found"}, status=404)


def server_error(request: HttpRequest) -> HttpResponse:
    detail = _("Something went wrong on the server. Its log has the cause.")
    return JsonResponse({"detail": detail, "code": "server_error"}, status=500)
