"""What a string literal means, whatever the language: a machine's path, an address, a file or a secret."""

from reprolens.readers.literals.addresses import file_kind, is_data_download, is_url, urls_in
from reprolens.readers.literals.hiding import redact
from reprolens.readers.literals.paths import machine_path
from reprolens.readers.literals.secrets import config_secrets, is_secret, is_secret_name
from reprolens.readers.literals.sorting import Literals, may_matter, meaning_of

__all__ = [
    "Literals",
    "config_secrets",
    "file_kind",
    "is_data_download",
    "is_secret",
    "is_secret_name",
    "is_url",
    "machine_path",
    "may_matter",
    "meaning_of",
    "redact",
    "urls_in",
]
