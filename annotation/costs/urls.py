from annotation.costs import api
from annotation.rest.paths import path

urlpatterns = [
    path("projects/<id:project_id>/rates", api.RatesView.as_view()),
    path("projects/<id:project_id>/rates/<id:rate_id>", api.RateView.as_view()),
    path("projects/<id:project_id>/adjustments", api.AdjustmentsView.as_view()),
    path("projects/<id:project_id>/payroll", api.PayrollView.as_view()),
    path("projects/<id:project_id>/payroll/file", api.PayrollFileView.as_view()),
    path("projects/<id:project_id>/periods", api.PeriodsView.as_view()),
]
