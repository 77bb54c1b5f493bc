"""Create Label Studio projects with the same tasks, labels and suggestions as Streetscribe's benchmarks."""

import json
from collections.abc import Sequence
from typing import Any

import psycopg
from urllib3 import encode_multipart_formdata

from benchmarks.label_studio.server import LabelStudio
from benchmarks.workload import ANNOTATORS, DISTINCT_LABELS, Size, label_of
from mlcore.synth import signs

MODEL_VERSION = "benchmark"
TEMPLATE = "Optical Character Recognition"

INSERT_TASKS = """
    INSERT INTO task (id, inner_id, project_id, data, meta, overlap, allow_skip, created_at, updated_at,
        is_labeled, total_annotations, total_predictions, cancelled_annotations, comment_count,
        unresolved_comment_count)
    SELECT i, i, %(project)s, jsonb_build_object('ocr', '/data/' || i || '.jpg'), '{}', 1, true, now(), now(),
        done, done::int, (NOT done AND i <= %(full)s)::int, 0, 0, 0
    FROM generate_series(1, %(full)s::int + %(weak)s::int) i,
        LATERAL (SELECT i <= %(full_done)s OR i - %(full)s BETWEEN 1 AND %(weak_done)s AS done) state"""
INSERT_ANNOTATIONS = """
    INSERT INTO task_completion (task_id, project_id, result, result_count, completed_by_id, unique_id,
        lead_time, was_cancelled, ground_truth, created_at, updated_at)
    SELECT id, project_id, result, lines, %(first_annotator)s + id %% %(annotators)s, gen_random_uuid(),
        30, false, false, now(), now()
    FROM task JOIN results ON number = id %% %(distinct)s AND is_full = (id <= %(full)s)
    WHERE is_labeled ORDER BY id"""
INSERT_PREDICTIONS = """
    INSERT INTO prediction (task_id, project_id, result, score, model_version, mislabeling, created_at,
        updated_at)
    SELECT id, project_id, result, 0.9, %(model_version)s, 0, now(), now()
    FROM task JOIN results ON number = id %% %(distinct)s AND is_full
    WHERE total_predictions > 0 ORDER BY id"""


def result_of(lines: Sequence[dict[str, Any]], width: int, height: int) -> list[dict[str, Any]]:
    """Convert lines to what Label Studio's editor stores: a polygon, a class and a text for each."""
    result = []
    for index, line in enumerate(lines):
        points = [[round(100 * x / width, 2), round(100 * y / height, 2)] for x, y in line["points"]]
        region = {
            "id": f"line{index}",
            "to_name": "image",
            "original_width": width,
            "original_height": height,
        }
        shape = {"points": points, "closed": True}
        result += [
            region | {"from_name": "poly", "type": "polygon", "value": shape},
            region | {"from_name": "label", "type": "labels", "value": shape | {"labels": ["Text"]}},
            region
            | {"from_name": "transcription", "type": "textarea", "value": shape | {"text": [line["text"]]}},
        ]
    return result


def create(site: LabelStudio) -> int:
    """Create a project from Label Studio's own OCR template, and return its id."""
    [template] = (one for one in site.admin.get("templates/")["templates"] if one["title"] == TEMPLATE)
    return int(site.admin.post("projects/", {"title": "Benchmark", "label_config": template["config"]})["id"])


def _show_predictions(site: LabelStudio, project: int) -> None:
    site.admin.patch(f"projects/{project}/", {"model_version": MODEL_VERSION})


def seed(site: LabelStudio, size: Size) -> int:
    """Create a campaign under way by SQL, and return the project's id.

    Label Studio has one kind of task, so a weak label is stored as a label of one line.
    """
    project = create(site)
    values = {
        **{name: getattr(size, name) for name in ("full", "weak", "full_done", "weak_done")},
        "project": project,
        "first_annotator": site.users[1]["id"],
        "annotators": ANNOTATORS,
        "distinct": DISTINCT_LABELS,
        "model_version": MODEL_VERSION,
    }
    with psycopg.connect(site.database_url, autocommit=True) as database:
        database.execute("CREATE TEMP TABLE results (number int, is_full bool, lines int, result jsonb)")
        with database.cursor().copy("COPY results FROM STDIN") as copy:
            for number in range(min(DISTINCT_LABELS, size.images + 1)):
                for is_full, lines in ((True, label_of(number)), (False, label_of(number)[:1])):
                    result = result_of(lines, signs.DEMO.width, signs.DEMO.height)
                    copy.write_row((number, is_full, len(lines), json.dumps(result)))
        for statement in (INSERT_TASKS, INSERT_ANNOTATIONS, INSERT_PREDICTIONS):
            database.execute(statement, values)
        _show_predictions(site, project)
        database.execute("VACUUM ANALYZE")
        database.execute("CHECKPOINT")
    return project


def upload(site: LabelStudio, jpegs: Sequence[bytes], results: Sequence[list[dict[str, Any]]]) -> int:
    """Create a project through the API, with a pre-filled task for each photo, and return its id."""
    project = create(site)
    for number, (jpeg, result) in enumerate(zip(jpegs, results, strict=True)):
        body, content_type = encode_multipart_formdata({"file": (f"{number}.jpg", jpeg)})
        path = f"projects/{project}/import?return_task_ids=true"
        imported = site.admin.request("POST", path, body=body, headers={"Content-Type": content_type})
        [task] = imported.json()["task_ids"]
        site.admin.post("predictions/", {"task": task, "result": result, "model_version": MODEL_VERSION})
    _show_predictions(site, project)
    return project
