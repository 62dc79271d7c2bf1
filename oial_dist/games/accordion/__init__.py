"""Once In A Lifetime, known elsewhere as Accordion: its rules, its players and their kernels."""

from oial_dist.games.accordion.game import Accordion

__all__ = ["Accordion"]
