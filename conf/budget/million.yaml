# @package _global_
# A million games.
games: 1M
