"""Web pages that are one file each, and need no server, network or build step.

Every page has the base style, `element` from elements.js, and the cards and rows of cards.js. Its data is `DATA`.
"""

from oial_dist.present.pages.page import assemble, page_path

__all__ = ["assemble", "page_path"]
