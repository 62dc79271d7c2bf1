"""A benchmark: speed, memory and the uniformity of the deal, measured on this machine."""
