# Every preset, your own included, each with its own number of games.
points:
  - rules=glob(*)
