"""The reports on papers: their ratings, the tables to correct, rankings, and pages for authors."""
