"""A client for the REST API. Paths may leave out `/api/`."""

import json
from dataclasses import dataclass
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlsplit

from urllib3 import encode_multipart_formdata

from tests.site import wait_until

PASSWORD = "correct horse 马"
FILES_A_REQUEST = 100


@dataclass
class Reply:
    status: int
    headers: dict
    content: bytes

    def json(self):
        return json.loads(self.content) if self.content else None


class ApiError(Exception):
    def __init__(self, request, reply):
        super().__init__(f"{request}: {reply.status} {reply.content[:2000].decode(errors='replace')}")
        self.status, self.body = reply.status, reply.json()
        self.code, self.detail = self.body["code"], self.body["detail"]


class Client:
    """One person, who keeps cookies as a browser does, or sends `headers` as a script does."""

    def __init__(self, url, headers=None):
        self.url, self.headers, self.cookies = url, dict(headers or {}), {}

    def send(self, method, path, body, headers):
        cookies = {"Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items())}
        token = {"X-CSRFToken": self.cookies.get("csrftoken", "")}
        connection = HTTPConnection(urlsplit(self.url).netloc, timeout=120)
        try:
            connection.request(method, path, body, cookies | token | headers)
            response = connection.getresponse()
            for header in response.headers.get_all("Set-Cookie", ()):
                self.cookies |= {name: morsel.value for name, morsel in SimpleCookie(header).items()}
            return Reply(response.status, response.headers, response.read())
        finally:
            connection.close()

    def request(self, method, path, payload=None, *, body=None, headers=None):
        """The reply, whatever its status."""
        if payload is not None:
            body = json.dumps(payload).encode()
        headers = self.headers | {"Content-Type": "application/json"} | (headers or {})
        return self.send(method, path if path.startswith("/") else f"/api/{path}", body, headers)

    def _checked(self, method, path, payload=None, **options):
        reply = self.request(method, path, payload, **options)
        if reply.status >= 400:
            raise ApiError(f"{method} {path}", reply)
        return reply

    def get(self, path):
        return self._checked("GET", path).json()

    def post(self, path, json=None):
        return self._checked("POST", path, json).json()

    def put(self, path, json=None):
        return self._checked("PUT", path, json).json()

    def patch(self, path, json=None):
        return self._checked("PATCH", path, json).json()

    def delete(self, path, json=None):
        return self._checked("DELETE", path, json).json()

    def download(self, path):
        return self._checked("GET", path).content

    def join(self, link, username, password=PASSWORD):
        """Create an account by an invitation. Returns the client, signed in."""
        self.post(f"join/{link.rpartition('/')[2]}", {"username": username, "password": password})
        return self

    def sign_in(self, username, password=PASSWORD):
        self.post("session", {"username": username, "password": password})
        return self

    def send_files(self, upload_id, named):
        fields = [("paths", name) for name, _data in named]
        body, kind = encode_multipart_formdata(fields + [("files", ("file", data)) for _name, data in named])
        self._checked("POST", f"uploads/{upload_id}/files", body=body, headers={"Content-Type": kind})

    def upload(self, project_id, files, **options):
        """Send {name: bytes} and start its import. Returns the job. The photos are taken for anonymous."""
        upload_id, named = self.post(f"projects/{project_id}/uploads")["id"], list(files.items())
        for start in range(0, len(named), FILES_A_REQUEST):
            self.send_files(upload_id, named[start : start + FILES_A_REQUEST])
        return self.post(f"uploads/{upload_id}/import", {"no_blur": True} | options)

    def wait(self, job, state="done", seconds=600):
        """The job once it has ended, which must be in `state`."""

        def ended():
            now = self.get(f"jobs/{job['id']}")
            return now if now["state"] not in ("queued", "running") else None

        job = wait_until(ended, f"job {job['id']}", seconds)
        assert job["state"] == state, job
        return job
