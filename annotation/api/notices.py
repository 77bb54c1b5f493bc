"""The notices that a project's admins get."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.framework.access import project_for
from annotation.costs.services import budget
from annotation.projects import services as projects
from annotation.projects.models import Notice, Role

MOST_LISTED = 50


class NoticeSerializer(serializers.ModelSerializer[Notice]):
    details = serializers.DictField()

    class Meta:
        model = Notice
        fields = ["id", "code", "details", "created_at"]


class NoticesView(APIView):
    @extend_schema(summary="Notices (admin)", responses=NoticeSerializer(many=True))
    def get(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        # Many things spend money or free it, so the budget's notices are checked when they are read.
        budget.check_spending(project)
        notices = project.notices.filter(dismissed=False).order_by("-pk")
        return Response(NoticeSerializer(notices[:MOST_LISTED], many=True).data)


class NoticeView(APIView):
    @extend_schema(summary="Dismiss a notice (admin)", responses={204: None})
    def delete(self, request: Request, project_id: int, notice_id: int) -> Response:
        projects.dismiss_notice(project=project_for(request, project_id, Role.ADMIN), notice_id=notice_id)
        return Response(status=204)
