from django.urls import path

from annotation.jobs import api

urlpatterns = [
    path("projects/<int:project_id>/jobs", api.JobsView.as_view()),
    path("jobs/<int:job_id>", api.JobView.as_view()),
    path("jobs/<int:job_id>/cancel", api.JobCancelView.as_view()),
    path("jobs/<int:job_id>/retry", api.JobRetryView.as_view()),
]
