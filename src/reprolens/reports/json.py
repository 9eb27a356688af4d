"""Any result as JSON, and the schema of the artifact report."""

from typing import Any

import msgspec

from reprolens.model.report import Report

# JSON allows these raw, but a terminal would obey them.
_TERMINAL_CONTROLS = {code: f"\\u{code:04x}" for code in range(0x7F, 0xA0)}


def to_json(result: object) -> str:
    text = msgspec.json.format(msgspec.json.encode(result), indent=2).decode() + "\n"
    return text if text.isascii() else text.translate(_TERMINAL_CONTROLS)


def report_schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **msgspec.json.schema(Report)}
