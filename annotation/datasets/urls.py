from django.urls import path

from annotation.datasets import api

urlpatterns = [
    path("projects/<int:project_id>/uploads", api.UploadsView.as_view()),
    path("uploads/<int:upload_id>/files", api.UploadFilesView.as_view()),
    path("uploads/<int:upload_id>/import", api.UploadImportView.as_view()),
    path("projects/<int:project_id>/exports", api.ExportsView.as_view()),
    path("jobs/<int:job_id>/download", api.DownloadView.as_view()),
]
