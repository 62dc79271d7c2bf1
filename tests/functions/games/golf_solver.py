# Can a deal of Golf be won by someone who sees every card? Blake and Gent (JAIR 85): 45.109 ± 0.032%.
# Some deals take millions of positions.
from oial_dist import game, rank


@game(win=0, unit="losses", highest=1)
def golf(cards):
    ranks = [rank(card) for card in cards]
    stack = [sum(5 << 3 * column for column in range(7)) | ranks[35] << 21 | 36 << 25]
    seen = {stack[0]}
    while stack:
        position = stack.pop()
        heights, top, dealt = position & 2097151, position >> 21 & 15, position >> 25
        if heights == 0:
            return 0
        following = [heights | ranks[dealt] << 21 | dealt + 1 << 25] if dealt < 52 else []
        for column in range(7):
            height = heights >> 3 * column & 7
            if height and abs(ranks[column * 5 + height - 1] - top) == 1:
                following.append(heights - (1 << 3 * column) | ranks[column * 5 + height - 1] << 21 | dealt << 25)
        for one in following:
            if one not in seen:
                seen.add(one)
                stack.append(one)
    return 1
