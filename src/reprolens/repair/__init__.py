"""Repairs an artifact, and proves the repair by running it."""

from reprolens.repair.job import Proposal, fix, run_and_repair

__all__ = ["Proposal", "fix", "run_and_repair"]
