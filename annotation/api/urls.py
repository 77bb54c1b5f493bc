"""The routes of the API, with what every endpoint does added to its view."""

import re

from django.urls import URLPattern
from rest_framework.views import APIView

from annotation.api import (
    audit,
    blurs,
    chunks,
    columns,
    costs,
    disputes,
    edits,
    ending,
    exports,
    fields,
    glyphs,
    gold,
    images,
    imports,
    invitations,
    jobs,
    leases,
    lines,
    members,
    model_comparisons,
    model_versions,
    names,
    notices,
    passwords,
    payroll,
    photos,
    planning,
    progress,
    projects,
    quality,
    rates,
    reading,
    releases,
    replacements,
    reviews,
    sessions,
    tasks,
    tokens,
)
from annotation.api.framework.idempotency import IdempotentView
from annotation.api.framework.paths import path
from annotation.api.framework.views import StrictView

ROUTES: dict[str, type[APIView]] = {
    "session": sessions.SessionView,
    "password": passwords.PasswordView,
    "email": passwords.EmailView,
    "resets": passwords.ForgottenView,
    "resets/<str:secret>": passwords.ResetView,
    "tokens": tokens.TokensView,
    "tokens/<id:token_id>": tokens.TokenView,
    "projects": projects.ProjectsView,
    "projects/<id:project_id>": projects.ProjectView,
    "site-admins/<id:user_id>": members.SiteAdminView,
    "projects/<id:project_id>/archive": ending.ArchiveView,
    "projects/<id:project_id>/deletion": ending.DeletionView,
    "projects/<id:project_id>/audit": audit.AuditView,
    "projects/<id:project_id>/notices": notices.NoticesView,
    "projects/<id:project_id>/notices/<id:notice_id>": notices.NoticeView,
    "projects/<id:project_id>/members": members.MembersView,
    "projects/<id:project_id>/members/<id:user_id>/contributor": members.ContributorView,
    "projects/<id:project_id>/members/<id:user_id>/reset-link": members.ResetLinkView,
    "projects/<id:project_id>/members/<id:user_id>": members.MemberView,
    "projects/<id:project_id>/members/<id:user_id>/pause": members.PauseView,
    "projects/<id:project_id>/invitations": invitations.InvitationsView,
    "projects/<id:project_id>/invitations/<id:invitation_id>": invitations.InvitationView,
    "join/<str:secret>": invitations.JoinView,
    "projects/<id:project_id>/jobs": jobs.JobsView,
    "jobs/<id:job_id>": jobs.JobView,
    "jobs/<id:job_id>/cancel": jobs.JobCancelView,
    "jobs/<id:job_id>/retry": jobs.JobRetryView,
    "projects/<id:project_id>/uploads": imports.UploadsView,
    "uploads/<id:upload_id>/files": imports.UploadFilesView,
    "uploads/<id:upload_id>/preview": imports.UploadPreviewView,
    "uploads/<id:upload_id>/import": imports.UploadImportView,
    "projects/<id:project_id>/bucket-imports": imports.BucketImportView,
    "projects/<id:project_id>/contributions": imports.ContributionsView,
    "projects/<id:project_id>/images": images.ImagesView,
    "projects/<id:project_id>/images/count": images.ImageCountView,
    "projects/<id:project_id>/images/ids": images.ImageIdsView,
    "projects/<id:project_id>/columns": columns.ColumnsView,
    "projects/<id:project_id>/columns/remove": columns.RemoveColumnView,
    "images/<id:image_id>": images.ImageView,
    "projects/<id:project_id>/images/erase": images.EraseView,
    "projects/<id:project_id>/images/tag": images.TagView,
    "photos/<slug:key>": photos.CurrentPhotoView,
    "photos/<slug:key>/crop": photos.CropView,
    "photos/<slug:key>/file": photos.PhotoView,
    "photos/<slug:key>/thumbnail": photos.ThumbnailView,
    "photos/<slug:key>/original": photos.OriginalView,
    "photos/<slug:key>/unblurred": photos.UnblurredView,
    "photos/<slug:key>/covers": blurs.CoversView,
    "photos/<slug:key>/covers/<slug:cover>": blurs.CoverView,
    "photos/<slug:key>/kept-covers": blurs.KeptCoversView,
    "projects/<id:project_id>/blur-reviews": blurs.BlurReviewsView,
    "projects/<id:project_id>/blurring": blurs.BlurringView,
    "projects/<id:project_id>/images/blur": blurs.BlurView,
    "projects/<id:project_id>/tasks": tasks.TasksView,
    "projects/<id:project_id>/tasks/withdraw": tasks.WithdrawTasksView,
    "projects/<id:project_id>/late-work": leases.LateWorkView,
    "projects/<id:project_id>/claim": leases.ClaimView,
    "leases/<id:lease_id>/draft": leases.DraftView,
    "leases/<id:lease_id>/submit": leases.SubmitView,
    "leases/<id:lease_id>/skip": leases.SkipView,
    "leases/<id:lease_id>/activity": leases.LabellingActivityView,
    "leases/<id:lease_id>/read": reading.ReadView,
    "leases/<id:lease_id>/suggest-fields": fields.SuggestFieldsView,
    "leases/<id:lease_id>/read-name": reading.ReadNameView,
    "projects/<id:project_id>/review": reviews.ReviewClaimView,
    "review-items/<id:item_id>/verdict": reviews.VerdictView,
    "review-items/<id:item_id>/activity": reviews.ReviewActivityView,
    "projects/<id:project_id>/chunks": chunks.ChunksView,
    "chunks/<id:chunk_id>/close": chunks.CloseChunkView,
    "projects/<id:project_id>/feedback": disputes.FeedbackView,
    "projects/<id:project_id>/disputes": disputes.DisputesView,
    "faults/<id:fault_id>/dispute": disputes.DisputeView,
    "disputes/<id:dispute_id>/decision": disputes.DecisionView,
    "projects/<id:project_id>/gold": gold.GoldView,
    "projects/<id:project_id>/gold/add": gold.AddGoldView,
    "projects/<id:project_id>/gold/retire": gold.RetireGoldView,
    "projects/<id:project_id>/screening": quality.ScreeningView,
    "projects/<id:project_id>/quality": quality.QualityView,
    "projects/<id:project_id>/pass-curve": quality.PassCurveView,
    "projects/<id:project_id>/waiting": progress.WaitingView,
    "projects/<id:project_id>/record": progress.RecordView,
    "projects/<id:project_id>/progress": progress.ProgressView,
    "projects/<id:project_id>/hours": costs.HoursView,
    "projects/<id:project_id>/dashboard": costs.DashboardView,
    "projects/<id:project_id>/rates": rates.RatesView,
    "projects/<id:project_id>/rates/<id:rate_id>": rates.RateView,
    "projects/<id:project_id>/adjustments": payroll.AdjustmentsView,
    "projects/<id:project_id>/payroll": payroll.PayrollView,
    "projects/<id:project_id>/payroll/file": payroll.PayrollFileView,
    "projects/<id:project_id>/periods": payroll.PeriodsView,
    "projects/<id:project_id>/releases": releases.ReleasesView,
    "projects/<id:project_id>/releases/<id:release_id>": releases.ReleaseView,
    "projects/<id:project_id>/exports": exports.ExportsView,
    "jobs/<id:job_id>/download": exports.DownloadView,
    "projects/<id:project_id>/field-counts": fields.FieldCountsView,
    "projects/<id:project_id>/statistics": exports.StatisticsView,
    "projects/<id:project_id>/training": model_versions.TrainingView,
    "projects/<id:project_id>/models": model_versions.ModelsView,
    "projects/<id:project_id>/models/<id:number>": model_versions.ModelView,
    "projects/<id:project_id>/models/<id:number>/activate": model_versions.ActivateView,
    "projects/<id:project_id>/models/<id:number>/download": model_versions.ModelDownloadView,
    "projects/<id:project_id>/models/<id:number>/mistakes": model_comparisons.MistakesView,
    "projects/<id:project_id>/models/<id:number>/comparison/<id:rival>": model_comparisons.ComparisonView,
    "projects/<id:project_id>/models/<id:number>/differences/<id:rival>": model_comparisons.DifferencesView,
    "projects/<id:project_id>/prefill": model_versions.PrefillView,
    "projects/<id:project_id>/scoring": planning.ScoringView,
    "projects/<id:project_id>/selection": planning.SelectionView,
    "projects/<id:project_id>/learning": planning.LearningView,
    "projects/<id:project_id>/plan": planning.PlanView,
    "projects/<id:project_id>/savings": planning.SavingsView,
    "projects/<id:project_id>/glyphs": glyphs.GlyphsView,
    "projects/<id:project_id>/fonts": glyphs.FontsView,
    "projects/<id:project_id>/fonts/<id:font_id>": glyphs.FontView,
    "projects/<id:project_id>/lettering": glyphs.LetteringView,
    "projects/<id:project_id>/shape-search": glyphs.ShapeSearchView,
    "leases/<id:lease_id>/lookup": glyphs.LookupView,
    "projects/<id:project_id>/names": names.NamesView,
    "projects/<id:project_id>/names/remove": names.RemoveNameView,
    "leases/<id:lease_id>/names": names.CompletionsView,
    "photos/<slug:key>/edits": edits.EditsView,
    "projects/<id:project_id>/reopen": edits.ReopenView,
    "edits/<id:edit_id>/save": edits.SaveEditView,
    "edits/<id:edit_id>/activity": edits.EditActivityView,
    "labels/<id:label_id>/restore": edits.RestoreView,
    "projects/<id:project_id>/send-back": edits.SendBackView,
    "projects/<id:project_id>/lines": lines.LinesView,
    "projects/<id:project_id>/lines/checks": lines.LineChecksView,
    "labels/<id:label_id>/lines/<id:position>": lines.LineView,
    "labels/<id:label_id>/lines/<id:position>/crop": lines.LineCropView,
    "projects/<id:project_id>/replacements": replacements.ReplacementsView,
    "replacements/<id:replacement_id>": replacements.ReplacementView,
    "replacements/<id:replacement_id>/lines": replacements.ReplacedLinesView,
    "replacements/<id:replacement_id>/start": replacements.StartReplacementView,
    "replacements/<id:replacement_id>/undo": replacements.UndoReplacementView,
}
ROUTES |= {
    f"edits/<id:edit_id>/{name}": type(f"Edit{view.__name__}", (view,), {"__module__": view.__module__})
    for name in ("read", "read-name", "suggest-fields", "lookup", "names")
    if (view := ROUTES[f"leases/<id:lease_id>/{name}"])
}
"""The editor has the same help in an edit as in a task."""

UNKEYED = (
    # Labelling and review are idempotent already, and too frequent for more queries.
    r"(leases|review-items|edits)/.*",
    r"projects/<id:project_id>/(claim|review|reopen)",
    # An edit that is made already changes nothing, and neither does a second preview of a replace.
    r"labels/.*",
    r"projects/<id:project_id>/(send-back|replacements)",
    # Files, names and blurs are keyed by content, and a search changes nothing. All are too slow for a lock.
    r"uploads/<id:upload_id>/files",
    r"projects/<id:project_id>/(contributions|fonts|names|columns|shape-search)",
    r"photos/.*",
    # These answer with a cookie or hash a password, and their caller may be nobody yet.
    r"session|password|email|resets(/.*)?|join/.*",
)
"""The routes that ignore an `Idempotency-Key`. Every other write is carried out once for each key."""

WHILE_ARCHIVED = (
    r"projects/<id:project_id>/(archive|deletion|exports|shape-search|notices/.*)|jobs/.*",
    # People's privacy, their access and their pay don't end with the project.
    r"projects/<id:project_id>/(images/erase|members/<id:user_id>|adjustments|periods)",
    r"photos/<slug:key>/covers",
)
"""The writes that an archived project allows."""


def _route(address: str, view: type[APIView]) -> URLPattern:
    unkeyed = any(re.fullmatch(pattern, address) for pattern in UNKEYED)
    bases = (StrictView, view) if unkeyed else (IdempotentView, StrictView, view)
    # The API's description takes an operation's id and tag from these names.
    extended: type[APIView] = type(
        view.__name__,
        bases,
        {
            "__module__": view.__module__,
            "works_while_archived": any(re.fullmatch(pattern, address) for pattern in WHILE_ARCHIVED),
        },
    )
    return path(f"api/{address}", extended.as_view())


urlpatterns = [_route(address, view) for address, view in ROUTES.items()]
