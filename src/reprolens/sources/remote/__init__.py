"""What providers build on: HTTP under the network rules, links, services and deposits."""
