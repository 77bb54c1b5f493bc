"""Following the site's choice of pretrained model, so that one model's work doesn't pass for another's."""

from annotation import events
from annotation.labeling.models import ImageScore, Suggestion
from annotation.learning import selectors
from annotation.learning.events import ModelActivated
from annotation.learning.models import PRETRAINED, Screening
from annotation.projects import services as projects
from annotation.projects.models import Project
from mlcore.networks.ppocr.pretrained import chosen_preset


def sweep() -> None:
    for project in Project.objects.filter(archived_at=None).exclude(pretrained_model=chosen_preset()):
        follow(project)


def follow(project: Project) -> None:
    """Record the site's pretrained model in the project. If it is another one, set the former's work aside.

    Suggestions stay, since labels began from them, and tasks open with them until they are made again.
    """
    if (chosen := chosen_preset()) in ("", project.pretrained_model):
        return
    with events.atomic():
        projects.lock(project)
        project.refresh_from_db(fields=["pretrained_model"])
        former, project.pretrained_model = project.pretrained_model, chosen
        project.save(update_fields=["pretrained_model"])
        if former in ("", chosen):
            return
        own = {"image__project": project, "model_version": PRETRAINED}
        Suggestion.objects.filter(**own, former_model="").update(former_model=former)
        ImageScore.objects.filter(**own).delete()
        Screening.objects.filter(annotation__image__project=project, model_version=PRETRAINED).delete()
        projects.audit(project, None, "pretrained_changed", former=former, chosen=chosen)
        if selectors.active_version(project) is None:
            events.record(ModelActivated(project))
