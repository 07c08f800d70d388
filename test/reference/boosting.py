"""Makes boosting.json: what other programs' boosting gives on the samples. Run it in this folder; it calls Rscript for gbm.

Even rows are learned from and odd rows are scored.
"""
import json
import subprocess

import lightgbm
import numpy as np
import pandas as pd
import sklearn
from sklearn.ensemble import GradientBoostingRegressor

SAMPLES = "../../src-main/io/samples"
SETTINGS = {"trees": 100, "leaves": 8, "learningRate": 0.1, "minLeaf": 20, "subsample": 1, "stopping": "none"}
CREDIT = ["Time", "Age", "Expenses", "Amount"]
LIGHTGBM = {"n_estimators": 100, "num_leaves": 8, "verbose": -1}


def case(name, sample, target, predictors, model, settings, rows=150):
    table = pd.read_csv(f"{SAMPLES}/{sample}.csv.gz", keep_default_na=False, na_values=[""])
    model.fit(table[predictors][::2], table[target][::2])
    scored = table[predictors][1::2][:rows]
    predictions = model.predict_proba(scored).ravel() if hasattr(model, "predict_proba") else model.predict(scored)
    gains = model.booster_.feature_importance("gain") if hasattr(model, "booster_") else model.feature_importances_
    return {"name": name, "sample": sample, "target": target, "predictors": predictors, "settings": SETTINGS | settings,
            "predictions": [float(f"{value:.4g}") for value in predictions], "importance": np.round(gains / gains.sum(), 4).tolist()}


regressor = lambda objective, **more: lightgbm.LGBMRegressor(objective=objective, **LIGHTGBM, **more)
cases = [
    case("squared", "credit", "Price", CREDIT + ["Income", "Assets"], regressor("l2"), {}),
    case("absolute", "credit", "Price", CREDIT, regressor("l1"), {"loss": "absolute"}),
    case("quantile", "credit", "Price", CREDIT, regressor("quantile", alpha=0.8), {"loss": "quantile", "quantile": 0.8}),
    case("Poisson", "credit", "Price", CREDIT, regressor("poisson", poisson_max_delta_step=1e-9), {"loss": "poisson"}),
    # LightGBM's Huber loss has a fixed limit; scikit-learn's is Friedman's.
    case("Huber", "credit", "Price", CREDIT, GradientBoostingRegressor(loss="huber", max_depth=None, max_leaf_nodes=8, min_samples_leaf=20), {"loss": "huber"}),
    case("logistic", "credit", "Status", CREDIT + ["Income", "Seniority"], lightgbm.LGBMClassifier(**LIGHTGBM), {}),
    case("multinomial", "letter", "lettr", ["x2bar", "y2bar", "x.ege", "y.ege"], lightgbm.LGBMClassifier(**LIGHTGBM, reg_lambda=1), {"ridge": 1}, rows=30),
]

GBM = f"""table <- read.csv("{SAMPLES}/credit.csv.gz")[c(TRUE, FALSE), ]
totals <- sapply(1:20, function(seed) {{
  set.seed(seed)
  fit <- gbm::gbm(Price ~ {" + ".join(CREDIT)}, "gaussian", table, n.trees = 100, shrinkage = 0.1, bag.fraction = 0.5, n.minobsinnode = 20)
  cumsum(fit$oobag.improve)[c(5, 20, 100)]
}})
cat(jsonlite::toJSON(list(gbm = as.character(packageVersion("gbm")), steps = c(5, 20, 100), total = rowMeans(totals)), auto_unbox = TRUE))"""
improvement = json.loads(subprocess.check_output(["Rscript", "-"], input=GBM, text=True))
json.dump({"lightgbm": lightgbm.__version__, "scikit-learn": sklearn.__version__, "cases": cases, "improvement": improvement}, open("boosting.json", "w"))
