# Which house rule matters most? Every combination of six, with the full pack.
points:
  - >-
    rules.reach=[1,2],[1,3],[1,4],[1,2,3],[1,3,4],[1,2,3,4] rules.match=rank_or_suit,rank_or_colour
    rules.moves=pile,under rules.cascade=leftmost,rightmost rules.prefer=near,far rules.deck.jokers=0,1,2
