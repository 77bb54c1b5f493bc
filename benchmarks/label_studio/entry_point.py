"""Start Label Studio with its network access cut off. This file runs in Label Studio's own environment.

As a WSGI file it provides `application`. As a program it creates the database's tables and the given number
of users, and prints their ids, emails and API tokens as JSON.
"""

import json
import os
import sys
from importlib import import_module
from typing import Any

OUTGOING = {"socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"}


def refuse_outgoing(event: str, _arguments: tuple[Any, ...]) -> None:
    """Stop what no setting turns off: fetching tips from GitHub, and looking for a local Redis.

    The database driver and uWSGI open their sockets in C, so this doesn't affect them.
    """
    if event in OUTGOING:
        raise OSError("The benchmark allows no outgoing connections.")


def create_users(count: int) -> list[dict[str, Any]]:
    organizations, users = import_module("organizations.models"), import_module("users.models")
    password = import_module("django.contrib.auth.hashers").make_password(os.environ["BENCHMARK_PASSWORD"])
    created = [users.User.objects.create(email=f"{n}@example.test", password=password) for n in range(count)]
    organization = organizations.Organization.create_organization(
        title="Benchmark", created_by=created[0], legacy_api_tokens_enabled=True
    )
    for user in created:
        organization.add_user(user)
    users.User.objects.update(active_organization=organization)
    return [{"id": user.pk, "email": user.email, "token": user.get_token().key} for user in created]


sys.addaudithook(refuse_outgoing)
application = import_module("core.wsgi").application

if __name__ == "__main__":
    import_module("django.core.management").call_command("migrate", verbosity=0)
    print(json.dumps(create_users(int(sys.argv[1]))))
