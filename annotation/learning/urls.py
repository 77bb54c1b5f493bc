from annotation.learning import api
from annotation.rest.paths import path

urlpatterns = [
    path("projects/<id:project_id>/training", api.TrainingView.as_view()),
    path("projects/<id:project_id>/models", api.ModelsView.as_view()),
    path("projects/<id:project_id>/prefill", api.PrefillView.as_view()),
]
