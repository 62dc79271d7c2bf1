"""What the product can do, as functions. The public ones are exported by `oial_dist`."""
