"""How far a project is, and what a person has done and has left to do."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.framework.access import project_for, require
from annotation.api.framework.authentication import caller
from annotation.api.framework.bodies import Serializer
from annotation.labeling.models import Kind
from annotation.projects.models import Pause, Project, Role
from annotation.reports import personal, progress
from annotation.review.models import Queue


class TaskQueueSerializer(Serializer):
    kind = serializers.ChoiceField(Kind.choices)
    tasks = serializers.IntegerField()
    rework = serializers.IntegerField(help_text="Of those, your own returned work.")


class ReviewsSerializer(Serializer):
    queue = serializers.ChoiceField(Queue.choices)
    items = serializers.IntegerField()


class WaitingSerializer(Serializer):
    queues = TaskQueueSerializer(many=True)
    reviews = ReviewsSerializer(many=True, help_text="Empty for annotators.")
    paused = serializers.BooleanField()
    paused_for = serializers.ChoiceField(
        Pause.values, allow_blank=True, help_text="Why the caller gets no work."
    )
    may_contribute = serializers.BooleanField()
    out_of_budget = serializers.BooleanField()


class StageSerializer(Serializer):
    kind = serializers.ChoiceField(Kind.choices)
    to_label = serializers.IntegerField()
    rework = serializers.IntegerField()
    in_review = serializers.IntegerField()
    accepted = serializers.IntegerField()


class SplitsSerializer(Serializer):
    train = serializers.IntegerField()
    val = serializers.IntegerField()
    test = serializers.IntegerField()


class ProgressSerializer(Serializer):
    images = serializers.IntegerField()
    blurring = serializers.IntegerField(help_text="Images that wait to be blurred.")
    tags = serializers.ListField(child=serializers.CharField())
    untouched = serializers.IntegerField(help_text="Images with no label and no task.")
    untouched_for_weak = serializers.IntegerField(help_text="Of those, the ones outside val and test.")
    promotable = serializers.IntegerField(help_text="Images with a weak label and no full label or task.")
    confirmable = serializers.IntegerField(
        help_text="Of those, the ones with matches that nobody has confirmed."
    )
    flagged = serializers.IntegerField(
        help_text="Of those, the ones with a keyword that the model can't find."
    )
    splits = SplitsSerializer()
    stages = StageSerializer(many=True)


class OwnWorkSerializer(Serializer):
    kind = serializers.ChoiceField(Kind.choices)
    accepted = serializers.IntegerField()
    in_review = serializers.IntegerField()
    returned = serializers.IntegerField()


class OwnAdjustmentSerializer(Serializer):
    day = serializers.DateField()
    amount = serializers.DecimalField(max_digits=16, decimal_places=2)
    reason = serializers.CharField()


class RecordSerializer(Serializer):
    adjustments = OwnAdjustmentSerializer(many=True, help_text="The latest 50.")
    work = OwnWorkSerializer(many=True)
    units = serializers.IntegerField(help_text="Your lines and keywords in finished spot-checks.")
    wrong = serializers.IntegerField()
    seconds = serializers.FloatField()
    earnings = serializers.DecimalField(max_digits=16, decimal_places=2)
    currency = serializers.CharField()


class WaitingView(APIView):
    @extend_schema(summary="The work that waits for you", responses=WaitingSerializer)
    def get(self, request: Request, project_id: int) -> Response:
        role = require(request, project_id, Role.ANNOTATOR)
        return Response(progress.waiting_for(Project.objects.get(pk=project_id), caller(request), role))


class ProgressView(APIView):
    @extend_schema(summary="Images by stage and split (admin)", responses=ProgressSerializer)
    def get(self, request: Request, project_id: int) -> Response:
        return Response(progress.progress(project_for(request, project_id, Role.ADMIN)))


class RecordView(APIView):
    @extend_schema(summary="Your work, accuracy, hours and earnings", responses=RecordSerializer)
    def get(self, request: Request, project_id: int) -> Response:
        return Response(
            personal.work_summary(project_for(request, project_id, Role.ANNOTATOR), caller(request))
        )
