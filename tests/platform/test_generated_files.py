"""Files that are made from the source must be current."""

import io

from django.core.management import call_command


def test_the_openapi_file_is_current(pytestconfig):
    schema = io.StringIO()
    call_command("spectacular", fail_on_warn=True, stdout=schema)
    kept = (pytestconfig.rootpath / "docs/openapi.yaml").read_text(encoding="utf-8")
    current = schema.getvalue() == kept
    assert current, "Run `make client`."


def test_the_migrations_are_current(db):
    output = io.StringIO()
    call_command("makemigrations", dry_run=True, stdout=output)
    assert output.getvalue() == "No changes detected\n"
