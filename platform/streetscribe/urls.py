from django.urls import path, re_path
from drf_spectacular.views import SpectacularJSONAPIView

from annotation.api import urls as api
from streetscribe import views

urlpatterns = [
    *api.urlpatterns,
    path("api/schema", SpectacularJSONAPIView.as_view()),
    path("healthz", views.health),
    path("readyz", views.ready),
    path("metrics", views.prometheus_metrics),
    path("fonts/sans.otf", views.font),
    re_path(r"^(?!api/|assets/)", views.page),
]

handler400 = views.bad_request
handler404 = views.not_found
handler500 = views.server_error
