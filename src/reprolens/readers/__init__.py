"""What all readers share: the artifact's files, structured text, tables and string literals."""
