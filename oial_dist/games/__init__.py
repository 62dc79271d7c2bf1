"""The rules of every game in plain Python: the definition that the compiled engines are held to."""
