"""Readers of papers: PDF, LaTeX, Markdown and plain text."""
