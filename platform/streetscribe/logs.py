"""JSON log lines, and a filter that removes the secrets of invitation and reset links."""

import logging
import re
from datetime import UTC, datetime

import orjson


class RedactSecretLinks(logging.Filter):
    """Cuts the secret out of invitation and reset paths, which Django logs whole when a request fails."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = re.sub(r"(/(?:join|resets?)/)\S+", r"\1...", record.getMessage()), ()
        return True


class JsonFormatter(logging.Formatter):
    """Formats a record as one JSON object, with any `extra={"fields": ...}` beside the message."""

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
