"""What reprolens knows about the world, kept in the data files of this folder."""

from pathlib import Path

FOLDER = Path(__file__).parent
