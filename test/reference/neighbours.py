"""Writes neighbours.json: a synthetic table, and what scikit-learn's neighbours make of it."""
import json
from pathlib import Path

import numpy as np
import sklearn
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.preprocessing import StandardScaler

LEARNING, ASKED, WIDTH = 150, 15, 36
random = np.random.default_rng(1)
hidden = random.normal(size=(LEARNING + ASKED, 3))
x = hidden @ random.normal(size=(3, WIDTH)) + 0.5 * random.normal(size=(len(hidden), WIDTH))
x = np.round(x * random.uniform(0.5, 5, WIDTH), 4)
number = np.round(hidden[:, 0] + hidden[:, 1] ** 2 + 0.3 * random.normal(size=len(hidden)), 4)
label = np.digitize(number, [0, 1.5])

cases = []
for width in (4, WIDTH):
    for distance in ("euclidean", "manhattan", "correlation"):
        for scale, votes, k in ((False, "equal", 5), (True, "distance", 12)):
            cells = x[:, :width]
            if scale:
                cells = StandardScaler().fit(cells[:LEARNING]).transform(cells)
            options = dict(n_neighbors=k, metric=distance, weights="uniform" if votes == "equal" else votes)
            classifier = KNeighborsClassifier(**options).fit(cells[:LEARNING], label[:LEARNING])
            regressor = KNeighborsRegressor(**options).fit(cells[:LEARNING], number[:LEARNING])
            distances, rows = classifier.kneighbors(cells[LEARNING:LEARNING + 1])
            cases.append({
                "width": width,
                "settings": {"k": k, "distance": distance, "votes": votes, "scale": str(scale).lower()},
                "probabilities": classifier.predict_proba(cells[LEARNING:]).ravel().tolist(),
                "numbers": regressor.predict(cells[LEARNING:]).tolist(),
                "rows": rows[0].tolist(),
                "distances": distances[0].tolist(),
            })


def left_out_rmse(k):
    predicted = cross_val_predict(KNeighborsRegressor(k), x[:LEARNING], number[:LEARNING], cv=LeaveOneOut())
    return float(np.sqrt(np.mean((predicted - number[:LEARNING]) ** 2)))


Path(__file__).with_suffix(".json").write_text(json.dumps({
    "version": sklearn.__version__,
    "learning": LEARNING,
    "columns": x.T.tolist(),
    "number": number.tolist(),
    "label": label.tolist(),
    "cases": cases,
    "leftOut": [[k, left_out_rmse(k)] for k in (1, 2, 5, 15, 99)],
}, separators=(",", ":")))
