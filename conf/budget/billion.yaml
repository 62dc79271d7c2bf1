# @package _global_
games: 1B
