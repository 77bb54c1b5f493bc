import json
from pathlib import Path

import pytest
from PIL import Image

from annotation.projects.models import Project
from tests.mlcore.boards import smudged_signs

pytestmark = pytest.mark.usefixtures("empty_site")


def test_a_list_needs_no_photos_and_settles_what_read_finds(command, models_folder):
    Path("shops.txt").write_text("店名\n海澜之家\n肯德基\n海澜之家\n---\n", "gbk")
    assert "Stored none" in command("import", "malls", "--names", "shops.txt", "--preview", "out").out
    assert not Project.objects.exists()
    result = command("import", "malls", "--names", "shops.txt")
    assert 'Created the project "malls"' in result.out
    assert "2 added, 0 already there, 1 duplicates. The list holds 2. Problems: 1." in result.out
    assert (result.status, result.err) == (0, "shops.txt: Row 5: it has no name with a letter or a digit\n")

    Path("photos").mkdir()
    for number, pixels in enumerate(smudged_signs("海澜之家")):
        Image.fromarray(pixels).save(f"photos/{number}.png")

    def times_read(*options):
        command("read", "photos", "--project", "malls", "--out", "read.json", *options)
        found = json.loads(Path("read.json").read_bytes())
        return sum(line["transcription"] == "海澜之家" for lines in found.values() for line in lines)

    assert times_read() > times_read("--no-names")
    Path("others.txt").write_text("满记甜品", "utf-8")
    result = command("import", "malls", "--no-blur", "--replace-names", "--names", "others.txt", "photos")
    assert "The list holds 1." in result.out
    assert Project.objects.get().images.exists()
