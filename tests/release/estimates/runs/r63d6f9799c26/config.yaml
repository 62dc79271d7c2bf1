rules:
  name: no_cascade
  game: accordion
  deck:
    ranks: 3
    suits: 4
    packs: 1
  reach:
  - 1
  - 3
  match: rank_or_suit
  moves: pile
  cascade: none
  prefer: near
  player: fixed
games: 62500000
seed: 0
target: 1
until:
  wins: null
  precision: 0.02
engine: auto
store: store
cluster:
  kind: inline
  address: null
  workers: null
  shard_games: null
  timeout: 120
tracking:
  uri: null
  experiment: oial
