"""What every other package may use: errors, records, safe text, counts as users type them, and child processes."""
