"""Finds the result numbers of a README or paper in what a run printed or wrote."""
