"""One writer for each format of a document. They alone know about layout and escaping."""
