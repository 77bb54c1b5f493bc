from argparse import Namespace

from django.core.management import execute_from_command_line


def run(arguments: Namespace) -> None:
    execute_from_command_line(["streetscribe manage", *arguments.arguments])
