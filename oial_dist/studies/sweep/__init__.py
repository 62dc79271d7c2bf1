"""A sweep: a run or a rare estimate for each of several points, played on one pool of workers."""
