"""A compiler from the Python of a user's game to machine code, which means just what Python means or gives up.

A value is a tag and 64 bits, so no types are declared or inferred, and LLVM drops the checks whose outcome it knows.
Whatever the compiler lacks, and every exception, becomes a jump out of the deal, which Python then plays. So no program
is refused. `linking.Kernel` is the way in, and `library/` holds Python's types and built-ins, in Python.
"""
