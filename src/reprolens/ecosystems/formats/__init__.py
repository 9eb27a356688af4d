"""One module for each format of dependency file or container recipe."""
