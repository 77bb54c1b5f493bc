"""The system's own Firefox, driven over WebDriver BiDi. Playwright can't drive the ESR release."""

import itertools
import json
import os
import re
import shutil
import subprocess
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.client import PASSWORD
from tests.site import wait_until

# It looks up no host name and uses no proxy, and the services that would try are off.
QUIET = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "browser.region.network.url": "",
    "browser.newtabpage.enabled": False,
    "browser.safebrowsing.update.enabled": False,
    "app.normandy.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "intl.accept_languages": "en-GB",
}
KEYS = {"Enter": "\ue006", "Control": "\ue009", "Alt": "\ue00a", "Escape": "\ue00c"}
PATIENCE_SECONDS = 60


def firefox():
    names = (os.environ.get("STREETSCRIBE_FIREFOX", ""), "firefox-esr", "firefox")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def launch(profile):
    """A session with a new Firefox, which keeps its files in the folder `profile`."""
    settings = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in QUIET.items())
    (profile / "user.js").write_text("".join(settings))
    command = [firefox(), "--headless", "--no-remote", "--remote-debugging-port=0", "--profile", profile]
    env, log = os.environ | {"HOME": str(profile), "MOZ_CRASHREPORTER_DISABLE": "1"}, profile / "output.log"
    with (
        log.open("wb") as output,
        subprocess.Popen(command, env=env, stdout=output, stderr=output) as process,
    ):
        try:
            address = wait_until(lambda: re.search(r"BiDi listening on (\S+)\n", log.read_text()), "Firefox")
            with connect(f"{address[1]}/session", proxy=None, max_size=None, ping_interval=None) as socket:
                yield Session(socket)
        finally:
            process.terminate()


class Session:
    def __init__(self, socket):
        self._socket, self._ids = socket, itertools.count()
        self.errors = []
        """What the pages have thrown or logged as an error."""
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])

    def send(self, method, **params):
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE_SECONDS))).get("id") != number:
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]


class Tab:
    """One person's window, with cookies and storage of its own. Points are in the photo."""

    def __init__(self, session, url):
        self._session, self._url = session, url
        user = session.send("browser.createUserContext")["userContext"]
        self._id = session.send("browsingContext.create", type="window", userContext=user)["context"]
        self._send("browsingContext.setViewport", viewport={"width": 1400, "height": 800})

    def _send(self, method, **params):
        return self._session.send(method, context=self._id, **params)

    def sign_in(self, name):
        self._send("browsingContext.navigate", url=self._url, wait="complete")
        for field, text in (("username", name), ("password", PASSWORD)):
            self.click_on(f"[name={field}]")
            self.type(text)
        self.press("Enter")
        self.wait_for("a[href^='/projects/']")
        return self

    def open(self, path):
        self._send("browsingContext.navigate", url=f"{self._url}/{path}", wait="complete")
        self.wait_for(".photo-canvas")

    def evaluate(self, expression):
        reply = self._session.send(
            "script.evaluate",
            expression=f"Promise.resolve({expression}).then(value => JSON.stringify(value ?? null))",
            target={"context": self._id},
            awaitPromise=True,
        )
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def wait_for(self, selector):
        """The rectangle of the first such element, once there is one."""
        query = f"document.querySelector({json.dumps(selector)})?.getBoundingClientRect()"
        return self._wait(query, selector)

    def sees(self, text):
        self._wait(f"document.body.innerText.includes({json.dumps(text)})", text)

    def _wait(self, expression, what):
        try:
            return wait_until(lambda: self.evaluate(expression), what, 20)
        except AssertionError as error:
            error.add_note(
                f"The page says: {self.evaluate('document.body.innerText')!r} {self._session.errors}"
            )
            raise

    def press(self, *chords):
        """Press keys such as "Control+Enter", one chord after another."""
        actions = []
        for chord in chords:
            keys = [KEYS.get(name, name) for name in chord.split("+")]
            actions += [{"type": "keyDown", "value": key} for key in keys]
            actions += [{"type": "keyUp", "value": key} for key in reversed(keys)]
        self._send("input.performActions", actions=[{"type": "key", "id": "keys", "actions": actions}])

    def type(self, text):
        self.press(*text)

    def click_on(self, selector):
        box = self.wait_for(selector)
        self._stroke([(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)])

    def click(self, *points):
        for point in points:
            self.drag(point)

    def drag(self, *points):
        box = self.wait_for(".photo-canvas")
        scale, left, top = map(
            float, self.evaluate("document.querySelector('.photo-canvas').dataset.view").split()
        )
        self._stroke([(box["x"] + left + x * scale, box["y"] + top + y * scale) for x, y in points])

    def _stroke(self, places):
        first, *rest = ({"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in places)
        actions = [first, {"type": "pointerDown", "button": 0}, *rest, {"type": "pointerUp", "button": 0}]
        self._send("input.performActions", actions=[{"type": "pointer", "id": "mouse", "actions": actions}])
