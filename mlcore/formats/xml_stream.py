"""Reading an XML document of any size in little memory."""

from collections.abc import Collection, Iterator
from typing import IO
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, ParseError

import defusedxml.ElementTree
from defusedxml import DefusedXmlException

from mlcore.io.sources import unreadable_error


def parse(text: IO[str], tags: Collection[str]) -> tuple[str, Iterator[Element]]:
    """Return the root's tag, and the elements with these tags. Each is cleared when the next is read.

    Entities can be declared only before the root. So the parser that refuses them reads that far, and
    Python's own, which is several times faster, reads the document.
    """
    try:
        _event, root = next(defusedxml.ElementTree.iterparse(_rewound(text), ("start",)))
    except (ParseError, DefusedXmlException) as error:
        raise unreadable_error(error) from None
    return root.tag, _elements(_rewound(text), tags)


def _rewound(text: IO[str]) -> IO[str]:
    """Seek to the first non-blank character, since nothing may precede the XML declaration."""
    text.seek(0)
    start = text.read(1000)
    text.seek(0)
    text.read(len(start) - len(start.lstrip("\ufeff \t\r\n")))
    return text


def _elements(text: IO[str], tags: Collection[str]) -> Iterator[Element]:
    try:
        for _event, element in ElementTree.iterparse(text):
            if element.tag in tags:
                yield element
                element.clear()
    except ParseError as error:
        raise unreadable_error(error) from None
