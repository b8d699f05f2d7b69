"""Hotfoot runs D&D 5e chases at a live table."""
