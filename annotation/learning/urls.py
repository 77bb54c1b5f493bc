from django.urls import path

from annotation.learning import api

urlpatterns = [
    path("projects/<int:project_id>/training", api.TrainingView.as_view()),
    path("projects/<int:project_id>/models", api.ModelsView.as_view()),
    path("projects/<int:project_id>/prefill", api.PrefillView.as_view()),
]
