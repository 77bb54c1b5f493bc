import io
import zipfile
from pathlib import Path

from django.db.models import Exists, OuterRef, Q, QuerySet

from annotation.images import store
from annotation.images.models import Privacy, Scene, Split
from annotation.labeling import selectors as labeling
from annotation.labeling.models import AcceptedLabel, Kind
from annotation.learning.models import PRETRAINED, ModelVersion
from annotation.projects.models import Project
from mlcore.networks import NETWORKS, bundle


def active_version(project: Project) -> ModelVersion | None:
    return project.model_versions.filter(active=True).first()


def version_numbered(project: Project, number: int) -> ModelVersion | None:
    return None if number == PRETRAINED else project.model_versions.get(number=number)


def number_of(version: ModelVersion | None) -> int:
    return version.number if version else PRETRAINED


def folder_of(version: ModelVersion | None) -> Path | None:
    """What `mlcore` loads a model from; None is the pretrained one."""
    return store.local_folder(version.folder) if version else None


def fully_labelled_scenes(project: Project, *, with_unreviewed: bool = False) -> QuerySet[Scene]:
    full = Q(Exists(AcceptedLabel.objects.filter(image__scene=OuterRef("pk"), kind=Kind.FULL)))
    if with_unreviewed:
        full |= Q(Exists(labeling.unreviewed(project).filter(image__scene=OuterRef("pk"), kind=Kind.FULL)))
    return project.scenes.filter(full)


def start_for(project: Project, network: str, preset: str) -> ModelVersion | None:
    """What a run goes on from: the active model if it is of this kind, and else the newest that is."""
    alike = project.model_versions.filter(network=network, **{"preset": preset} if preset else {})
    if network == NETWORKS[0] and active_version(project) is None:
        return None
    return alike.order_by("-active", "-number").first()


def val_labels(project: Project) -> QuerySet[AcceptedLabel]:
    full = project.accepted_labels.filter(kind=Kind.FULL, image__scene__split=Split.VAL)
    return full.exclude(image__privacy=Privacy.WAITING).select_related("image", "annotation")


def archive_of(version: ModelVersion) -> io.BytesIO:
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        for name, content in bundle(store.local_folder(version.folder)).items():
            archive.writestr(name, content)
    zipped.seek(0)
    return zipped
