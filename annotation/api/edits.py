"""Editing labels that have been submitted, restoring earlier ones, and sending accepted ones back."""

from typing import Any

from django.http import Http404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.framework.access import project_for, require
from annotation.api.framework.authentication import caller
from annotation.api.framework.bodies import IdField, Serializer, body
from annotation.api.images import CountSerializer
from annotation.api.labels import LabelsSerializer
from annotation.api.leases import ActivitySerializer
from annotation.api.lines import LabelKindSerializer, require_reviewer
from annotation.api.photos import PhotoSerializer
from annotation.costs.services import hours
from annotation.images import visibility
from annotation.images.models import Image
from annotation.labeling.models import DRAWN_KINDS, Annotation, Content, EditSession
from annotation.labeling.visible import field_of
from annotation.projects.models import Project, Role
from annotation.reports import assignments
from annotation.review.models import Destination
from annotation.workflows import editing, reopening
from mlcore.messages import InputError


class EditSerializer(Serializer):
    id = serializers.IntegerField()
    annotation = serializers.IntegerField(help_text="The one that it opens with.")
    image = serializers.IntegerField(allow_null=True, help_text="Null for one's own last submit.")
    state = serializers.CharField(allow_null=True, help_text="accepted or in_review; null as `image` is.")
    kind = serializers.ChoiceField(DRAWN_KINDS)
    photo = PhotoSerializer()
    labels = LabelsSerializer()


class RevisionSerializer(LabelsSerializer, ActivitySerializer):
    """`lines` if full, `keywords` if weak: the whole label."""

    overwrite = serializers.BooleanField(
        default=False, help_text="Save even over somebody's newer changes to the same lines."
    )


class SavedSerializer(Serializer):
    annotation = serializers.IntegerField(help_text="The current one, which is new unless nothing changed.")


class RestoreSerializer(Serializer):
    expected = IdField(
        required=False, help_text="The current annotation. If it is another, nothing is saved."
    )


class SendBackSerializer(Serializer):
    to = serializers.ChoiceField(Destination.choices)
    remark = serializers.CharField(max_length=500, allow_blank=True, default="")
    kind = serializers.ChoiceField(DRAWN_KINDS, required=False, help_text="By default, full and weak labels.")
    images = serializers.ListField(child=IdField(), max_length=100_000, required=False)
    person = IdField(required=False, help_text="All the accepted work of this annotator.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("images" in attrs) == ("person" in attrs):
            raise serializers.ValidationError(_('Give either "images" or "person".'))
        return attrs


def own_session(request: Request, edit_id: int) -> EditSession:
    sessions = EditSession.objects.select_related("annotation__image__project", "user")
    session = sessions.get(pk=edit_id, user=caller(request))
    image = session.annotation.image
    require(request, image.project_id, Role.ANNOTATOR if session.reopened else Role.REVIEWER)
    visibility.refuse_erased(image)
    return session


class EditsView(APIView):
    @extend_schema(
        summary="Open a photo's current label to edit it (reviewer)",
        request=LabelKindSerializer,
        responses={201: EditSerializer},
    )
    def post(self, request: Request, key: str) -> Response:
        image = Image.objects.get(key=key)
        if image.pk in require_reviewer(request, image.project_id).hidden:
            raise Http404
        session, state = editing.open_label(
            image=image, by=caller(request), **body(LabelKindSerializer, request)
        )
        return Response(assignments.edit_session(session) | {"image": image.pk, "state": state}, status=201)


class ReopenView(APIView):
    @extend_schema(
        summary="Open your last submit to amend it, while its chunk is still filling",
        request=LabelKindSerializer,
        responses={201: EditSerializer},
    )
    def post(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ANNOTATOR)
        session = reopening.reopen(
            project=project, user=caller(request), **body(LabelKindSerializer, request)
        )
        return Response(assignments.edit_session(session) | {"image": None, "state": None}, status=201)


class SaveEditView(APIView):
    @extend_schema(
        summary="Save the edited label as a revision; safe to repeat",
        request=RevisionSerializer,
        responses=SavedSerializer,
    )
    def post(self, request: Request, edit_id: int) -> Response:
        session = own_session(request, edit_id)
        given, field = body(RevisionSerializer, request), field_of(session.annotation.kind)
        if field not in given:
            raise InputError(_('This task needs the field "%(field)s".') % {"field": field})
        saved = editing.save(
            session=session,
            given=Content(given[field], given.get("photo_fields", {})),
            seconds_ago=given.get("activity", ()),
            overwrite=given["overwrite"],
        )
        return Response({"annotation": saved.pk})


class EditActivityView(APIView):
    @extend_schema(summary="Report activity in an edit", request=ActivitySerializer, responses={204: None})
    def post(self, request: Request, edit_id: int) -> Response:
        session = own_session(request, edit_id)
        hours.record_editing(
            session=session, seconds_ago=body(ActivitySerializer, request).get("activity", ())
        )
        return Response(status=204)


class RestoreView(APIView):
    @extend_schema(
        summary="Make an earlier annotation current again, as a revision (admin)",
        request=RestoreSerializer,
        responses=SavedSerializer,
    )
    def post(self, request: Request, label_id: int) -> Response:
        earlier = Annotation.objects.select_related("image").get(pk=label_id)
        require(request, earlier.image.project_id, Role.ADMIN)
        saved = editing.restore(earlier=earlier, by=caller(request), **body(RestoreSerializer, request))
        return Response({"annotation": saved.pk})


class SendBackView(APIView):
    @extend_schema(
        summary="Send accepted labels to review or to rework (reviewer)",
        description="Photos without an accepted label are passed over, as are labels sent there already.",
        request=SendBackSerializer,
        responses=CountSerializer,
    )
    def post(self, request: Request, project_id: int) -> Response:
        hidden, project = require_reviewer(request, project_id).hidden, Project.objects.get(pk=project_id)
        asked = body(SendBackSerializer, request)
        chosen = {
            kind: set(
                asked["images"]
                if "images" in asked
                else editing.accepted_work(project, asked["person"], kind)
            )
            - hidden
            for kind in ([asked["kind"]] if "kind" in asked else dict(DRAWN_KINDS))
        }
        count = editing.send_back(
            project=project, by=caller(request), image_ids=chosen, to=asked["to"], remark=asked["remark"]
        )
        return Response({"count": count})
