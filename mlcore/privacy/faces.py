"""Finding faces with YuNet."""

from pathlib import Path

import cv2

from mlcore.photos import Pixels
from mlcore.regions import Points, as_points


class FaceFinder:
    def __init__(self, graph: Path) -> None:
        self._graph = graph

    def find(self, pixels: Pixels) -> list[Points]:
        network = cv2.FaceDetectorYN.create(str(self._graph), "", (pixels.shape[1], pixels.shape[0]), 0.4)
        faces = network.detect(cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR))[1]
        boxes = [] if faces is None else faces[:, :4].tolist()
        return [as_points([(x, y), (x + w, y), (x + w, y + h), (x, y + h)]) for x, y, w, h in boxes]
