"""Results as GitHub-flavoured Markdown, for pull requests and reviews."""
