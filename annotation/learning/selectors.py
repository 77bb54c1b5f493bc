import io
import zipfile
from functools import partial
from pathlib import Path

from django.core.files.storage import default_storage
from django.db.models import Exists, OuterRef, Q, QuerySet

from annotation.images import files
from annotation.images.models import Privacy, Scene, Split
from annotation.labeling import selectors as labeling
from annotation.labeling import visible
from annotation.labeling.models import AcceptedLabel, Kind
from annotation.learning.models import PRETRAINED, ModelVersion
from annotation.projects.models import Project
from mlcore.networks import bundle
from mlcore.training.samples import Sample


def active_version(project: Project) -> ModelVersion | None:
    return project.model_versions.filter(active=True).first()


def number_of(version: ModelVersion | None) -> int:
    return version.number if version else PRETRAINED


def folder_of(version: ModelVersion | None) -> Path | None:
    """What `mlcore` loads a model from; None is the pretrained one."""
    return Path(default_storage.path(version.folder)) if version else None


def fully_labelled_scenes(project: Project, *, with_unreviewed: bool = False) -> QuerySet[Scene]:
    full = Q(Exists(AcceptedLabel.objects.filter(image__scene=OuterRef("pk"), kind=Kind.FULL)))
    if with_unreviewed:
        full |= Q(Exists(labeling.unreviewed(project).filter(image__scene=OuterRef("pk"), kind=Kind.FULL)))
    return project.scenes.filter(full)


def samples(project: Project, split: Split, *, with_unreviewed: bool = False) -> dict[int, Sample]:
    """The split's labelled images by id. Only train has a use for weak labels."""
    images = labeling.labelled_images(project, with_unreviewed=with_unreviewed).filter(scene__split=split)
    found = {}
    for entry in labeling.labelled(
        project, list(images.values_list("pk", flat=True)), with_unreviewed=with_unreviewed
    ):
        load = partial(files.pixels, str(entry.image.served))
        if entry.full:
            found[entry.image.pk] = Sample(load, visible.lines_of(entry.full, entry.image.covers))
        elif entry.weak and entry.weak.labels and split == Split.TRAIN:
            found[entry.image.pk] = Sample(load, None, visible.keywords_of(entry.weak, entry.image.covers))
    return found


def val_labels(project: Project) -> QuerySet[AcceptedLabel]:
    full = project.accepted_labels.filter(kind=Kind.FULL, image__scene__split=Split.VAL)
    return full.exclude(image__privacy=Privacy.WAITING).select_related("image", "annotation")


def archive_of(version: ModelVersion) -> io.BytesIO:
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        for name, content in bundle(Path(default_storage.path(version.folder))).items():
            archive.writestr(name, content)
    zipped.seek(0)
    return zipped
