"""Python's types and built-ins, in Python that is only ever compiled.

A function here is copied into each place that uses it, where it can be given a generator, and where whatever is known
already is left out. One marked `@shared` is compiled once, for all games. `int` and `bool` in an annotation are
promises on which the compiler relies. Every module takes in all of `memory` and `tags`, which are the words that the
library is written in.
"""
