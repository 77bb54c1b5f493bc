"""Log records as JSON, one a line, and without the secrets of links."""

import logging
import re
from datetime import UTC, datetime

import orjson


class RedactSecretLinks(logging.Filter):
    """Django names the whole path of a request that fails."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = re.sub(r"(/(?:join|resets?)/)\S+", r"\1...", record.getMessage()), ()
        return True


class JsonFormatter(logging.Formatter):
    """What a call passes as `extra={"fields": ...}` stands beside the message."""

    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage().encode(errors="replace").decode(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            entry["traceback"] = self.formatException(record.exc_info).encode(errors="replace").decode()
        return orjson.dumps(entry, default=str).decode()
