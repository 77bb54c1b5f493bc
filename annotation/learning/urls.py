from annotation.learning import api
from annotation.rest.paths import path

urlpatterns = [
    path("projects/<id:project_id>/training", api.TrainingView.as_view()),
    path("projects/<id:project_id>/models", api.ModelsView.as_view()),
    path("projects/<id:project_id>/models/<id:number>/activate", api.ActivateView.as_view()),
    path("projects/<id:project_id>/models/<id:number>/download", api.ModelDownloadView.as_view()),
    path("projects/<id:project_id>/models/<id:number>/mistakes", api.MistakesView.as_view()),
    path("projects/<id:project_id>/prefill", api.PrefillView.as_view()),
    path("projects/<id:project_id>/scoring", api.ScoringView.as_view()),
    path("projects/<id:project_id>/selection", api.SelectionView.as_view()),
    path("projects/<id:project_id>/screening", api.ScreeningView.as_view()),
]
