rules:
  name: neighbours
  game: neighbours@a46562fb2c363a3e
  deck:
    ranks: 13
    suits: 4
    packs: 1
  code:
    file: late_method.py
    win: 0
    unit: points
    higher_is_better: false
    highest: cards
    defaults: {}
    source: "from __future__ import annotations\n\nfrom oial_dist import rank\n\n\n\
      class Row:\n    def alike(self, one, other):\n        return rank(one) == rank(other)\n\
      \n\nfrom oial_dist import game\n\n\n@game(win=0, unit='points', higher_is_better=False,\
      \ highest='cards')\ndef neighbours(cards):\n    return sum(Row().alike(cards[i\
      \ - 1], cards[i]) for i in range(1, 52))\n"
games: 2048
seed: 0
target: 0
until:
  wins: null
  precision: null
engine: auto
store: store
cluster:
  kind: inline
  address: null
  workers: null
  shard_games: 2048
  timeout: 120
tracking:
  uri: null
  experiment: oial
