"""How model versions read the val photos: alone, and two side by side."""

from collections.abc import Sequence
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.framework.access import project_for
from annotation.api.framework.bodies import PageQuerySerializer, Serializer, page, page_serializer, query
from annotation.api.labels import PointsField
from annotation.api.photos import PhotoSerializer
from annotation.images.links import photo_link
from annotation.labeling.models import AcceptedLabel
from annotation.learning import judging, readings, selectors, val_set
from annotation.learning.models import Verdict
from annotation.projects.models import Role
from mlcore.metrics import OUTCOMES


class ScoresSerializer(Serializer):
    detection_precision = serializers.FloatField()
    detection_recall = serializers.FloatField()
    detection_f = serializers.FloatField()
    end_to_end_precision = serializers.FloatField()
    end_to_end_recall = serializers.FloatField()
    end_to_end_f = serializers.FloatField()
    aed = serializers.FloatField()
    one_minus_ned = serializers.FloatField()
    images = serializers.IntegerField(help_text="The fully labelled ones, which the scores above are of.")
    keywords_read = serializers.FloatField()
    weak_images = serializers.IntegerField(help_text="The weakly labelled ones, for `keywords_read`.")


class LeadSerializer(Serializer):
    photos = serializers.IntegerField()
    rival = serializers.FloatField()
    candidate = serializers.FloatField()
    low = serializers.FloatField(help_text="Of the 95% interval of `candidate` minus `rival`.")
    high = serializers.FloatField()
    won = serializers.IntegerField(help_text="The photos that the candidate read better.")
    lost = serializers.IntegerField()


class ComparisonSerializer(Serializer):
    full = LeadSerializer(allow_null=True, help_text="In end-to-end F, on full labels.")
    weak = LeadSerializer(allow_null=True, help_text="In keywords read, on held-out weak labels.")
    work = LeadSerializer(
        allow_null=True, help_text="In the share of the work on full labels that pre-fill saves, estimated."
    )


class JudgementSerializer(Serializer):
    scores = ScoresSerializer()
    rival_scores = ScoresSerializer()
    comparison = ComparisonSerializer()
    verdict = serializers.ChoiceField(Verdict.choices)


class SideBySideSerializer(JudgementSerializer):
    unread = serializers.IntegerField(help_text="Photos that are not counted yet. Ask again until it is 0.")


class MistakesQuerySerializer(PageQuerySerializer):
    limit = serializers.IntegerField(
        min_value=1, max_value=12, default=4, help_text="Each may have to be read on request."
    )


class DifferencesQuerySerializer(PageQuerySerializer):
    only = serializers.ChoiceField(["won", "lost"], required=False)


class OutcomeSerializer(Serializer):
    outcome = serializers.ChoiceField([*OUTCOMES, readings.UNLABELLED])
    points = PointsField()
    truth = serializers.CharField(allow_null=True)
    reading = serializers.CharField(allow_null=True)


class KeywordOutcomeSerializer(Serializer):
    text = serializers.CharField()
    read = serializers.BooleanField()


class ValReadingSerializer(Serializer):
    lines = OutcomeSerializer(many=True)
    keywords = KeywordOutcomeSerializer(many=True, help_text="Of a held-out weak label.")


class MistakesSerializer(ValReadingSerializer):
    name = serializers.CharField()
    photo = PhotoSerializer()


class DifferenceSerializer(Serializer):
    name = serializers.CharField()
    photo = PhotoSerializer()
    won = serializers.BooleanField(help_text="The candidate read it better; if false, the rival did.")
    candidate = ValReadingSerializer()
    rival = ValReadingSerializer()


class MistakesView(APIView):
    @extend_schema(
        summary="A version's readings of the val images, against their labels (admin)",
        parameters=[MistakesQuerySerializer],
        responses=page_serializer(MistakesSerializer),
    )
    def get(self, request: Request, project_id: int, number: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        version = selectors.version_numbered(project, number)

        def show(labels: Sequence[AcceptedLabel]) -> list[dict[str, Any]]:
            read = readings.of(version, labels)
            return [_photo(one) | readings.against_label(one, read[one.image_id]) for one in labels]

        labels = val_set.labels(project).select_related("image", "annotation")
        return Response(page(labels, request, show, MistakesQuerySerializer))


class ComparisonView(APIView):
    @extend_schema(
        summary="A version's scores beside a rival's, on the same photos; 0 is the pretrained model (admin)",
        responses=SideBySideSerializer,
    )
    def get(self, request: Request, project_id: int, number: int, rival: int) -> Response:
        photos, unread = _side_by_side(request, project_id, number, rival)
        judgement = judging.Judgement.of([photo.tallies for photo in photos])
        return Response(JudgementSerializer(judgement).data | {"unread": unread})


class DifferencesView(APIView):
    @extend_schema(
        summary="The photos that a version reads better or worse than a rival, with both readings (admin)",
        parameters=[DifferencesQuerySerializer],
        responses=page_serializer(DifferenceSerializer),
    )
    def get(self, request: Request, project_id: int, number: int, rival: int) -> Response:
        photos, _unread = _side_by_side(request, project_id, number, rival)
        only = query(DifferencesQuerySerializer, request).get("only")
        differing = {
            photo.label.pk: photo
            for photo in photos
            if photo.advantage and only in (None, "won" if photo.advantage > 0 else "lost")
        }

        def show(labels: Sequence[AcceptedLabel]) -> list[dict[str, Any]]:
            return [_difference(differing[label.pk]) for label in labels]

        labels = AcceptedLabel.objects.filter(pk__in=differing).only("pk")
        return Response(page(labels, request, show, DifferencesQuerySerializer))


def _side_by_side(
    request: Request, project_id: int, number: int, rival: int
) -> tuple[list[judging.ReadByBoth], int]:
    project = project_for(request, project_id, Role.ADMIN)
    return judging.side_by_side(
        project, selectors.version_numbered(project, number), selectors.version_numbered(project, rival)
    )


def _photo(label: AcceptedLabel) -> dict[str, Any]:
    return {"name": label.image.name, "photo": photo_link(label.image)}


def _difference(photo: judging.ReadByBoth) -> dict[str, Any]:
    return _photo(photo.label) | {
        "won": photo.advantage > 0,
        "candidate": readings.against_label(photo.label, photo.candidate),
        "rival": readings.against_label(photo.label, photo.rival),
    }
