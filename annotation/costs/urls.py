from django.urls import path

from annotation.costs import api

urlpatterns = [path("projects/<int:project_id>/rates", api.RatesView.as_view())]
