"""The files below a prefix of an S3 bucket."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import PurePath
from typing import IO, Any

from mlcore.io.sources import Source
from mlcore.messages import InputError
from mlcore.messages import gettext as _
from mlcore.photos import is_system_file

SCHEME = "s3://"
IN_MEMORY = 32 * 2**20


def list_sources(url: str) -> list[Source]:
    """List one object, or those below a prefix by their relative names, without system files."""
    bucket, _slash, prefix = url.removeprefix(SCHEME).partition("/")
    if not url.startswith(SCHEME) or not bucket:
        raise InputError(_("%(url)s is not of the form s3://bucket/prefix.") % {"url": url})
    folder = prefix if prefix.endswith("/") or not prefix else prefix + "/"
    try:
        with _as_input_errors():
            client = _client()
            found = list(_objects(client, bucket, folder))
            if not found and folder != prefix:
                found = [(key, size) for key, size in _objects(client, bucket, prefix) if key == prefix]
                folder = prefix[: prefix.rfind("/") + 1]
    except InputError as error:
        raise InputError(f"{url}: {error}") from None
    if not found:
        raise InputError(_("%(path)s does not exist.") % {"path": url})
    sources = (
        Source(PurePath(key.removeprefix(folder).lstrip("/")), size, partial(_download, client, bucket, key))
        for key, size in found
    )
    return [source for source in sources if not is_system_file(source.name)]


def _client() -> Any:
    # boto3 is slow to import, and most processes never need it.
    import boto3
    import botocore.config
    import botocore.session

    session = botocore.session.get_session()
    # Off a cloud machine, the search for an instance's role would call an address that nobody named.
    if os.environ.get("AWS_EC2_METADATA_DISABLED", "").lower() != "false":
        session.get_component("credential_provider").remove("iam-role")
    config = botocore.config.Config(
        connect_timeout=5,
        read_timeout=30,
        retries={"mode": "standard", "total_max_attempts": 2},
        max_pool_connections=32,
        signature_version=None if session.get_credentials() else botocore.UNSIGNED,
    )
    return boto3.Session(botocore_session=session).client("s3", config=config)


def _objects(client: Any, bucket: str, prefix: str) -> Iterator[tuple[str, int]]:
    for page in client.get_paginator("list_objects_v2").paginate(Bucket=bucket, Prefix=prefix):
        for entry in page.get("Contents", []):
            if not entry["Key"].endswith("/"):
                yield entry["Key"], entry["Size"]


def _download(client: Any, bucket: str, key: str) -> IO[bytes]:
    with _as_input_errors(), ExitStack() as on_failure:
        file = on_failure.enter_context(tempfile.SpooledTemporaryFile(IN_MEMORY))
        shutil.copyfileobj(client.get_object(Bucket=bucket, Key=key)["Body"], file)
        file.seek(0)
        on_failure.pop_all()
    return file


@contextmanager
def _as_input_errors() -> Iterator[None]:
    from botocore.exceptions import BotoCoreError, ClientError

    try:
        yield
    except (BotoCoreError, ClientError, ValueError) as error:
        cause = error.response["Error"].get("Message") if isinstance(error, ClientError) else None
        raise InputError(
            _("S3 failed (%(cause)s). Check the address, AWS_ENDPOINT_URL and the AWS credentials.")
            % {"cause": " ".join(str(cause or error).split())[:200]}
        ) from None
