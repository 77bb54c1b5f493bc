from django.urls import path

from annotation.reports import api

urlpatterns = [
    path("projects/<int:project_id>/waiting", api.WaitingView.as_view()),
    path("projects/<int:project_id>/progress", api.ProgressView.as_view()),
    path("projects/<int:project_id>/images", api.ImagesView.as_view()),
    path("images/<int:image_id>", api.ImageView.as_view()),
    path("projects/<int:project_id>/chunks", api.ChunksView.as_view()),
    path("projects/<int:project_id>/hours", api.HoursView.as_view()),
]
