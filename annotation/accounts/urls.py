from annotation.accounts import api
from annotation.rest.paths import path

urlpatterns = [
    path("session", api.SessionView.as_view()),
    path("password", api.PasswordView.as_view()),
    path("tokens", api.TokensView.as_view()),
    path("tokens/<id:token_id>", api.TokenView.as_view()),
]
