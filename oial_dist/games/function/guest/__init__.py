"""The process in which a user's game runs, as Python and as compiled code. `host.py` starts it and keeps watch.

There its strings always hash alike, all that it reads is seen, and it can be stopped whatever it is doing.
"""
