"""The statistics of pairs of runs, worked out from their files with SciPy and NumPy alone."""

import json
import sys
from collections import defaultdict

import numpy as np
from scipy import optimize, stats

Tasks = dict[str, list[tuple[bool, float | None]]]


def read(path):
    """Each task's episodes, as (ok, reward). An episode without a trace has no reward."""
    tasks = defaultdict(list)
    with open(path) as lines:
        for episode in map(json.loads, lines):
            reward = episode["traces"][0]["rewards"]["correct"]["score"] if episode["traces"] else None
            tasks[episode["task"]["key"]].append((episode["ok"], reward))
    return tasks


def score_interval(clusters: list[np.ndarray]) -> list[float]:
    """Finds each limit by search: the share of clusters, moved to 0 or 1, at which the score test rejects."""
    rewards, sizes = np.concatenate(clusters), np.array([cluster.size for cluster in clusters])
    mean, n = rewards.mean(), sizes.sum() ** 2 / (sizes**2).sum()
    spread = n * sum((cluster - mean).sum() ** 2 for cluster in clusters) / rewards.size**2

    def limit(end: int) -> float:
        def excess(share: float) -> float:
            variance = (1 - share) * spread + share * (1 - share) * (end - mean) ** 2
            return share * abs(end - mean) - stats.norm.ppf(0.975) * np.sqrt(variance / n)

        share = optimize.brentq(excess, 1e-12, 1, xtol=1e-15)
        events = n * abs(end - mean)
        if events <= min(3, n / 2):
            share = max(share, 1 - max(0, 1 - 1 / (9 * events) - 1.645 / (3 * np.sqrt(events))) ** 3)
        return mean + share * (end - mean)

    return [limit(0), limit(1)]


def describe(tasks, ks):
    clusters = [np.array([reward for _, reward in task if reward is not None]) for task in tasks.values()]
    clusters = [cluster for cluster in clusters if cluster.size]
    rewards = np.concatenate(clusters)
    # The sandwich estimator of a regression on a constant.
    meat = sum((cluster - rewards.mean()).sum() ** 2 for cluster in clusters)
    variance = len(clusters) / (len(clusters) - 1) * meat / rewards.size**2
    n = np.array([len(task) for task in tasks.values()])
    c = np.array([sum(ok and reward >= 1 for ok, reward in task) for task in tasks.values()])
    return {
        "avg_reward": rewards.mean(),
        "reward_standard_error": np.sqrt(variance),
        "reward_interval": score_interval(clusters),
        "error_of_task_means": stats.sem([cluster.mean() for cluster in clusters]),
        "pass_at_k": {k: stats.hypergeom.sf(0, n[n >= k], c[n >= k], k).mean() for k in ks},
        "pass_hat_k": {k: stats.hypergeom.pmf(k, n[n >= k], c[n >= k], k).mean() for k in ks},
        "quantiles": list(np.quantile(rewards, [0.5, 0.9, 0.99], method="inverted_cdf")),
    }


def compare(a, b, confidence):
    shared = [key for key in a if key in b]
    before, after = ([np.mean([reward or 0 for _, reward in run[key]]) for key in shared] for run in (a, b))
    test = stats.ttest_rel(after, before)
    differences = np.subtract(after, before)
    centre, (low, high) = differences.mean(), test.confidence_interval(confidence)
    # The interval reaches as far as tasks unlike any that were drawn could move the mean.
    unseen = stats.binomtest(0, len(shared)).proportion_ci(confidence, method="exact").high
    least, most = (-1, 1) if unseen >= 0.5 else (min(0, *differences), max(0, *differences))
    return {
        "paired_tasks": len(shared),
        "mean_difference": np.mean(after) - np.mean(before),
        "standard_error": stats.sem(np.subtract(after, before)),
        "confidence_interval": [
            min(low, centre + unseen * (least - centre)),
            max(high, centre + unseen * (most - centre)),
        ],
        "p_value": test.pvalue,
    }


def compare_unpaired(a: Tasks, b: Tasks) -> dict[str, float]:
    """Welch's test, with its degrees of freedom rounded down."""
    before, after = ([np.mean([reward or 0 for _, reward in task]) for task in run.values()] for run in (a, b))
    test = stats.ttest_ind(after, before, equal_var=False)
    difference = np.mean(after) - np.mean(before)
    return {
        "mean_difference": difference,
        "standard_error": difference / test.statistic,
        "p_value": 2 * stats.t.sf(abs(test.statistic), np.floor(test.df)),
    }


def answer(case):
    a, b = read(case["a"]), read(case["b"])
    return {
        "stats": describe(a, case["ks"]),
        "comparison": compare(a, b, case["confidence"]),
        "unpaired": compare_unpaired(a, b),
    }


print(json.dumps([answer(case) for case in json.loads(sys.argv[1])]))
