"""Makes metrics.json: scikit-learn's figures for some predictions. Run it in this folder."""
import json

import numpy as np
import sklearn
from sklearn import metrics

ROWS = 40
random = np.random.default_rng(1)


def ratios(actual, predicted, weights, **options):
    found = metrics.precision_recall_fscore_support(actual, predicted, sample_weight=weights, zero_division=0, **options)
    return dict(zip(("precision", "recall", "f1"), found))


def class_case(classes, weights, never=None):
    actual = random.integers(classes, size=ROWS)
    # Few different votes, so that there are ties and zeros.
    votes = random.integers(3, size=(ROWS, classes)) + np.eye(classes)[actual] * random.integers(2, size=(ROWS, 1))
    votes[votes.sum(1) == 0] = 1
    if never is not None:
        votes[:, never] = votes.max(1) / 2
    chances = votes / votes.sum(1, keepdims=True)
    predicted = chances.argmax(1)
    prices = random.integers(1, 9, size=(classes, classes)) * (1 - np.eye(classes))
    scores = chances[:, 1] if classes == 2 else chances
    weighted = {"sample_weight": weights}
    expected = {
        "error": 1 - metrics.accuracy_score(actual, predicted, **weighted),
        "balancedError": 1 - metrics.balanced_accuracy_score(actual, predicted, **weighted),
        "cost": (metrics.confusion_matrix(actual, predicted, normalize="all", **weighted) * prices).sum(),
        "logLoss": metrics.log_loss(actual, chances, **weighted),
        "brier": metrics.brier_score_loss(actual, scores, **weighted),
        "auc": metrics.roc_auc_score(actual, scores, multi_class="ovr", **weighted),
    }
    sides = [{"average": "binary", "pos_label": k} for k in (0, 1)] if classes == 2 else [{"average": "macro"}]
    return {"classes": classes, "actual": actual, "predictions": chances.ravel(), "weights": weights, "prices": prices,
            "expected": [expected | ratios(actual, predicted, weights, **side) for side in sides]}


def number_case(weights):
    actual = random.normal(50, 10, ROWS).round(2)
    predicted = (actual + random.normal(1, 5, ROWS)).round(2)
    measures = {"rmse": metrics.root_mean_squared_error, "mse": metrics.mean_squared_error,
                "mae": metrics.mean_absolute_error, "r2": metrics.r2_score}
    expected = {name: measure(actual, predicted, sample_weight=weights) for name, measure in measures.items()}
    return {"classes": 0, "actual": actual, "predictions": predicted, "weights": weights, "expected": [expected]}


cases = []
for weights in (None, random.uniform(0.1, 5, ROWS).round(2)):
    cases += [class_case(2, weights), class_case(4, weights), class_case(3, weights, never=1), number_case(weights)]
json.dump({"scikit-learn": sklearn.__version__, "cases": cases}, open("metrics.json", "w"), default=np.ndarray.tolist)
