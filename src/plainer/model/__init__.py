"""The model folder and the ONNX runtime."""
