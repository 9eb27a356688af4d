"""Blocker rules and readiness metrics: small pure functions of an artifact's facts."""
