"""The game as one web page, with the scripts that deal and play there."""

from oial_dist.play.browser.page import save_page

__all__ = ["save_page"]
