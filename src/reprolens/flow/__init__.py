"""One evaluator of values, paths, imports and effects, for every language."""
