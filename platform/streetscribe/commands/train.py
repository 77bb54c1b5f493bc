from argparse import Namespace

from mlcore.messages import InputError
from mlcore.networks.registry import NETWORKS, PRESETS
from streetscribe.commands import site

BACKBONES = {
    "imagenet": "The model is new, with a backbone from ImageNet.",
    "random": "The model is new, and began from random weights.",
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
    rival = f"{report['before']} for the active model." if version.is_compared else "with no model to beat."
    print(
        "Trained {step} steps on {device}, on {full_images} full and {weak_images} weak images; "
        "keywords were matched {matched} times.\n"
        "End-to-end F on {val_images} val images: {after} for version {version}, "
        "{rival}".format(**report | {"val_images": version.val_scores["images"], "rival": rival})
    )
    if version.weights_of is not None:
        source = f"version {version.weights_of}" if version.weights_of else "the pretrained model"
        print(f"The run gained nothing, so version {version.number} holds the weights of {source}.")
    print(f"Version {report['version']} is now active." if report["activated"] else "The active model stays.")
