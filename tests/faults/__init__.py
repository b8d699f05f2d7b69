"""Outages, failovers, and the fault run: `python -m tests.faults --help`."""
