from annotation.costs import api
from annotation.rest.paths import path

urlpatterns = [
    path("projects/<id:project_id>/rates", api.RatesView.as_view()),
    path("projects/<id:project_id>/rates/<id:rate_id>", api.RateView.as_view()),
]
