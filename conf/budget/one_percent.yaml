# @package _global_
# Until the odds are known to 1%, which takes about 38,000 wins, or to a trillion games.
games: 1T
until:
  precision: 0.01
