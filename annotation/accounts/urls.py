from annotation.accounts import api, api_resets
from annotation.rest.paths import path

urlpatterns = [
    path("session", api.SessionView.as_view()),
    path("password", api.PasswordView.as_view()),
    path("email", api_resets.EmailView.as_view()),
    path("resets", api_resets.ForgottenView.as_view()),
    path("resets/<str:secret>", api_resets.ResetView.as_view()),
    path("tokens", api.TokensView.as_view()),
    path("tokens/<id:token_id>", api.TokenView.as_view()),
]
