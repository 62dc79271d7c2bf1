# @package _global_
games: 1M
