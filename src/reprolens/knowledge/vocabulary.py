"""Word lists and tables from the knowledge folder, loaded on first use."""

from functools import cache

from reprolens import knowledge

table = cache(knowledge.read)


@cache
def words(file: str, key: str) -> frozenset[str]:
    return frozenset(table(file).get(key, "").split())
