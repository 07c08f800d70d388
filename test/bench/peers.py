"""Fits and scores one peer. Takes the job as JSON, and prints what `coppice train --json` would."""
import json
import os
import sys
import time

import numpy as np
import pandas as pd

job = json.loads(sys.argv[1])
peer, settings, threads = job["peer"], job["settings"], job["threads"]
classify = job["task"] == "classification"


def timed(work):
    started = time.perf_counter()
    return work(), time.perf_counter() - started


if peer in ("pandas", "polars"):
    os.environ["POLARS_MAX_THREADS"] = str(threads)
    reader = __import__(peer)
    print(json.dumps({"timings": {"read": timed(lambda: reader.read_csv(job["train"]))[1]}}))
    sys.exit()

train, read_seconds = timed(lambda: pd.read_csv(job["train"], keep_default_na=False, na_values=[""]))
test = pd.read_csv(job["test"], keep_default_na=False, na_values=[""])
y, actual = train.pop(job["target"]), test.pop(job["target"])
if classify:
    labels = sorted(y.unique())
    y, actual = (pd.Categorical(part, labels).codes for part in (y, actual))

categories = [name for name in train if not pd.api.types.is_numeric_dtype(train[name])]
for name in categories:
    train[name] = train[name].astype("category")
    test[name] = test[name].astype(train[name].dtype)
if not categories or peer in ("scikit-learn", "oneDAL"):
    # The form that each library is quickest with. These two forests have no splits by subsets.
    train, test = (
        np.ascontiguousarray(part.assign(**{name: part[name].cat.codes for name in categories}), dtype=np.float32)
        for part in (train, test)
    )


def build():
    if peer in ("scikit-learn linear", "scikit-learn LDA"):
        from sklearn import discriminant_analysis, linear_model, pipeline, preprocessing
        from threadpoolctl import threadpool_limits

        threadpool_limits(threads)
        if peer.endswith("LDA"):
            return discriminant_analysis.LinearDiscriminantAnalysis()
        logistic = linear_model.LogisticRegression(C=1 / (settings.get("ridge") or 1e-12), max_iter=1000)
        return pipeline.make_pipeline(preprocessing.StandardScaler(), logistic if classify else linear_model.LinearRegression())
    if "k" in settings:
        if peer == "oneDAL":
            from sklearnex import neighbors
        else:
            from sklearn import neighbors
        kind = neighbors.KNeighborsClassifier if classify else neighbors.KNeighborsRegressor
        return kind(settings["k"], n_jobs=threads)
    if peer.startswith("LightGBM"):
        import lightgbm

        kind = lightgbm.LGBMClassifier if classify else lightgbm.LGBMRegressor
        return kind(n_estimators=settings["trees"], num_leaves=settings["leaves"], learning_rate=settings["learningRate"],
                    use_quantized_grad=peer.endswith("quantised"), n_jobs=threads, verbose=-1)
    if peer == "XGBoost":
        import xgboost

        kind = xgboost.XGBClassifier if classify else xgboost.XGBRegressor
        return kind(n_estimators=settings["trees"], max_leaves=settings["leaves"], learning_rate=settings["learningRate"],
                    max_depth=0, grow_policy="lossguide", tree_method="hist", enable_categorical=True, n_jobs=threads)
    if peer == "scikit-learn SVM":
        from sklearn import compose, pipeline, preprocessing, svm

        given = dict(kernel={"radial": "rbf"}.get(settings["kernel"], "linear"), C=settings["cost"], gamma=settings.get("gamma", 1), cache_size=256)
        machine = svm.SVC(probability=True, random_state=1, **given) if classify else compose.TransformedTargetRegressor(
            svm.SVR(**given), transformer=preprocessing.StandardScaler())
        return pipeline.make_pipeline(preprocessing.StandardScaler(), machine)
    if peer == "liblinear":
        from sklearn import calibration, svm

        machine = svm.LinearSVC(C=settings["cost"], loss="hinge", tol=0.1, random_state=1)
        return calibration.CalibratedClassifierCV(machine, cv=[tuple(np.split(np.arange(len(y)), [len(y) * 4 // 5]))], ensemble=True)
    if peer == "oneDAL":
        from sklearnex import ensemble
    else:
        from sklearn import ensemble
    if classify:
        return ensemble.RandomForestClassifier(settings["trees"], n_jobs=threads, random_state=1)
    return ensemble.RandomForestRegressor(settings["trees"], max_features=1 / 3, min_samples_split=5, n_jobs=threads, random_state=1)


model = build()
_, fit_seconds = timed(lambda: model.fit(train, y))
if settings.get("explain"):
    if peer == "XGBoost":
        matrix = sys.modules["xgboost"].DMatrix(test)
        _, seconds = timed(lambda: model.get_booster().predict(matrix, pred_contribs=True))
    else:
        _, seconds = timed(lambda: model.predict(test, pred_contrib=True))
    print(json.dumps({"timings": {"explain": seconds}}))
    sys.exit()
predicted, predict_seconds = timed(lambda: (model.predict_proba if classify else model.predict)(test))
if classify:
    chance = np.maximum(predicted[np.arange(len(actual)), actual], 2.2e-16)
    figures = {"error": float(np.mean(predicted.argmax(1) != actual)), "logLoss": float(-np.log(chance).mean())}
else:
    figures = {"rmse": float(np.sqrt(np.mean((predicted - actual) ** 2)))}
print(json.dumps({"test": figures, "timings": {"read": read_seconds, "fit": fit_seconds, "predict": predict_seconds}}))
