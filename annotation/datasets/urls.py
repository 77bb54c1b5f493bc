from annotation.datasets import api
from annotation.rest.paths import path

urlpatterns = [
    path("projects/<id:project_id>/uploads", api.UploadsView.as_view()),
    path("uploads/<id:upload_id>/files", api.UploadFilesView.as_view()),
    path("uploads/<id:upload_id>/import", api.UploadImportView.as_view()),
    path("projects/<id:project_id>/exports", api.ExportsView.as_view()),
    path("jobs/<id:job_id>/download", api.DownloadView.as_view()),
]
