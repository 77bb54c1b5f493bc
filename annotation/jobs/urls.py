from annotation.jobs import api
from annotation.rest.paths import path

urlpatterns = [
    path("projects/<id:project_id>/jobs", api.JobsView.as_view()),
    path("jobs/<id:job_id>", api.JobView.as_view()),
    path("jobs/<id:job_id>/cancel", api.JobCancelView.as_view()),
    path("jobs/<id:job_id>/retry", api.JobRetryView.as_view()),
]
