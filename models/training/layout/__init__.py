"""Renders, trains and exports layout.onnx, which reads what is no plain classic grid."""
