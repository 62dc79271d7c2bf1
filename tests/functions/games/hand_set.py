from oial_dist import game, rank


@game(win=0, highest="cards")
def hand_set(cards):
    hand = set(cards[:5])
    low = 0
    for card in cards[5:]:
        hand.discard(min(hand))  # play the lowest card
        hand.add(card)  # and draw
        low += rank(card) < 3
    return low
