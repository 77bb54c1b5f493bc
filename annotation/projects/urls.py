from annotation.projects import api, api_people
from annotation.rest.paths import path

urlpatterns = [
    path("projects", api.ProjectsView.as_view()),
    path("projects/<id:project_id>/audit", api.AuditView.as_view()),
    path("projects/<id:project_id>/members", api_people.MembersView.as_view()),
    path("projects/<id:project_id>/members/<id:user_id>/contributor", api_people.ContributorView.as_view()),
    path("projects/<id:project_id>/members/<id:user_id>/reset-link", api_people.ResetLinkView.as_view()),
    path("projects/<id:project_id>/invitations", api_people.InvitationsView.as_view()),
    path("projects/<id:project_id>/invitations/<id:invitation_id>", api_people.InvitationView.as_view()),
    path("join/<str:secret>", api_people.JoinView.as_view()),
]
