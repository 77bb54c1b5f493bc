"""A project and its people, set up through the API."""

import io
import json

from PIL import Image

from mlcore.formats import lsvt
from mlcore.regions import Keyword
from mlcore.synth import signs
from tests.browser.pictures import blank
from tests.client import Client
from tests.site import wait_until


def jpeg(pixels):
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "JPEG", quality=90)
    return file.getvalue()


def label_file(labels):
    return json.dumps(
        {key: [lsvt.entry(label) for label in entries] for key, entries in labels.items()}
    ).encode()


class Team:
    def __init__(self, site, admin, accounts, name, visit):
        self.site, self.admin, self._accounts, self._visit = site, admin, accounts, visit
        self.id = admin.post(
            "projects", {"name": name, "least_seconds": 0, "unassisted_percent": 0, "random_percent": 10}
        )["id"]
        self.path = f"projects/{self.id}"

    def member(self, name, role="annotator"):
        link = self.admin.post(f"{self.path}/invitations", {"role": role})["link"]
        if name in self._accounts:
            self._accounts[name].put(f"join/{link.rpartition('/')[2]}")
        else:
            self._accounts[name] = Client(self.site.url).join(link, name)
        return self._accounts[name]

    def open(self, place, client=None, **options):
        """A browser at one of the project's pages, by default an annotator's."""
        person = self._visit(self.site.url, client or self.member("annotator"), **options)
        person.page.goto(f"/{self.path}/{place}")
        return person

    def add(self, pictures, kind, suggested=None):
        """Tasks on the pictures, in order. Full ones open with the suggested lines and no others."""
        files = {f"{number}.jpg": jpeg(pixels) for number, pixels in enumerate(pictures)}
        if kind == "full" and suggested is not False:
            files["labels.json"] = label_file(
                {str(n): (suggested or {}).get(n, []) for n in range(len(pictures))}
            )
        self.admin.wait(self.admin.upload(self.id, files, tasks=kind, standing="suggestions"))

    def add_signs(self, count, kind, prefilled=False):
        made = [signs.generate(seed) for seed in range(count)]
        self.add(
            [sign.pixels for sign in made],
            kind,
            {n: sign.lines for n, sign in enumerate(made)} if prefilled else None,
        )
        return made

    def add_names(self, *names):
        """Make the names known, as the accepted keywords of one more photo."""
        labels = label_file({"named": list(map(Keyword, names))})
        self.admin.wait(self.admin.upload(self.id, {"named.jpg": jpeg(blank(333)), "keywords.json": labels}))

    def label(self, name, kind="full", **labels):
        """Have an annotator submit their next task. Returns it, or None if they have none."""
        person = self.member(name)
        for task in person.post(f"{self.path}/claim", {"kind": kind})["assignments"][:1]:
            person.post(f"leases/{task['lease']}/submit", labels | {"activity": [1, 0]})
            return task
        return None

    def images(self):
        """Oldest first, with their labels."""
        cards = self.admin.get(f"{self.path}/images")["results"]
        return [self.admin.get(f"images/{card['id']}") for card in reversed(cards)]

    def submitted(self, number=0):
        """The newest label of the nth image, once there is one."""
        return wait_until(lambda: self.images()[number]["annotations"], "a label", 30)[0]["labels"]
