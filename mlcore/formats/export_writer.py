"""What all export formats share: the items to write, the output files, and the count of what is lost."""

import io
import json
import shutil
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import IO, Any

from mlcore.fields.definitions import FieldSet, Scope
from mlcore.formats.parsing import ILLEGIBLE
from mlcore.messages import gettext as _
from mlcore.regions import Keyword, Region, Values

MAX_EXAMPLES = 10

PutFile = Callable[[str, IO[bytes]], None]
"""Adds one file, by its name in the export."""


@dataclass(frozen=True)
class ExportItem:
    """One photo to export, with its labels."""

    name: PurePath
    """The file name, with a unique stem and the suffix of the photo's format."""
    split: str
    width: int
    height: int
    photo: Callable[[], bytes]
    lines: Sequence[Region] | None
    keywords: Sequence[Keyword] | None
    matches: Sequence[Region] = ()
    """The model's unconfirmed boxes for the keywords, each with a score."""
    covered: int = 0
    """How many of its lines and keywords have lost their text to a blur."""
    photo_fields: Values = field(default_factory=dict)


@dataclass(frozen=True)
class ExportLoss:
    """One kind of thing that a format could not hold."""

    code: str
    message: str
    count: int
    examples: tuple[str, ...]
    """Names of the first photos affected."""


def _messages() -> dict[str, str]:
    return {
        "covered": _(
            "Text that a blur covers is withheld: such lines are illegible, and such keywords left out."
        ),
        "photos": _("Photos without a full label are left out."),
        "weak_labels": _("Weak labels are left out."),
        "masks": _("Keywords' masks and confirmed boxes are left out."),
        "matches": _("The model's matched boxes are left out."),
        "fields": _("Lines' fields are left out."),
        "signs": _("The grouping of lines into signs is left out."),
        "outlines": _("Lines' polygons are left out; each sign has its bounding box."),
        "curves": _("Polygons that are not quads are written as the rectangles around them."),
        "rounded": _("Lines' points are rounded to whole pixels."),
        "illegible_text": _("Illegible lines are written as ###, without the part that was read."),
        "reserved_text": _("Lines whose text has a meaning in this format, such as ###, count as illegible."),
        "whitespace": _("Tabs and line breaks in texts become spaces, and spaces at their ends are cut."),
        "illegible_lines": _("Lines that are illegible or have no transcription are left out."),
        "no_text": _("Photos without text are left out."),
        "no_text_skipped": _("Photos without text are in the export, but PaddleOCR's loader drops them."),
        "long_lines": _(
            "Lines of more than about 40 characters are in the export, but too long for its model to learn."
        ),
        "names": _("Photos with a tab or a line break in their names are left out."),
    }


class ExportWriter:
    """An export that is being written. Nothing in it grows in memory with the number of items."""

    def __init__(self, put: PutFile, stack: ExitStack, field_set: FieldSet, *, with_photos: bool) -> None:
        self.put, self.field_set = put, field_set
        self._with_photos = with_photos
        self._stack = stack
        self._texts: dict[str, IO[bytes]] = defaultdict(self.temporary_file)
        self._documents: dict[str, tuple[dict[str, Any], dict[str, IO[bytes]]]] = {}
        self._left_out: ExportItem | None = None
        self._counts: Counter[str] = Counter()
        self._examples: dict[str, list[str]] = defaultdict(list)

    def temporary_file(self) -> IO[bytes]:
        return self._stack.enter_context(tempfile.TemporaryFile())

    def file(self, name: str, data: bytes) -> None:
        self.put(name, io.BytesIO(data))

    def photo(self, name: str, item: ExportItem) -> None:
        if self._with_photos:
            self.file(name, item.photo())

    def put_file(self, name: str, file: IO[bytes]) -> None:
        file.seek(0)
        self.put(name, file)

    def line(self, name: str, line: str) -> None:
        """Append a line to a text file."""
        self._texts[name].write(line.encode() + b"\n")

    def extend(self, name: str, head: dict[str, Any], **lists: Iterable[Any]) -> None:
        """Append to the lists of a JSON file.

        It is written in ASCII, since its tools use the system's encoding.
        """
        if name not in self._documents:
            self._documents[name] = head, defaultdict(self.temporary_file)
        for key, elements in lists.items():
            spool = self._documents[name][1][key]
            for element in elements:
                spool.write((b",\n" if spool.tell() else b"\n") + json.dumps(element).encode())

    def report_loss(self, code: str, item: ExportItem, count: int = 1) -> None:
        if count:
            self._counts[code] += count
            examples = self._examples[code]
            if len(examples) < MAX_EXAMPLES and item.name.name not in examples:
                examples.append(item.name.name)

    def leave_out(self, item: ExportItem) -> None:
        """Mark the current item as wholly left out of the export."""
        self._left_out = item

    def track_items(
        self, items: Iterable[ExportItem], written: Callable[[ExportItem], None]
    ) -> Iterator[ExportItem]:
        """Yield the items to a format's writer, and call `written` for each that it doesn't leave out.

        Their fields and choices then go by name.
        """
        for item in map(self._named, items) if self.field_set.fields else items:
            self.report_loss("covered", item, item.covered)
            yield item
            if item is not self._left_out:
                written(item)

    def _named(self, item: ExportItem) -> ExportItem:
        named = self.field_set.named
        lines = item.lines and [replace(line, fields=named(line.fields, Scope.LINE)) for line in item.lines]
        return replace(item, lines=lines, photo_fields=named(item.photo_fields, Scope.PHOTO))

    def report_lost_keywords(self, item: ExportItem) -> None:
        self.report_loss("weak_labels", item, item.keywords is not None)
        self.report_loss(
            "masks", item, sum(bool(keyword.mask or keyword.boxes) for keyword in item.keywords or ())
        )

    def fully_labelled(
        self, items: Iterable[ExportItem], *, holds_fields: bool = False
    ) -> Iterator[tuple[ExportItem, Sequence[Region]]]:
        """Yield only the items with full labels.

        For formats in which text without a box counts as background.
        """
        for item in items:
            self.report_lost_keywords(item)
            self.report_loss("matches", item, len(item.matches))
            if item.lines is None:
                self.report_loss("photos", item)
                self.leave_out(item)
                continue
            if not holds_fields:
                self.report_loss("fields", item, sum(bool(line.fields) for line in item.lines))
                self.report_loss("signs", item, len({line.sign for line in item.lines} - {None}))
            yield item, item.lines

    def legible(self, item: ExportItem, lines: Sequence[Region]) -> list[Region]:
        """Return the lines that have a text. The others are lost, and so is an item that has none."""
        legible = [line for line in lines if line.text.strip() and not line.illegible]
        self.report_loss("no_text", item, not lines)
        self.report_loss("illegible_lines", item, len(lines) - len(legible))
        if not legible:
            self.leave_out(item)
        return legible

    def on_one_line(self, item: ExportItem, text: str) -> str:
        plain = " ".join(text.replace("\t", " ").splitlines()).strip()
        self.report_loss("whitespace", item, plain != text)
        return plain

    def text_or_illegible_mark(self, item: ExportItem, line: Region, reserved: Callable[[str], bool]) -> str:
        """Return the line's text, for a format that marks illegible lines only by "###"."""
        if line.illegible:
            self.report_loss("illegible_text", item, line.text not in ("", ILLEGIBLE))
        elif reserved(line.text):
            self.report_loss("reserved_text", item)
        else:
            return line.text
        return ILLEGIBLE

    def finish(self) -> list[ExportLoss]:
        for name, text in sorted(self._texts.items()):
            self.put_file(name, text)
        for name, (head, lists) in sorted(self._documents.items()):
            with tempfile.TemporaryFile() as document:
                document.write(json.dumps(head).encode().removesuffix(b"}"))
                for key, spool in lists.items():
                    document.write(f',\n"{key}": ['.encode())
                    spool.seek(0)
                    shutil.copyfileobj(spool, document)
                    document.write(b"\n]")
                document.write(b"}\n")
                self.put_file(name, document)
        return [
            ExportLoss(code, message, self._counts[code], tuple(self._examples[code]))
            for code, message in _messages().items()
            if code in self._counts
        ]
