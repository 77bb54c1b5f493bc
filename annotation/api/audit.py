"""A project's audit log."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.framework.access import project_for
from annotation.api.framework.bodies import PageQuerySerializer, page, page_serializer, query
from annotation.projects.models import AuditEntry, Role

TOPICS = {
    "people": (
        "invited",
        "invitation_revoked",
        "joined",
        "member_added",
        "site_admin_added",
        "site_admin_removed",
        "reset_link_made",
        "role_changed",
        "paused",
        "resumed",
        "contributor_added",
        "contributor_removed",
    ),
    "privacy": (
        "imported",
        "declared_anonymous",
        "declaration_revoked",
        "cover_added",
        "cover_removed",
        "covers_kept",
        "erased",
    ),
    "pay": ("rate_set", "rate_deleted", "adjusted", "period_closed"),
    "policy": (
        "project_created",
        "copied",
        "example_added",
        "example_removed",
        "archived",
        "unarchived",
        "settings_changed",
        "gold_added",
        "gold_retired",
    ),
    "verdicts": ("check_passed", "check_failed", "label_faulted", "fault_upheld", "fault_overturned"),
    "edits": (
        "label_edited",
        "label_restored",
        "labels_replaced",
        "replace_started",
        "replace_undone",
        "sent_to_review",
        "sent_to_rework",
    ),
    "models": (
        "model_activated",
        "model_deleted",
        "pretrained_changed",
        "training_started",
        "val_set_aside",
        "weak_held_out",
        "font_added",
        "font_removed",
        "names_added",
        "names_replaced",
        "names_cleared",
        "name_removed",
    ),
}


class AuditEntrySerializer(serializers.ModelSerializer[AuditEntry]):
    actor = serializers.CharField(
        source="actor.username", allow_null=True, help_text="Null for the command line or the system."
    )
    details = serializers.DictField()

    class Meta:
        model = AuditEntry
        fields = ["id", "actor", "action", "details", "created_at"]


class AuditQuerySerializer(PageQuerySerializer):
    topic = serializers.ChoiceField(list(TOPICS), required=False)


class AuditView(APIView):
    @extend_schema(
        summary="Who changed what, newest first (admin)",
        parameters=[AuditQuerySerializer],
        responses=page_serializer(AuditEntrySerializer),
    )
    def get(self, request: Request, project_id: int) -> Response:
        entries = project_for(request, project_id, Role.ADMIN).audit_log.select_related("actor")
        if topic := query(AuditQuerySerializer, request).get("topic"):
            entries = entries.filter(action__in=TOPICS[topic])
        return Response(page(entries, request, lambda rows: AuditEntrySerializer(rows, many=True).data))
