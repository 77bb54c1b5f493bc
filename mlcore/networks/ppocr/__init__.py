"""PP-OCRv6 small: a differentiable-binarisation (DB) detector and a CTC recogniser, as ONNX graphs."""
