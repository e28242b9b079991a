"""Predicting, comparing and backtesting, on any model."""
