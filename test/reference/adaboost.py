"""Makes adaboost.json: what scikit-learn's AdaBoost and bagging give on the samples. Run it in this folder.

Even rows are learned from and odd rows are scored. The columns have few enough values for each to get a bin.
"""
import json

import numpy as np
import pandas as pd
import sklearn
from sklearn.ensemble import AdaBoostClassifier, AdaBoostRegressor, BaggingRegressor
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

LETTER = ["x2bar", "y2bar", "x.ege", "y.ege", "xybar", "y.bar"]
CREDIT = ["Seniority", "Time", "Age", "Expenses"]


def halves(sample, target, predictors):
    table = pd.read_csv(f"../../src-main/io/samples/{sample}.csv.gz", keep_default_na=False, na_values=[""])
    return table[predictors][::2], table[target][::2], table[predictors][1::2], table[target][1::2]


def samme(sample, target, predictors, trees, depth, rate):
    x, y, new, _ = halves(sample, target, predictors)
    model = AdaBoostClassifier(DecisionTreeClassifier(max_depth=depth), n_estimators=trees, learning_rate=rate, random_state=1).fit(x, y)
    return {"sample": sample, "target": target, "predictors": predictors,
            "settings": {"trees": trees, "maxDepth": depth, "learningRate": rate, "stopping": "none"},
            "says": model.estimator_weights_.round(7).tolist(), "importance": model.feature_importances_.round(5).tolist(),
            "predicted": np.searchsorted(model.classes_, model.predict(new[:200])).tolist()}


def random_case(kind, settings, model):
    """These draw samples, so only the mean error over several seeds can be compared."""
    x, y, new, actual = halves("letter", "x.box", LETTER)
    errors = [np.sqrt(np.mean((model.set_params(random_state=seed).fit(x, y).predict(new) - actual) ** 2)) for seed in range(5)]
    return {"kind": kind, "sample": "letter", "target": "x.box", "predictors": LETTER, "settings": settings, "rmse": round(np.mean(errors), 4)}


exact = [samme("credit", "Status", CREDIT, 30, 1, 1), samme("credit", "Status", CREDIT, 20, 2, 0.5), samme("letter", "lettr", LETTER, 20, 3, 1)]
sampled = [
    random_case("adaboost", {"trees": 20, "maxDepth": 6, "learningRate": 0.5, "loss": loss, "adapt": "resampling", "stopping": "none"},
                AdaBoostRegressor(DecisionTreeRegressor(max_depth=6), n_estimators=20, learning_rate=0.5, loss=loss))
    for loss in ["linear", "square", "exponential"]
] + [
    random_case("bagging", {"trees": 20} | settings, BaggingRegressor(DecisionTreeRegressor(min_samples_split=5), n_estimators=20, **given))
    for settings, given in [({}, {}), ({"sampling": "fraction", "fraction": 0.25}, {"bootstrap": False, "max_samples": 0.25}),
                            ({"sampling": "pasting", "sampleRows": 200}, {"bootstrap": False, "max_samples": 200})]
]
json.dump({"scikit-learn": sklearn.__version__, "exact": exact, "sampled": sampled}, open("adaboost.json", "w"))
