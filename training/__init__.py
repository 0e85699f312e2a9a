"""Fits the learned layer's weights to the examples."""
