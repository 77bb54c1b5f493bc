"""The options that format readers take, and the labels and problems that they collect from one file."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, TypeVar

from mlcore.fields import signs
from mlcore.fields.definitions import MAX_SIGN, NO_FIELDS, Scope
from mlcore.fields.found import FoundField, as_value, is_name
from mlcore.formats import garbled, parsing
from mlcore.formats.disk_collections import DiskDict, ValueStore
from mlcore.formats.folder_stats import FolderStats
from mlcore.formats.guesses import Guesses
from mlcore.formats.json_stream import LISTS
from mlcore.messages import InputError
from mlcore.messages import gettext as _
from mlcore.regions import Keyword, Points, Region, Values

Entry = TypeVar("Entry", Region, Keyword)

OWN_FIELDS = "fields"
MAX_FOUND = 200
"""Fields beyond this number in one file are left out."""
MAX_PROBLEMS = 1000
"""Problems beyond this number are counted but not listed."""
_EMPTY_VALUES: tuple[object, ...] = (
    None,
    False,
    "",
    "0",
    "false",
    "False",
    "None",
    "none",
    parsing.UNDEFINED,
    [],
    {},
)
"""What tools put in a field that nobody has filled."""


class RowFormat(StrEnum):
    """The layouts of a text file that has one line of text a row."""

    ICDAR2013 = "icdar2013"
    ICDAR2015 = "icdar2015"
    MLT = "mlt"
    RCTW = "rctw"
    POLYGON = "polygon"
    SCORED = "scored"


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """The user's choices for label files that can be read in more than one way."""

    encoding: str = ""
    rows: str = ""
    """A `RowFormat`."""
    text_field: str = ""
    """The attribute, control or field that holds a line's text."""
    empty_is_no_text: bool = False
    """Whether a frame without shapes, which a tool also writes for an untouched photo, is a label."""
    difficult_is_legible: bool = False
    """Whether a line that is marked difficult, and has a text, is legible."""
    as_is: bool = False
    """Whether each label is finished and meant as it stands, as in our own exports and in files to score."""


class LeftOut(StrEnum):
    """Kinds of data in a file that a label can't store."""

    FIELD = "field"
    VALUE = "value"
    """One that the project's field of that name doesn't allow."""
    CLASS = "class"
    GROUP = "group"
    SCORE = "score"


_KINDS = {
    **dict.fromkeys(("score", "confidence", "conf", "prob", "probability"), LeftOut.SCORE),
    **dict.fromkeys(("group", "group_id", "linking", "kie_linking"), LeftOut.GROUP),
}


def _pack_lines(lines: list[Region]) -> Any:
    return [(line.points, line.text, line.illegible, line.score, line.fields, line.sign) for line in lines]


def _unpack_lines(packed: Any) -> list[Region]:
    return [
        Region(points, text, illegible, score, fields=fields, sign=sign)
        for points, text, illegible, score, fields, sign in packed
    ]


def _pack_keywords(keywords: list[Keyword]) -> Any:
    return [(keyword.text, keyword.mask, keyword.boxes) for keyword in keywords]


def _unpack_keywords(packed: Any) -> list[Keyword]:
    return [Keyword(*keyword) for keyword in packed]


class Labels:
    """Labels by the key that names their photo."""

    KINDS = ("full", "weak", "unfinished", "suggested")

    def __init__(self, store: ValueStore) -> None:
        self.full = DiskDict(store, _pack_lines, _unpack_lines)
        self.weak = DiskDict(store, _pack_keywords, _unpack_keywords)
        self.unfinished = DiskDict(store, _pack_lines, _unpack_lines)
        """Lines of which some lack their text. They are no label, and pre-fill a task."""
        self.suggested = DiskDict(store, _pack_lines, _unpack_lines)
        """Lines that a tool's model has proposed."""
        self.sizes: dict[str, tuple[int, int]] = {}
        self.splits: dict[str, Any] = {}
        self.photo_fields: dict[str, Values] = {}
        self.found: dict[tuple[str, str], FoundField] = defaultdict(FoundField)
        """The fields of lines and photos, by scope and name."""
        self.grouped = 0
        """How many lines are in a sign."""
        self.declared = NO_FIELDS
        """The fields that the manifest of one of our own exports defines."""
        self.problems: list[str] = []
        self.problem_count = 0
        self.left_out: Counter[tuple[LeftOut, str]] = Counter()
        """How often each field or class was met, by its name. Groups and scores have none."""
        self.untouched = 0
        """How many empty frames got no label."""
        self.difficult_with_text = 0

    def problem(self, message: str) -> None:
        self.problem_count += 1
        if len(self.problems) < MAX_PROBLEMS:
            self.problems.append(message)

    def photo_keys(self) -> list[str]:
        return list(dict.fromkeys(key for kind in self.KINDS for key in getattr(self, kind)))


class FileLabels(Labels):
    """The labels of one file, with the methods by which a format reader adds them."""

    def __init__(self, name: str, options: ReadOptions, store: ValueStore, folder_stats: FolderStats) -> None:
        super().__init__(store)
        self.name, self.options, self.folder_stats = name, options, folder_stats
        self.guesses = Guesses()
        self._sign_numbers: dict[Hashable, int] = {}

    @contextmanager
    def row(self, number: int, part: str = "") -> Iterator[None]:
        """Record an error raised in the block as a problem of this row, and go on.

        `part` names a list in the file.
        """
        try:
            yield
        except (InputError, *parsing.MALFORMED) as error:
            self._report(part, number, parsing.describe_error(error))

    def convert_each(
        self, entries: Iterable[Any], convert: Callable[[Any], Entry | None], key: str
    ) -> list[Entry]:
        """Convert a photo's lines or keywords.

        Broken ones are reported, and those converted to None are skipped.
        """
        found = []
        self._sign_numbers.clear()
        for number, item in enumerate(entries, start=1):
            try:
                if not isinstance(item, dict | Mapping):
                    raise InputError(_("expected an object"))
                if (entry := convert(item)) is not None:
                    found.append(entry)
            except (InputError, *parsing.MALFORMED) as error:
                self._report(key, number, parsing.describe_error(error))
        return self._without_lone_signs(found)

    def _without_lone_signs(self, entries: list[Entry]) -> list[Entry]:
        """Count the grouped lines. A group of one is no sign: some tools number every shape."""
        sizes = Counter(filter(None, (getattr(one, "sign", None) for one in entries)))
        self.grouped += sum(size for size in sizes.values() if size > 1)
        lone = {sign for sign, size in sizes.items() if size == 1 and not self.options.as_is}
        return (
            [
                replace(one, sign=None) if isinstance(one, Region) and one.sign in lone else one
                for one in entries
            ]
            if lone
            else entries
        )

    def text(self, written: Any) -> str:
        """Return a line's text, which a model's output may give as a pair with its score."""
        match written:
            case str():
                return written
            case [str() as text, float() | int()]:
                self.leave_out(LeftOut.SCORE)
                return text
        return parsing.text_of(written)

    def line(self, points: Points, written: Any, flags: Mapping[str, Any]) -> Region:
        """Build a region for a tool whose flags are off by default, and whose users may type "###" too."""
        text = self.text(written)
        if flags.keys().isdisjoint(parsing.FLAG_FIELDS):
            return parsing.region(points, text)
        ticked = [name for name in parsing.FLAG_FIELDS if parsing.parse_flag(flags.get(name) or False)]
        if ticked == ["difficult"] and text != parsing.ILLEGIBLE:
            if self.options.difficult_is_legible:
                return Region(points, text)
            self.difficult_with_text += bool(text.strip())
        return parsing.region(points, text, bool(ticked) or None)

    def add(self, key: str, entries: Any, convert: Callable[[Any], Region | None]) -> None:
        """Convert and store a photo's lines.

        If all are broken, nothing is stored, since [] would mean "no text".
        """
        if (lines := self._convert_lines(key, entries, convert)) is not None:
            self.put(key, lines)

    def add_frame(self, key: str, entries: Any, convert: Callable[[Any], Region | None]) -> None:
        """Like `add`, for tools that also write an empty frame for each photo that nobody has worked on."""
        if lines := self._convert_lines(key, entries, convert):
            self.put(key, lines)
        elif lines is not None:
            self.put_empty_frame(key)

    def add_unfinished(self, key: str, entries: Any, convert: Callable[[Any], Region | None]) -> None:
        """Store lines that a person has begun and not submitted."""
        if lines := self._convert_lines(key, entries, convert):
            self.unfinished[key] = self._without_garbled(lines, key)

    def add_suggested(self, key: str, entries: Any, convert: Callable[[Any], Region | None]) -> None:
        """Store lines that a tool's model has proposed."""
        if lines := self._convert_lines(key, entries, convert):
            self.suggested[key] = self._without_garbled(lines, key)

    def put_empty_frame(self, key: str) -> None:
        if self.options.empty_is_no_text or self.options.as_is:
            self.put(key, [])
        else:
            self.untouched += 1

    def put(self, key: str, lines: list[Region]) -> None:
        """Store a photo's lines: as its full label, or as unfinished if a text is missing or garbled."""
        finished = True
        if not self.options.as_is:
            lines = [
                replace(line, text="", illegible=False) if line.text in parsing.PLACEHOLDERS else line
                for line in self._without_garbled(lines, key)
            ]
            finished = all(line.illegible or line.text.strip() for line in lines)
        if (key in self.full or key in self.unfinished) and lines != self.full.get(
            key, self.unfinished.get(key)
        ):
            raise InputError(_('"%(key)s" appears twice, with different values.') % {"key": key})
        (self.full if finished else self.unfinished)[key] = lines

    def put_keywords(self, key: str, keywords: list[Keyword]) -> None:
        """Store a photo's weak label, without garbled keywords. If all are, it gets none."""
        sound = [one for one in keywords if self.options.as_is or self._check_text(one.text, key)]
        if sound or not keywords:
            self.weak[key] = sound

    def described(
        self, line: Region, item: Mapping[str, Any], known: Set[str] = frozenset(), sign: object = None
    ) -> Region:
        """Return the line with the item's further entries as its fields. `sign` is any name of its group."""
        fields = self._values(item, known, Scope.LINE)
        if sign is None:
            return replace(line, fields=fields) if fields else line
        if not (self.options.as_is and type(sign) is int and 0 < sign <= MAX_SIGN):
            sign = self._sign_numbers.setdefault(str(sign), len(self._sign_numbers) + 1)
        return replace(line, fields=fields, sign=sign)

    def describe_photo(self, key: str, item: Mapping[str, Any], known: Set[str] = frozenset()) -> None:
        if values := self._values(item, known, Scope.PHOTO):
            self.photo_fields[key] = values

    def _values(self, item: Mapping[str, Any], known: Set[str], scope: Scope) -> Values:
        """Return the item's entries that are not `known`, and those under `fields`, where we put ours."""
        if item.keys() <= known:
            return {}
        own = own if isinstance(own := item.get(OWN_FIELDS), Mapping) else {}
        others = {
            name: value
            for name, value in item.items()
            if name not in known and value not in _EMPTY_VALUES and value is not own
        }
        values = {}
        for name, written in {**others, **own}.items():
            value, key = as_value(written), (scope.value, str(name).strip())
            has_room = key in self.found or len(self.found) < MAX_FOUND
            if value is not None and has_room and is_name(key[1]) and (name in own or name not in _KINDS):
                self.found[key].add(value)
                values[key[1]] = value
            else:
                self.leave_out_fields({name: written})
        return values

    def leave_out(self, kind: LeftOut, name: object = "", count: int = 1) -> None:
        self.left_out[kind, str(name)[:50]] += count

    def leave_out_fields(self, item: Mapping[str, Any], known: Set[str] = frozenset()) -> None:
        """Count the item's non-empty fields as left out, except the `known` ones."""
        if item.keys() <= known:
            return
        for name, value in item.items():
            if name not in known and value not in _EMPTY_VALUES:
                kind = _KINDS.get(name, LeftOut.FIELD)
                self.leave_out(kind, name if kind is LeftOut.FIELD else "")

    def note_size(self, key: str, width: Any, height: Any) -> None:
        if all(re.fullmatch(r"[1-9]\d{0,8}(\.0*)?", str(side)) for side in (width, height)):
            self.sizes[key] = int(float(width)), int(float(height))

    def _convert_lines(
        self, key: str, entries: Any, convert: Callable[[Any], Region | None]
    ) -> list[Region] | None:
        """Return the converted lines, or None if all of them are broken."""
        if not isinstance(entries, LISTS):
            raise InputError(_("expected a list of lines"))
        listed = self.problem_count
        lines = self.convert_each(entries, convert, _require_key(key))
        return lines if lines or self.problem_count == listed else None

    def _without_garbled(self, lines: list[Region], key: str) -> list[Region]:
        return [line if self._check_text(line.text, key) else replace(line, text="") for line in lines]

    def _check_text(self, text: str, key: str) -> bool:
        """Return whether the text is usable, and report it if it is garbled."""
        if not garbled.is_garbled(text):
            return True
        message = _(
            "%(text)s can't be a sign's text, and is left out. If the file's encoding is the cause, name it "
            'with --encoding, or under "Encoding" in the browser.'
        )
        self.problem(f"{self.name}: {key}: " + message % {"text": repr(text[:40])})
        return False

    def _report(self, part: str, number: int, cause: str) -> None:
        place = f"{self.name}: {part}" if part else self.name
        self.problem(
            _("%(place)s, line %(number)d: %(cause)s") % {"place": place, "number": number, "cause": cause}
        )


def linked_signs(ids: Sequence[object], links: Iterable[Sequence[object]]) -> list[int | None]:
    """Number the signs of a photo's lines, which a tool gives as pairs of their ids."""
    places = {str(id): at for at, id in enumerate(ids) if id is not None}
    ends = ([places.get(str(end)) for end in link] for link in links)
    pairs = [(first, second) for first, second in ends if first is not None and second is not None]
    return signs.linked(len(ids), pairs) if pairs else [None] * len(ids)


def _require_key(key: object) -> str:
    if not isinstance(key, str) or not key.strip():
        raise InputError(_("it names no photo"))
    return key
