rules:
  name: two_ranks
  game: two_ranks@1460b7f3d718f8e4
  deck:
    ranks: 13
    suits: 4
    packs: 1
  code:
    file: two_ranks.py
    win: 0
    unit: points
    higher_is_better: false
    highest: 1
    defaults: {}
    source: "from __future__ import annotations\n\nfrom oial_dist import rank\nfrom\
      \ oial_dist import game\n\n\n@game(win=0, unit='points', higher_is_better=False,\
      \ highest=1)\ndef two_ranks(cards):\n    \"\"\"You win if the first five cards\
      \ have only two ranks (a full house or four of a kind): 1 in 595.\"\"\"\n  \
      \  ranks = []\n    ranks.extend(rank(c) for c in cards[:5] if rank(c) not in\
      \ ranks)\n    return 0 if len(ranks) == 2 else 1\n"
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
