# @package _global_
# A thousand million games.
games: 1B
