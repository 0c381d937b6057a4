"""Pretrained networks that turn pictures and texts into vectors."""
