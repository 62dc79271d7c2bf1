"""What a game costs, if it costs a power of its score. Copied into `studies/`, this folder is `oial stakes`."""
