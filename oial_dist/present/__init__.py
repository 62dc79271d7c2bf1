"""From results to their readers. A `Document` describes a result once, and each medium has one renderer."""
