"""One folder for each language: its parser, its lowering to the shared form and its table of roles."""
