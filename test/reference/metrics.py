"""Makes metrics.json: scikit-learn's figures for some predictions. Run it in this folder."""
import json

import numpy as np
import sklearn
from sklearn import metrics

random = np.random.default_rng(1)
cases = []
for classes in (2, 4):
    actual = random.integers(classes, size=40)
    # Few different votes, so that there are ties and zeros.
    votes = random.integers(3, size=(40, classes)) + np.eye(classes)[actual] * random.integers(2, size=(40, 1))
    votes[votes.sum(1) == 0] = 1
    chances = votes / votes.sum(1, keepdims=True)
    auc = metrics.roc_auc_score(actual, chances[:, 1] if classes == 2 else chances, multi_class="ovr")
    expected = {"error": 1 - metrics.accuracy_score(actual, chances.argmax(1)), "logLoss": metrics.log_loss(actual, chances), "auc": auc}
    cases.append({"classes": classes, "actual": actual.tolist(), "predictions": chances.ravel().tolist(), "expected": expected})

actual = random.normal(50, 10, 40).round(2)
predicted = (actual + random.normal(1, 5, 40)).round(2)
expected = {"rmse": metrics.root_mean_squared_error(actual, predicted), "mae": metrics.mean_absolute_error(actual, predicted),
            "r2": metrics.r2_score(actual, predicted)}
cases.append({"classes": 0, "actual": actual.tolist(), "predictions": predicted.tolist(), "expected": expected})
json.dump({"scikit-learn": sklearn.__version__, "cases": cases}, open("metrics.json", "w"))
