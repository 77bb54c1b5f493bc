from annotation.datasets import api_in, api_out
from annotation.rest.paths import path

urlpatterns = [
    path("projects/<id:project_id>/uploads", api_in.UploadsView.as_view()),
    path("uploads/<id:upload_id>/files", api_in.UploadFilesView.as_view()),
    path("uploads/<id:upload_id>/preview", api_in.UploadPreviewView.as_view()),
    path("uploads/<id:upload_id>/import", api_in.UploadImportView.as_view()),
    path("projects/<id:project_id>/bucket-imports", api_in.BucketImportView.as_view()),
    path("projects/<id:project_id>/contributions", api_in.ContributionsView.as_view()),
    path("projects/<id:project_id>/releases", api_out.ReleasesView.as_view()),
    path("projects/<id:project_id>/releases/<id:release_id>", api_out.ReleaseView.as_view()),
    path("projects/<id:project_id>/exports", api_out.ExportsView.as_view()),
    path("jobs/<id:job_id>/download", api_out.DownloadView.as_view()),
]
