"""Traces the numbered figures and tables of a paper to the steps and files that make them."""
