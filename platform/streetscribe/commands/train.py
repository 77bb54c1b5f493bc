from argparse import Namespace
from typing import Any

from mlcore.comparison import MIN_PHOTOS
from mlcore.messages import InputError
from mlcore.networks.registry import NETWORKS, PRESETS
from streetscribe.commands import site

BACKBONES = {
    "imagenet": "The model is new, with a backbone from ImageNet.",
    "random": "The model is new, and began from random weights.",
}
SCORES = {
    "full": ("End-to-end F on {} val images", "end_to_end_f", "images"),
    "weak": ("Keywords read on {} held-out images", "keywords_read", "weak_images"),
}
VERDICTS = {
    "better": "Version {version} leads by more than luck would give.",
    "worse": "Version {version} is clearly worse.",
    "mixed": "Version {version} is clearly better by one score, but clearly worse by another.",
    "unclear": "Version {version} has no lead that luck wouldn't give.",
    "too_few": "To tell a lead from luck takes {least} val images with one kind of label, "
    "made without a model's suggestions.",
    "no_rival": "The pretrained model is unavailable, so a version that reads anything is activated.",
}


def run(arguments: Namespace) -> None:
    if arguments.network not in NETWORKS:
        raise InputError(f"--network takes {', '.join(NETWORKS)}.")
    if arguments.preset not in (None, *PRESETS["csvt"]):
        raise InputError(f"--preset takes {', '.join(PRESETS['csvt'])}.")
    site.start()
    from annotation.learning import services
    from annotation.projects.selectors import named

    for name, least, most in (
        ("minutes", services.MIN_MINUTES, services.MAX_MINUTES),
        ("steps", services.MIN_STEPS, services.MAX_STEPS),
        ("pretraining", 0, services.MAX_PRETRAINING),
        ("seed", 0, services.MAX_SEED),
    ):
        if (value := getattr(arguments, name)) is not None and not least <= value <= most:
            raise InputError(f"--{name} must be from {least} to {most}.")
    project = named(arguments.project)
    options = {
        name: getattr(arguments, name)
        for name in ("minutes", "network", "unreviewed", "fresh", "steps", "seed", "preset", "pretraining")
    }
    if arguments.words:
        with arguments.words.open("rb") as file:
            options["words"] = services.read_word_list(file)
    from annotation.learning import training
    from mlcore.training import distributed

    with distributed.process_group():
        if distributed.rank() > 0:
            training.assist(project)
            return
        if arguments.resume:
            job = services.resume_training(project)
        else:
            job = services.start_training(project=project, by=None, here=True, **options)
        report = site.run_job(job, "Training")
    if report["backbone"]:
        print(BACKBONES[report["backbone"]])
    elif report["start"]:
        print(f"It went on from version {report['start']}.")
    version = project.model_versions.get(number=report["version"])
    print(
        "Trained {step} steps on {device}, on {full_images} full and {weak_images} weak images; "
        "keywords were matched {matched} times.".format(**report)
    )
    for kind, (title, score, count) in SCORES.items():
        if photos := version.val_scores[count]:
            against = _against(report["comparison"][kind])
            print(
                f"{title.format(photos)}: {version.val_scores[score]} for version {version.number}, {against}"
            )
    if work := report["comparison"]["work"]:
        print(f"Percent of their work that pre-fill saves: {work['candidate']}, and {_against(work)}")
    if version.weights_of is not None:
        source = f"version {version.weights_of}" if version.weights_of else "the pretrained model"
        print(f"The run gained nothing, so version {version.number} holds the weights of {source}.")
    print(VERDICTS[version.verdict].format(version=version.number, least=MIN_PHOTOS))
    print(f"Version {version.number} is now active." if report["activated"] else "The active model stays.")


def _against(lead: dict[str, Any] | None) -> str:
    if lead is None:
        return "with no model to beat."
    return (
        "{rival} for the active model.\n"
        "  Better on {won} and worse on {lost}; the lead's 95% interval is {low:+.1f} to {high:+.1f}{zero}."
    ).format(**lead, zero=", which includes zero" if lead["low"] <= 0 <= lead["high"] else "")
