"""A stat moved until the league's is that of another, as FIP is to ERA."""

from dataclasses import replace

import numpy as np

from truetalent.models.method import Belief, Posterior
from truetalent.sides.side import Side
from truetalent.sides.transform import bounded, inside, to_average, to_theta
from truetalent.stats.arrays import Floats


def centred(posterior: Posterior, side: Side) -> Posterior:
    """The stat that one is centred on must be among the beliefs, as the side's usual one always is."""
    beliefs = posterior.beliefs
    moved = {
        name: _moved(belief, stat.ceiling, beliefs[stat.centred_on].league - belief.league)
        for name, belief in beliefs.items()
        if (stat := side.stats[name]).centred_on
    }
    return replace(posterior, beliefs={**beliefs, **moved}) if moved else posterior


def _moved(belief: Belief, ceiling: float, added: Floats | float) -> Belief:
    theta, prior = (
        to_theta(to_average(each) + added / ceiling) for each in (belief.theta, belief.prior_theta)
    )
    # Doubt and luck stay what they were on the stat's own scale.
    stretch = np.sin(2 * np.maximum(bounded(belief.theta), 1e-8)) / np.sin(2 * inside(theta))
    steps = dict(belief.steps)
    if steps:
        steps["league"] = steps["league"] + ceiling * (to_average(theta) - to_average(belief.theta))
    return replace(
        belief,
        theta=theta,
        prior_theta=prior,
        sd=belief.sd * stretch,
        shared_sd=belief.shared_sd * stretch,
        drift_sd=belief.drift_sd * stretch,
        luck=belief.luck * stretch**2,
        league=belief.league + added,
        added=added,
        steps=steps,
    )
