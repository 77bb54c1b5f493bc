"""PP-OCRv6: a differentiable-binarisation (DB) detector and a CTC recogniser, as ONNX graphs."""
