"""Writes linear-sklearn.json: scikit-learn's multinomial and ridge fits of the table in linear.json. Run it from this folder."""
import json

import pandas as pd
import sklearn
from sklearn.linear_model import LogisticRegression, Ridge

stored = json.load(open("linear.json"))
table, learning = pd.DataFrame(stored["table"]), stored["learning"]
numbers = table[["a", "b", "u"]]
standardised = (numbers - numbers[:learning].mean()) / numbers[:learning].std(ddof=0)
terms = standardised.join(pd.get_dummies(table.g, drop_first=True, dtype=float))


def case(target, ridge):
    logistic = LogisticRegression(C=1 / ridge if ridge else float("inf"), solver="newton-cg", tol=1e-13, max_iter=1000)
    model = (Ridge(ridge) if target == "y" else logistic).fit(terms[:learning], table[target][:learning])
    predictions = (model.predict if target == "y" else model.predict_proba)(terms[learning:])
    return {"target": target, "settings": {"ridge": ridge}, "predictions": predictions.ravel().tolist()}


cases = [case("three", 0), case("three", 10), case("two", 10), case("y", 30)]
json.dump({"version": sklearn.__version__, "cases": cases}, open("linear-sklearn.json", "w"))
