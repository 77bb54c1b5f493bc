"""Small label files, laid out as other tools write them."""

import json

from mlcore.regions import Region, as_points
from tests.mlcore.formats.files import BOX
from tests.pictures import box

TEXT = '1,000 "块"'
LINES = [Region(BOX, TEXT), Region(BOX, illegible=True)]
FLAT = [10, 10, 50, 10, 50, 30, 10, 30]
QUAD = "10,10,50,10,50,30,10,30"
TURNED = as_points([(40, 0), (40, 40), (20, 40), (20, 0)])
SIZE = {"width": 200, "height": 100}


def dumped(document):
    return json.dumps(document, ensure_ascii=False)


def labelme(*shapes):
    return {
        "imagePath": "..\\photos\\a.jpg",
        "shapes": [{"points": box(), "flags": None} | one for one in shapes],
    }


def coco(*annotations, categories=("text",)):
    return {
        "images": [{"id": 7, "file_name": "a.jpg"} | SIZE],
        "categories": [{"id": number, "name": name} for number, name in enumerate(categories)],
        "annotations": [
            {"image_id": 7, "category_id": 0, "bbox": [10, 10, 40, 20]} | one for one in annotations
        ],
    }


def cvat(shapes, default="", **input_types):
    declared = "".join(
        f"<attribute><name>{name}</name><input_type>{kind}</input_type>"
        f"<default_value>{default}</default_value></attribute>"
        for name, kind in (input_types or {"Reads": "text"}).items()
    )
    return f"""<?xml version="1.0" encoding="utf-8"?>
<annotations><version>1.1</version><meta><task><labels><label><name>sign</name>
<attributes>{declared}</attributes></label></labels></task></meta>
<image id="0" name="day/a.jpg" subset="Validation" width="200" height="100">{shapes}</image></annotations>"""


def result(id, kind, control=None, **value):
    return {"id": id, "type": kind, "from_name": control or kind, "value": value} | ORIGINAL


def task(*results, image="/data/local-files/?d=day/a.jpg"):
    return {
        "data": {"ocr": image},
        "annotations": [{"result": results}, {"result": [], "was_cancelled": True}],
    }


CORNERS = 'xtl="10" ytl="10" xbr="50" ybr="30"'
PERCENT = {"x": 5, "y": 10, "width": 20, "height": 20}
CORNERS_IN_PERCENT = [[5, 10], [25, 10], [25, 30], [5, 30]]
ORIGINAL = {"original_width": 200, "original_height": 100}


def paddle(*lines, photo="day/a.jpg"):
    return f"{photo}\t{dumped([{'points': box(), 'difficult': False} | line for line in lines])}\n"


def cvat_box(label="sign", more="", **attributes):
    inner = "".join(f'<attribute name="{name}">{value}</attribute>' for name, value in attributes.items())
    return f'<box label="{label}" source="manual" occluded="0" z_order="0" {CORNERS} {more}>{inner}</box>'


def texts(by_photo):
    """Each photo's texts, with None for an illegible line."""
    return {key: [None if line.illegible else line.text for line in lines] for key, lines in by_photo.items()}
