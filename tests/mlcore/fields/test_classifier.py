from dataclasses import replace

from mlcore.fields.classifier import FieldClassifier
from mlcore.fields.definitions import Choice, Field
from mlcore.fields.features import PhotoLines
from mlcore.regions import Region
from tests.pictures import box

KIND = Field("kind", "Kind", "choice", choices=(Choice("phone", "Phone"), Choice("name", "Name")))
SCRIPTS = Field("scripts", "Scripts", "choices", choices=(Choice("han", "Han"), Choice("digits", "Digits")))
LARGE = Field("large", "Large", "flag")
FIELDS = [KIND, SCRIPTS, LARGE, Field("note", "Note", "text")]


def photo(number):
    lines = [
        Region(
            box(0, 0, 400, 90),
            f"{chr(0x5000 + number)}记面馆",
            fields={"kind": "name", "scripts": ["han"], "large": True},
        ),
        Region(
            box(0, 100, 300, 120),
            f"电话{138000 + 37 * number}",
            fields={"kind": "phone", "scripts": ["digits", "han"]},
        ),
        Region(box(0, 300, 90, 320), "OPEN"),
    ]
    return PhotoLines(lines, 640, 480)


def test_each_type_of_field_is_learnt_stored_and_suggested_without_a_retired_choice():
    stored = FieldClassifier.fit(list(map(photo, range(10))), FIELDS).to_bytes()
    classifier, unseen = FieldClassifier.from_bytes(stored), photo(99)
    assert classifier.suggest(unseen, FIELDS) == [line.fields for line in unseen.lines]
    retired = replace(KIND, choices=(KIND.choices[0], replace(KIND.choices[1], retired=True)))
    assert {"kind": "name"} not in classifier.suggest(unseen, [retired])
    assert "面馆".encode() not in stored


def test_too_few_lines_or_none_teach_nothing():
    for photos in ([], [photo(0)]):
        classifier = FieldClassifier.from_bytes(FieldClassifier.fit(photos, FIELDS).to_bytes())
        assert classifier.suggest(photo(1), FIELDS) == [{}, {}, {}]
        assert classifier.suggest(PhotoLines([], 9, 9), FIELDS) == []
