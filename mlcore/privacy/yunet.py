"""Running YuNet, the face detector, on a photo of any size."""

from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Lock

import cv2
import numpy as np
from numpy.typing import NDArray

from mlcore import photos
from mlcore.networks.weights import damaged
from mlcore.photos import Pixels
from mlcore.privacy.tiles import tiles

Detections = NDArray[np.float64]
"""One row for each thing that may be a face: left, top, right, bottom and score."""

MIN_SCORE = 0.08
NMS_IOU = 0.3
TILE, OVERLAP = 1408, 128
"""A face larger than the overlap may be cut in two, but is then whole at half the scale."""
MIN_SIDE = 64
"""The network's coarsest cell is 32 pixels, and a picture is padded to two of them."""

_LOG_LEVEL = Lock()


class YuNet:
    """The YuNet face detector. Thread-safe."""

    def __init__(self, graph: Path) -> None:
        """Load the network, and raise ModelUnavailable unless it runs."""
        self._graph = graph
        self._idle: SimpleQueue[cv2.FaceDetectorYN] = SimpleQueue()
        try:
            self._detect(np.zeros((MIN_SIDE, MIN_SIDE, 3), np.uint8))
        except cv2.error as error:
            raise damaged(graph) from error

    def detect(self, pixels: Pixels, scale: float, *, mirrored: bool = False) -> Detections:
        """Detect faces at this scale, and return them in the photo's own pixels."""
        height, width = pixels.shape[:2]
        columns, rows = max(round(width * scale), 1), max(round(height * scale), 1)
        view = photos.resized(pixels, columns, rows)
        if mirrored:
            view = np.asarray(cv2.flip(view, 1), np.uint8)
        seen = np.vstack(
            [np.add(self._detect(tile), (x, y, x, y, 0)) for x, y, tile in tiles(view, TILE, OVERLAP)]
        )
        if mirrored:
            seen[:, [0, 2]] = columns - seen[:, [2, 0]]
        seen[:, :4] = np.clip(seen[:, :4] * (2 * [width / columns, height / rows]), 0, 2 * [width, height])
        return np.asarray(seen[(seen[:, 2:4] - seen[:, :2] >= 1).all(axis=1)])

    def _detect(self, tile: Pixels) -> Detections:
        try:
            network = self._idle.get_nowait()
        except Empty:
            network = self._network()
        below, beside = (max(MIN_SIDE - side, 0) for side in tile.shape[:2])
        image = cv2.copyMakeBorder(
            cv2.cvtColor(tile, cv2.COLOR_RGB2BGR), 0, below, 0, beside, cv2.BORDER_CONSTANT
        )
        network.setInputSize(image.shape[1::-1])
        faces = network.detect(image)[1]
        self._idle.put(network)
        rows = np.empty((0, 15)) if faces is None else np.asarray(faces, np.float64)
        return np.column_stack([rows[:, :2], rows[:, :2] + rows[:, 2:4], rows[:, -1]])

    def _network(self) -> cv2.FaceDetectorYN:
        # OpenCV 5 prints a warning about its own default target whenever one is made.
        with _LOG_LEVEL:
            level = cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
            try:
                return cv2.FaceDetectorYN.create(
                    str(self._graph), "", (MIN_SIDE, MIN_SIDE), MIN_SCORE, NMS_IOU
                )
            finally:
                cv2.utils.logging.setLogLevel(level)
