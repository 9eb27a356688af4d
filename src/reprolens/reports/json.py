"""Any result as JSON."""

import msgspec


def to_json(result: object) -> str:
    return msgspec.json.format(msgspec.json.encode(result), indent=2).decode() + "\n"
