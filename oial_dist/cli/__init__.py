"""The `oial` command: one module a subcommand, each a thin layer over the API."""
