"""Learning a project's line fields from its labels, by logistic regression, and suggesting their values."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import orjson
import safetensors.numpy
from numpy.typing import NDArray
from scipy.sparse import csr_array

from mlcore.fields import features
from mlcore.fields.definitions import Field, FieldType, choices_in
from mlcore.fields.features import PhotoLines
from mlcore.regions import Values

MIN_LINES = 20
"""A field is suggested once so many lines teach it."""
INVERSE_PENALTY = 10

Output = tuple[str, str]
"""The ids of a field and of one of its choices, or "true"."""


@dataclass(frozen=True, slots=True)
class FieldClassifier:
    outputs: list[Output]
    buckets: NDArray[np.int64]
    """The features that it has seen."""
    weights: NDArray[np.float32]
    """A row for each of those and one for the bias, and a column for each output."""

    @classmethod
    def fit(cls, photos: Sequence[PhotoLines], fields: Iterable[Field]) -> Self:
        rows = features.matrix(photos)
        buckets = np.unique(rows.indices).astype(np.int64)
        rows = rows[:, buckets]
        learnt = [one for field in fields for one in _learn(field, photos, rows)]
        weights = np.array([column for _output, column in learnt], np.float32).reshape(-1, len(buckets) + 1)
        return cls([output for output, _column in learnt], buckets, np.ascontiguousarray(weights.T))

    def suggest(self, photo: PhotoLines, fields: Iterable[Field]) -> list[Values]:
        """Return the likeliest values of each line, among the choices that are in use."""
        scores = features.matrix([photo])[:, self.buckets] @ self.weights[:-1] + self.weights[-1]
        columns = {output: at for at, output in enumerate(self.outputs)}
        suggested: list[Values] = [{} for _line in photo.lines]
        for field in fields:
            offered = [one for one in _choices(field) if (field.id, one) in columns]
            own = scores[:, [columns[field.id, one] for one in offered]]
            for values, row in zip(suggested, own, strict=True) if offered else ():
                if field.type == FieldType.CHOICE:
                    if (best := offered[int(row.argmax())]) != _NO_CHOICE:
                        values[field.id] = best
                elif field.type == FieldType.FLAG:
                    if row[0] > 0 or field.required:
                        values[field.id] = bool(row[0] > 0)
                elif likely := [one for one, score in zip(offered, row, strict=True) if score > 0]:
                    values[field.id] = sorted(likely)
        return suggested

    def to_bytes(self) -> bytes:
        outputs = np.frombuffer(orjson.dumps(self.outputs), np.uint8)
        return safetensors.numpy.save({"outputs": outputs, "buckets": self.buckets, "weights": self.weights})

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        arrays = safetensors.numpy.load(data)
        outputs = [(field, choice) for field, choice in orjson.loads(arrays["outputs"].tobytes())]
        return cls(outputs, arrays["buckets"], arrays["weights"])


_NO_CHOICE = ""


def _choices(field: Field) -> list[str]:
    if field.type == FieldType.FLAG:
        return ["true"]
    ids = [choice.id for choice in field.choices if not choice.retired]
    return [*ids, _NO_CHOICE] if field.type == FieldType.CHOICE and not field.required else ids


def _learn(field: Field, photos: Sequence[PhotoLines], rows: csr_array) -> Iterator[tuple[Output, Any]]:
    """Yield the weights of each of a field's outputs.

    A photo in which no line has the field may be older than it. So only from the others is "none" learnt.
    """
    if field.type == FieldType.TEXT:
        return
    answers: list[list[str] | None] = []
    for photo in photos:
        values = [line.fields.get(field.id) for line in photo.lines]
        none = None if field.required or all(value is None for value in values) else [_NO_CHOICE]
        answers += [none if value is None else choices_in(value) for value in values]
    known = [answer for answer in answers if answer]
    if len(known) < MIN_LINES:
        return
    rows = rows[[at for at, answer in enumerate(answers) if answer]]
    if field.type == FieldType.CHOICE:
        for choice, weights in _regress(rows, [answer[0] for answer in known]).items():
            yield (field.id, choice), weights
        return
    for choice in _choices(field):
        if True in (by_answer := _regress(rows, [choice in answer for answer in known])):
            yield (field.id, choice), by_answer[True] - by_answer.get(False, 0)


def _regress(rows: csr_array, answers: Sequence[Any]) -> dict[Any, NDArray[np.float64]]:
    """Return each answer's weights. The likeliest answer is the one whose weights give the highest score."""
    # Web processes only suggest, and importing this takes them a second.
    from sklearn.linear_model import LogisticRegression

    if len(set(answers)) == 1:
        return {answers[0]: np.append(np.zeros(rows.shape[1]), 1)}
    model = LogisticRegression(C=INVERSE_PENALTY, max_iter=300).fit(rows, answers)
    weights = np.column_stack([model.coef_, model.intercept_])
    if len(weights) == 1:
        weights = np.vstack([0 * weights, weights])
    return dict(zip(model.classes_.tolist(), weights, strict=True))
