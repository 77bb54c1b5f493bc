"""The whole loop on generated signs, over real HTTP and through real workers."""

import io
import json
import zipfile

from tests.client import Client
from tests.signs import sign, sign_files
from tests.site import wait_until


def run_loop(site):
    """Returns the admin and the project's path."""
    admin = Client(site.url).join(site.setup_link, "admin")
    project = admin.post("projects", {"name": "街道", "unassisted_percent": 0})["id"]
    path = f"projects/{project}"
    annotator, reviewer = (
        Client(site.url).join(admin.post(f"{path}/invitations", {"role": role})["link"], role)
        for role in ("annotator", "reviewer")
    )
    admin.post(f"{path}/rates", {"amount": "3600"})
    admin.wait(admin.upload(project, sign_files(full=[0, 1]), split="train"))
    admin.wait(admin.upload(project, sign_files(bare=[2]), tasks="full", split="val"))
    admin.wait(admin.upload(project, sign_files(bare=[3]), tasks="weak"))

    labels = {"lines": [line.to_json() for line in sign(2).lines], "keywords": [sign(3).keyword.to_json()]}
    for kind in ("full", "weak"):
        (task,) = annotator.post(f"{path}/claim", {"kind": kind})["assignments"]
        annotator.put(f"leases/{task['lease']}/draft", labels)
        annotator.post(f"leases/{task['lease']}/submit", labels | {"activity": [30, 0]})
        item = reviewer.post(f"{path}/review")["item"]
        assert reviewer.download(item["photo"]["url"]) == annotator.download(task["photo"]["url"])
        verdict = {"faults": [], "activity": [30, 0]}
        assert reviewer.post(f"review-items/{item['id']}/verdict", verdict)["spot_check"]["state"] == "passed"
    hours = admin.get(f"{path}/hours")
    assert {row["activity"] for row in hours["rows"]} == {"full", "weak", "review"}
    assert float(hours["cost"]) > 0

    report = admin.wait(admin.post(f"{path}/training", {"minutes": 0.1}))["report"]
    assert (report["full_images"], report["weak_images"], report["val_images"]) == (2, 1, 1)
    assert all(report[curve] for curve in ("losses", "validation"))
    (version,) = admin.get(f"{path}/models")
    assert (version["verdict"], version["active"]) == ("too_few", False)

    cards = admin.get(f"{path}/images")["results"]
    weak = next(card["id"] for card in cards if task["photo"]["key"] in card["thumbnail"])
    wait_until(lambda: admin.get(f"images/{weak}")["suggestion"], "the keyword's box")
    admin.post(f"{path}/tasks", {"kind": "full", "images": [weak]})
    (task,) = annotator.post(f"{path}/claim", {"kind": "full"})["assignments"]
    assert [line["text"] for line in task["labels"]["lines"] if line["status"] == "matched"] == task["hints"]

    export = admin.wait(admin.post(f"{path}/exports", {}))
    with zipfile.ZipFile(io.BytesIO(admin.download(f"jobs/{export['id']}/download"))) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    assert set(json.loads(files["labels.json"])) == {"sign_0", "sign_1", "sign_2"}
    again = admin.wait(admin.upload(project, files))["report"]
    assert again.pop("samples")
    assert {name: value for name, value in again.items() if value} == {
        "photos_known": 4,
        "unchanged_labels": 4,
        "formats": {"LSVT": 2},
        "encodings": {"UTF-8": 2},
    }, again
    assert "Traceback" not in site.output
    return admin, path
