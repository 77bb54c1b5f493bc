"""The photo that the caller has open in the editor, which the model and the known names may help with."""

from dataclasses import dataclass

from rest_framework.request import Request

from annotation.api.edits import own_session
from annotation.api.leases import own_lease
from annotation.images.models import Image
from annotation.labeling.models import Task
from annotation.projects.models import Project


@dataclass(frozen=True, slots=True)
class OpenPhoto:
    project: Project
    image: Image
    task: Task | None
    """None if an admin or a reviewer is editing its label."""
    is_closed: bool


def open_photo(request: Request, lease_id: int = 0, edit_id: int = 0) -> OpenPhoto:
    """Return the photo of the caller's lease or edit, whichever the route names."""
    if not edit_id:
        lease = own_lease(request, lease_id)
        return OpenPhoto(lease.project, lease.task.image, lease.task, lease.ended_at is not None)
    session = own_session(request, edit_id)
    label = session.annotation
    task = label.task if session.reopened else None
    return OpenPhoto(label.image.project, label.image, task, session.saved_id is not None)
