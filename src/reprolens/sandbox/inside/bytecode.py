"""Runs in the sandbox, under a clean Python from 3.7: compiles the modules that its task lists.

Each result is named after the very bytes that were compiled, so it is right for any file with that content.
"""

import hashlib
import importlib.util
import marshal
import os
import sys

CHECKED_HASH = (3).to_bytes(4, "little")
EXCHANGE = os.environ["REPROLENS_EXCHANGE"]


def main() -> None:
    with open(os.path.join(EXCHANGE, "wanted"), encoding="utf-8") as wanted:
        paths = wanted.read().splitlines()
    for path in paths:
        try:
            with open(os.path.join(sys.argv[1], path), "rb") as file:
                source = file.read()
            code = compile(source, os.path.join(sys.argv[1], path), "exec", dont_inherit=True)
        except (OSError, SyntaxError, ValueError):
            continue
        name = "@".join([hashlib.sha256(source).hexdigest(), *path.split("/")])
        with open(os.path.join(EXCHANGE, name), "wb") as result:
            header = importlib.util.MAGIC_NUMBER + CHECKED_HASH + importlib.util.source_hash(source)
            result.write(header + marshal.dumps(code))


if __name__ == "__main__":
    main()
