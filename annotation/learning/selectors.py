import io
import zipfile
from bisect import bisect
from datetime import datetime
from pathlib import Path

from django.db.models import Exists, Min, OuterRef, QuerySet

from annotation.images import store
from annotation.images.models import DuplicateGroup, Image, Split, SplitReason
from annotation.labeling import selectors as labeling
from annotation.labeling.models import AcceptedLabel, Annotation, Kind, Purpose, Reason, Task, TaskState
from annotation.learning.models import PRETRAINED, ModelVersion
from annotation.projects.models import Project
from mlcore.networks.ppocr.pretrained import chosen_preset
from mlcore.networks.registry import NETWORKS, bundle


def active_version(project: Project) -> ModelVersion | None:
    return project.model_versions.filter(active=True).first()


def version_numbered(project: Project, number: int) -> ModelVersion | None:
    return None if number == PRETRAINED else project.model_versions.get(number=number)


def number_of(version: ModelVersion | None) -> int:
    return version.number if version else PRETRAINED


def pretrained_preset(number: int) -> str:
    """Return which model the number of the pretrained one stands for now, or "" for a version's number."""
    return chosen_preset() if number == PRETRAINED else ""


def source_of_weights(version: ModelVersion | None) -> int:
    """The number of the version whose run made these weights."""
    return number_of(version) if version is None or version.weights_of is None else version.weights_of


def folder_of(version: ModelVersion | None) -> Path | None:
    """Return the folder that `mlcore` loads the version from, or None for the pretrained model."""
    return store.local_folder(version.folder) if version else None


def fully_labelled_groups(project: Project) -> QuerySet[DuplicateGroup]:
    full = AcceptedLabel.objects.filter(image__group=OuterRef("pk"), kind=Kind.FULL)
    return project.duplicate_groups.filter(Exists(full))


def images_to_train_on(project: Project, *, with_unreviewed: bool) -> QuerySet[Image]:
    images = labeling.labelled_images(project, with_unreviewed=with_unreviewed)
    return images.filter(group__split=Split.TRAIN, group__held_out=False)


def randomly_chosen(groups: QuerySet[DuplicateGroup]) -> QuerySet[DuplicateGroup]:
    """Return the groups that no model chose or moved up the queue."""
    by_model = Task.objects.filter(image__group=OuterRef("pk")).exclude(reason__in=("", Reason.CHANCE))
    return groups.filter(~Exists(by_model)).exclude(split_reason=SplitReason.SELECTED)


def _prefilled_test_labels(project: Project) -> list[datetime]:
    """When each test label that began as a model's suggestion was made, in order."""
    made = Annotation.objects.filter(
        kind=Kind.FULL,
        task__project=project,
        task__purpose=Purpose.REGULAR,
        task__state=TaskState.ACCEPTED,
        image__group__split=Split.TEST,
        image__erased=False,
        suggestion__model_version__isnull=False,
    )
    return sorted(moment for _image, moment in made.values_list("image").annotate(Min("created_at")))


def versions(project: Project) -> list[ModelVersion]:
    """Return the versions, newest first, with `test_prefilled` set."""
    found = list(project.model_versions.order_by("-number"))
    moments = _prefilled_test_labels(project) if found else []
    for version in found:
        version.test_prefilled = bisect(moments, version.created_at)
    return found


def starting_version(project: Project, network: str, preset: str) -> ModelVersion | None:
    """Return the version that a run starts from: the active one if of this network, else the newest.

    None stands for pretrained or new weights.
    """
    alike = project.model_versions.filter(network=network, **{"preset": preset} if preset else {})
    if network == NETWORKS[0] and active_version(project) is None:
        return None
    return alike.order_by("-active", "-number").first()


def model_zip(version: ModelVersion) -> io.BytesIO:
    files, zipped = bundle(store.local_folder(version.folder)), io.BytesIO()
    if version.weights_of is not None:
        source = (
            f"version {version.weights_of}"
            if version.weights_of
            else f"the pretrained model ({version.preset})"
        )
        heading = (
            f"# The weights of {source}, unchanged\n\nThe run of version {version.number} gained nothing.\n"
        )
        files["README.md"] = heading.encode() + files["README.md"].partition(b"\n")[2]
    with zipfile.ZipFile(zipped, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    zipped.seek(0)
    return zipped
