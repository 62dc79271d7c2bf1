# Which house rule matters most? Every combination of five, with the full pack.
points:
  - >-
    rules.reach=[1,3],[1,2],[1,4],[1,5],[1,6],[1,2,3],[1,3,4],[1,3,5] rules.match=rank_or_suit,rank_or_colour
    rules.cascade=leftmost,rightmost rules.prefer=near,far,random rules.deck.jokers=0,1,2
