"""The formats of `oial export`. Help and completion read them, so nothing is imported here."""

FILE_FORMATS = ("csv", "parquet", "json", "jsonl", "markdown", "latex")  # A file's ending can name these.
FORMATS = (*FILE_FORMATS, "method", "store")
