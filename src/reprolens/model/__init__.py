"""The records that jobs return and reports render. Their field names are the JSON names."""
