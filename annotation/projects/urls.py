from django.urls import path

from annotation.projects import api, api_people

urlpatterns = [
    path("projects", api.ProjectsView.as_view()),
    path("projects/<int:project_id>", api.ProjectView.as_view()),
    path("projects/<int:project_id>/notices", api.NoticesView.as_view()),
    path("projects/<int:project_id>/notices/<int:notice_id>", api.NoticeView.as_view()),
    path("projects/<int:project_id>/members", api_people.MembersView.as_view()),
    path("projects/<int:project_id>/members/<int:user_id>", api_people.MemberView.as_view()),
    path("projects/<int:project_id>/invitations", api_people.InvitationsView.as_view()),
    path("projects/<int:project_id>/invitations/<int:invitation_id>", api_people.InvitationView.as_view()),
    path("join/<str:secret>", api_people.JoinView.as_view()),
]
