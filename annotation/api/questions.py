"""The inbox: annotators' questions, and their skips."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.framework.access import project_for, require
from annotation.api.framework.authentication import caller
from annotation.api.framework.bodies import (
    PageQuerySerializer,
    Serializer,
    body,
    page,
    page_serializer,
    query,
)
from annotation.api.labels import PointsField
from annotation.api.photos import PhotoSerializer
from annotation.guidance import questions
from annotation.guidance.models import Question
from annotation.labeling.models import Kind, Purpose
from annotation.projects.models import Role
from annotation.reports import guidance


class InboxItemSerializer(Serializer):
    id = serializers.IntegerField()
    at = serializers.DateTimeField()
    username = serializers.CharField()
    kind = serializers.ChoiceField(Kind.choices)
    purpose = serializers.ChoiceField(Purpose.choices)
    image = serializers.IntegerField()
    photo = PhotoSerializer()


class QuestionSerializer(InboxItemSerializer):
    text = serializers.CharField()
    points = PointsField(allow_null=True, help_text="The line that it is about.")
    answer = serializers.CharField(allow_blank=True)
    answered_by = serializers.CharField(allow_null=True)


class SkippedTaskSerializer(InboxItemSerializer):
    reason = serializers.CharField(allow_blank=True)


class QuestionQuerySerializer(PageQuerySerializer):
    open = serializers.BooleanField(default=False, help_text="Only those without an answer.")


class NewAnswerSerializer(Serializer):
    text = serializers.CharField(max_length=2000)
    to_guidelines = serializers.BooleanField(default=False, help_text="Append both to the guidelines.")


class QuestionsView(APIView):
    @extend_schema(
        summary="Annotators' questions, newest first (admin)",
        parameters=[QuestionQuerySerializer],
        responses=page_serializer(QuestionSerializer),
    )
    def get(self, request: Request, project_id: int) -> Response:
        asked = project_for(request, project_id, Role.ADMIN).questions.all()
        if query(QuestionQuerySerializer, request)["open"]:
            asked = asked.filter(answer="")
        whole = asked.select_related("lease__user", "lease__task__image", "answered_by")
        return Response(page(whole, request, guidance.question_rows))


class AnswerView(APIView):
    @extend_schema(
        summary="Answer a question, which returns its task (admin)",
        request=NewAnswerSerializer,
        responses={204: None},
    )
    def post(self, request: Request, question_id: int) -> Response:
        question = Question.objects.get(pk=question_id)
        require(request, question.project_id, Role.ADMIN)
        questions.answer(question=question, by=caller(request), **body(NewAnswerSerializer, request))
        return Response(status=204)


class SkipsView(APIView):
    @extend_schema(
        summary="Skipped tasks with their reasons, newest first (admin)",
        parameters=[PageQuerySerializer],
        responses=page_serializer(SkippedTaskSerializer),
    )
    def get(self, request: Request, project_id: int) -> Response:
        skipped = guidance.skips(project_for(request, project_id, Role.ADMIN))
        return Response(page(skipped, request, guidance.skip_rows))
