"""Writing photos and their labels in the layout that another tool expects."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack

from mlcore.fields.definitions import NO_FIELDS, FieldSet
from mlcore.formats import coco, huggingface, icdar, labelme, lsvt, mmocr, paddleocr_export, sign_sheet
from mlcore.formats.export_writer import ExportItem, ExportLoss, ExportWriter, PutFile

__all__ = ["CROPS_FORMAT", "FORMATS", "ExportItem", "ExportLoss", "PutFile", "write"]

_WRITERS: dict[str, Callable[[Iterable[ExportItem], ExportWriter], None]] = {
    "lsvt": lsvt.write,
    "icdar2015": icdar.write,
    "paddleocr-det": paddleocr_export.write_detection,
    "paddleocr-rec": paddleocr_export.write_recognition,
    "paddleocr-kie": paddleocr_export.write_kie,
    "mmocr": mmocr.write,
    "coco": coco.write,
    "labelme": labelme.write,
    "huggingface": huggingface.write,
    "sign-sheet": sign_sheet.write,
}
FORMATS = tuple(_WRITERS)
CROPS_FORMAT = "paddleocr-rec"
"""The format whose labels describe crops, and so can't be exported without them."""


def write(
    format: str,
    items: Iterable[ExportItem],
    put: PutFile,
    *,
    with_photos: bool = True,
    field_set: FieldSet = NO_FIELDS,
    written: Callable[[ExportItem], None] = lambda item: None,
) -> list[ExportLoss]:
    """Write the items in one pass, and return what the format could not hold.

    `written` is called for each item that the export holds, before the next is taken.
    """
    with ExitStack() as stack:
        output = ExportWriter(put, stack, field_set, with_photos=with_photos)
        _WRITERS[format](output.track_items(items, written), output)
        return output.finish()
