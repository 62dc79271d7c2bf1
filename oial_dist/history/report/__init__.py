"""Past runs as one web page. Words and tables are written into it, so that they show even where no script runs."""
