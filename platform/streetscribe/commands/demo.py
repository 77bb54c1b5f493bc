import os
from argparse import Namespace
from threading import Thread

from streetscribe import home
from streetscribe.commands import serve, site


def run(arguments: Namespace) -> None:
    address = serve.free_address("127.0.0.1", arguments.port)
    # Its passwords are public, so the demo never touches a real site's data or address.
    for name in home.SITE_VARIABLES:
        os.environ.pop(name, None)
    os.environ |= {"STREETSCRIBE_HOME": str(home.location() / "demo"), "STREETSCRIBE_DEMO": "1"}
    site.start()
    from streetscribe import demo, demo_model

    demo.seed()
    if not arguments.no_training:
        Thread(target=demo_model.train_if_needed, daemon=True).start()
    serve.serve(
        address,
        arguments.port,
        lambda url: (
            f"The demo is running at {url}, with its data in {home.location()}. Ctrl+C stops it.\n"
            f"Sign in as {', '.join(demo.LOGINS)}; the password is {demo.PASSWORD}."
        ),
    )
