"""Root finding. Importing scipy.optimize for it would add a quarter of a second to every run."""

from collections.abc import Callable


def root(function: Callable[[float], float], one_end: float, other_end: float) -> float:
    """Where `function` is zero, to 13 digits, between two ends at which its signs differ.

    Chandrupatla's method: inverse quadratic interpolation where the last three points allow it, else bisection.
    """
    new, far = one_end, other_end
    at_new, at_far = function(new), function(far)
    step = 0.5
    while at_new and at_far and abs(far - new) > (tolerance := 1e-13 * min(abs(new), abs(far)) + 1e-300):
        least = tolerance / abs(far - new) / 2
        trial = new + min(max(step, least), 1 - least) * (far - new)
        at_trial = function(trial)
        if (at_trial > 0) != (at_new > 0):
            new, far, at_new, at_far = far, new, at_far, at_new
        old, at_old, new, at_new = new, at_new, trial, at_trial
        place, rise = (new - far) / (old - far), (at_new - at_far) / (at_old - at_far)
        step = 0.5
        if rise**2 < place and (1 - rise) ** 2 < 1 - place:
            step = at_new / (at_far - at_new) * at_old / (at_far - at_old)
            step += (old - new) / (far - new) * at_new / (at_old - at_new) * at_far / (at_old - at_far)
    return new if abs(at_new) <= abs(at_far) else far
