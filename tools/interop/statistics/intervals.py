"""SciPy's intervals for counts of successes, and for a difference over environments that weigh the same."""

import json
import sys

import numpy as np
from scipy import stats

question = json.loads(sys.argv[1])
envs = [np.array(differences) for differences in question["differences"]]
weights = np.concatenate([np.full(env.size, 1 / env.size) for env in envs])
print(
    json.dumps(
        {
            "wilson": [list(stats.binomtest(k, n).proportion_ci(method="wilson")) for k, n in question["counts"]],
            "poisson": [stats.chi2.ppf(0.05, 2 * k) / 2 for k in (1, 2, 3)],
            "difference": stats.t.interval(
                1 - 0.05 / question["pairs"],
                np.floor(weights.sum() ** 2 / (weights**2).sum()) - 1,
                np.mean([env.mean() for env in envs]),
                np.sqrt(sum(stats.sem(env) ** 2 for env in envs)) / len(envs),
            ),
        }
    )
)
