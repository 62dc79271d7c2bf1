"""The kinds of question, a folder each. `study` says what a study is, and `runner` conducts one.

A folder needs `command.py`, which declares its arguments, and `study.py`. Nothing outside it has to know of it.
"""
