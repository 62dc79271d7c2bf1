"""Words, tables and plots that any study may use."""
