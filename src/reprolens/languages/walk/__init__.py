"""The former home of these names. It goes once its last caller has moved."""

from reprolens.languages.chunks import SUFFIXES as MARKDOWN_SUFFIXES
from reprolens.languages.registry import BY_SUFFIX as SUFFIXES
from reprolens.languages.snippets import inline_commands, read_source, snippet_commands

__all__ = ["MARKDOWN_SUFFIXES", "SUFFIXES", "inline_commands", "read_source", "snippet_commands"]
