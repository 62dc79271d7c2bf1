"""The nouns that every layer shares: variants, series, spans, tallies and run records."""
