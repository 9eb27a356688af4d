"""Repairs an artifact, and proves the repair by running it."""

lazy from reprolens.repair.job import Proposal, fix
lazy from reprolens.repair.rungs import run_and_repair

__all__ = ["Proposal", "fix", "run_and_repair"]
