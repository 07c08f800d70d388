"""Makes curves.json: scikit-learn's curves for some predictions, with and without weights. Run it in this folder."""
import json

import numpy as np
import sklearn
from sklearn import metrics
from sklearn.calibration import calibration_curve

random = np.random.default_rng(1)
cases = []
for classes, weighted in ((2, False), (3, False), (3, True)):
    # Few different votes, so that there are ties.
    votes = random.integers(1, 12, size=(80, classes)) ** 2
    chances = votes / votes.sum(1, keepdims=True)
    actual = np.array([random.choice(classes, p=row) for row in chances])
    weights = random.integers(1, 6, size=80) if weighted else np.ones(80, int)
    positive = classes - 1
    members, scores = actual == positive, chances[:, positive]
    false_alarms, recall, thresholds = metrics.roc_curve(members, scores, sample_weight=weights, drop_intermediate=False)
    precision, _, _ = metrics.precision_recall_curve(members, scores, sample_weight=weights)
    # calibration_curve takes no weights, so rows are repeated instead.
    found, at = calibration_curve(members.repeat(weights), scores.repeat(weights), n_bins=10)
    expected = {"thresholds": thresholds[1:], "falseAlarms": false_alarms[1:], "recall": recall[1:],
                "precision": precision[-2::-1], "found": found, "at": at}
    cases.append({"classes": classes, "positive": positive, "actual": actual.tolist(), "predictions": chances.ravel().tolist(),
                  "weights": weights.tolist() if weighted else None,
                  "expected": {name: values.round(12).tolist() for name, values in expected.items()}})
json.dump({"scikit-learn": sklearn.__version__, "cases": cases}, open("curves.json", "w"))
