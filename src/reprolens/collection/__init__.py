"""Many artifacts at once: the batch driver, the store and its exports."""
