"""Simulated annotators on a running site, who send again what was not acknowledged, as the pages do."""

import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from threading import Event

from tests.client import Client
from tests.pictures import line, photo

PAUSE_SECONDS = 0.3


def staffed(site, photos, people):
    """The admin, the path of a project with a full task on each photo, and its annotators."""
    admin = Client(site.url).join(site.setup_link, "admin")
    settings = {"name": "Streets", "least_seconds": 0, "full_chunk_size": 20}
    path = f"projects/{(project := admin.post('projects', settings)['id'])}"
    admin.post(f"{path}/rates", {"amount": "25.5"})
    admin.wait(admin.upload(project, {f"{seed}.jpg": photo(seed) for seed in range(photos)}, tasks="full"))
    link = admin.post(f"{path}/invitations", {"role": "annotator", "uses": people})["link"]
    return admin, path, [Client(site.url).join(link, f"simulated-{number}") for number in range(people)]


class Crowd:
    """Works inside `with`."""

    def __init__(self, path, people):
        self._path, self._people, self._stopping = path, people, Event()
        self.acknowledged = {}
        """The annotation that the server named for each lease."""
        self.setbacks = 0

    def __enter__(self):
        self._pool = ThreadPoolExecutor(len(self._people))
        self._working = [self._pool.submit(self._work, person) for person in self._people]
        return self

    def __exit__(self, *error):
        self._stopping.set()
        self._pool.shutdown()
        for one in self._working:
            one.result()

    def _work(self, person):
        while not self._stopping.is_set():
            held = self._insist(person, f"{self._path}/claim", {"kind": "full"})["assignments"]
            time.sleep(PAUSE_SECONDS)
            for task in held:
                label = {"lines": [line(f"lease {task['lease']}")], "activity": [PAUSE_SECONDS, 0]}
                receipt = self._insist(person, f"leases/{task['lease']}/submit", label)
                self.acknowledged[task["lease"]] = receipt["annotation"]

    def _insist(self, person, path, payload):
        deadline = time.monotonic() + 120
        while True:
            try:
                if (reply := person.request("POST", path, payload)).status != 503:
                    assert reply.status == 200, reply.content
                    return reply.json()
            except (OSError, HTTPException):
                pass
            assert time.monotonic() < deadline, f"{path} never came back"
            self.setbacks += 1
            time.sleep(0.2)
