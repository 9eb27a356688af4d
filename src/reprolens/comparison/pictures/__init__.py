"""Compares figures as pictures. All of this runs in the worker process."""
