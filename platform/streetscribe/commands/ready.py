from argparse import Namespace

import django

from mlcore.messages import InputError


def run(arguments: Namespace) -> None:
    django.setup()
    from streetscribe import readiness

    if silent := [name for name, answers in readiness.probe_all().items() if not answers]:
        raise InputError(f"Not ready: the {' and the '.join(silent)}.")
