# Which of a player's habits matter?
# Each line holds overrides, as on the command line.
points:
  - rules=classic,far_first,coin_flip,rightmost,no_cascade
