# In this process, without Ray.
kind: inline
