rules:
  name: clock
  game: clock@16c49c8dc8be84cf
  deck:
    ranks: 13
    suits: 4
    packs: 1
  code:
    file: clock.py
    win: 0
    unit: cards
    higher_is_better: false
    highest: cards
    defaults: {}
    source: "from __future__ import annotations\n\nfrom oial_dist import rank\nfrom\
      \ oial_dist import game\n\n\n@game(win=0, unit='cards', higher_is_better=False,\
      \ highest='cards')\ndef clock(cards: list[int]) -> int:\n    \"\"\"Deal a pile\
      \ for each rank, in rotation. Begin at the last pile, and let each card turned\
      \ name the next.\"\"\"\n    piles = 0\n    for card in cards:\n        piles\
      \ = max(piles, rank(card))\n    if piles > 13:\n        raise ValueError(\"\
      this game has no jokers\")\n    hidden, tops = len(cards), cards[:piles]\n \
      \   for pile in range(piles):\n        tops[pile] = hidden - piles + pile  #\
      \ Where in the deal the pile's top hidden card is.\n    pile = piles - 1\n \
      \   while tops[pile] >= 0:\n        top = tops[pile]\n        tops[pile] = top\
      \ - piles\n        pile = rank(cards[top]) - 1\n        hidden -= 1\n    return\
      \ hidden\n"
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
