"""Kombu's filesystem broker, made safe for several processes."""

import json
import time
import uuid
from pathlib import Path
from typing import Any

from kombu.transport import filesystem


class Channel(filesystem.Channel):
    # Tasks go straight to named queues. Fanout keeps a table of routes in a file, which a second
    # process can find empty while the first is creating it.
    supports_fanout = False

    # Kombu's two base classes name the second parameter differently.
    def _put(self, queue: str, payload: Any, **kwargs: Any) -> None:  # type: ignore[override]
        """Write a message, and rename it into place once whole, so that no worker reads half of it."""
        partial = Path(self.data_folder_out, f"{time.time_ns()}_{uuid.uuid4()}")
        partial.write_text(json.dumps(payload))
        partial.rename(f"{partial}.{queue}.msg")


class Transport(filesystem.Transport):
    Channel = Channel
