from oial_dist import game, suit

NAMES = ["clubs", "diamonds", "hearts", "spades"]


@game(win=0, highest=1)
def commonest(cards):
    hand = [NAMES[suit(c)] for c in cards[:4]]
    trumps = max(set(hand), key=hand.count)  # the usual idiom for "most common"
    return 0 if trumps == "hearts" else 1
