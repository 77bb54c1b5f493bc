from annotation.reports import api, api_campaign, api_learning
from annotation.rest.paths import path

urlpatterns = [
    path("projects/<id:project_id>/waiting", api.WaitingView.as_view()),
    path("projects/<id:project_id>/record", api.RecordView.as_view()),
    path("projects/<id:project_id>/late-work", api.LateWorkView.as_view()),
    path("projects/<id:project_id>/progress", api.ProgressView.as_view()),
    path("projects/<id:project_id>/images", api.ImagesView.as_view()),
    path("images/<id:image_id>", api.ImageView.as_view()),
    path("projects/<id:project_id>/chunks", api.ChunksView.as_view()),
    path("projects/<id:project_id>/hours", api.HoursView.as_view()),
    path("projects/<id:project_id>/statistics", api.StatisticsView.as_view()),
    path("projects/<id:project_id>/dashboard", api_campaign.DashboardView.as_view()),
    path("projects/<id:project_id>/quality", api_campaign.QualityView.as_view()),
    path("projects/<id:project_id>/pass-curve", api_campaign.PassCurveView.as_view()),
    path("projects/<id:project_id>/gold", api_campaign.GoldView.as_view()),
    path("projects/<id:project_id>/learning", api_learning.LearningView.as_view()),
    path("projects/<id:project_id>/plan", api_learning.PlanView.as_view()),
    path("projects/<id:project_id>/savings", api_learning.SavingsView.as_view()),
]
