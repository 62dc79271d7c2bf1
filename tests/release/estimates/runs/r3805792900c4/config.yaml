rules:
  name: classic
  game: accordion
  deck:
    ranks: 2
    suits: 4
    packs: 1
  reach:
  - 1
  match: suit
  moves: pile
  cascade: leftmost
  prefer: near
  player: fixed
games: 10000000
seed: 0
target: 5
until:
  wins: null
  precision: 0.05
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
