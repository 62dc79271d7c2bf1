# What docs/findings.md rests on, with patiences.yaml.
# Points with the same deck share their deals.
points:
  - rules=classic games=1e10
  - rules=far_first,coin_flip,rightmost,no_cascade,adjacent_only,within_three,skidoo,suit_only,piquet games=1e9
  - rules=until_miss,all_pairs games=1e9
  - rules=original_published games=7e8
  - rules=original_current,two_packs,uva127 games=1e8
  - rules=greedy games=1e7
  - rules=expert games=1e6
  - rules=hindsight games=1e5
  - rules=open games=1e6
  - rules=classic rules.reach=[1,2],[1,4],[1,5],[1,6],[1,7],[1,8],[1,2,3,4] games=1e8
  - rules=classic rules.deck.ranks=2,3,4,5,6,7,9,10,11,12 games=1e8
