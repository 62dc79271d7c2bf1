rules:
  name: none_eq
  game: none_eq@9f80ea215115fb72
  deck:
    ranks: 13
    suits: 4
    packs: 1
  code:
    file: none_eq.py
    win: 0
    unit: points
    higher_is_better: false
    highest: 65535
    defaults: {}
    source: "from __future__ import annotations\n\nfrom oial_dist import rank\nfrom\
      \ oial_dist import game\n\n\n@game(win=0, unit='points', higher_is_better=False,\
      \ highest=65535)\ndef none_eq(cards):\n    last = None\n    n = 0\n    for c\
      \ in cards:\n        if rank(c) == last:\n            n += 1\n        last =\
      \ rank(c)\n    return n\n"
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
