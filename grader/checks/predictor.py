"""A class with `fit` and `predict`, scored on data that it was not fitted to."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple

import numpy as np
from pydantic import Field

from grader.checks import arrays, notation
from grader.checks.asserting import Stopped
from grader.checks.base import CHECKED_LATER, Outcome, Rehearsal, Unreadable
from grader.checks.coded import Coded
from grader.checks.examinee import Examining, Sitting, Stage
from grader.checks.handles import Handle
from grader.checks.remote import Line
from grader.checks.scope import KeyFault, Scope
from grader.model import Finding, Json
from grader.sandbox.values import Series


class _Metric(NamedTuple):
    words: str
    higher_is_better: bool
    of: Callable[[Any, Any], Any]  # of the truth and the predictions


def _log_loss(y: Any, p: Any) -> Any:
    return -np.mean(np.log(np.clip(np.where(y > 0, p, 1 - p), 1e-15, 1)))


_METRICS = {
    "accuracy": _Metric("accuracy", True, lambda y, p: np.mean(y == p)),
    "r2": _Metric("R²", True, lambda y, p: 1 - np.mean((y - p) ** 2) / np.var(y)),
    "mse": _Metric("mean squared error", False, lambda y, p: np.mean((y - p) ** 2)),
    "rmse": _Metric("root mean squared error", False, lambda y, p: np.sqrt(np.mean((y - p) ** 2))),
    "mae": _Metric("mean absolute error", False, lambda y, p: np.mean(np.abs(y - p))),
    "log_loss": _Metric("log loss", False, _log_loss),
}
_HINT = (
    "Hold back a part of your own data and score it there. Does the fit converge, and is there an intercept?"
)


class Model(Coded):
    PUBLIC = Coded.PUBLIC | {"arguments"}

    kind: Literal["model"]
    data: str = Field("", description="Gives X_train, y_train, X_test and y_test.")
    arguments: dict[str, Any] = Field({}, description="For the class's constructor, by name.")
    metric: Literal["accuracy", "r2", "mse", "rmse", "mae", "log_loss"] = "accuracy"
    threshold: float | None = Field(None, description="The worst score that earns the points.")

    def key_names(self) -> Iterator[tuple[str, str]]:
        yield from super().key_names()
        yield "data", self.data

    def needs(self) -> str | None:
        return "`data`" if not self.data else "a `threshold`" if self.threshold is None else None

    def stub(self, name: str, outline: Json) -> str:
        methods = {
            "__init__": ["self", *self.arguments],
            "fit": ["self", "X", "y"],
            "predict": ["self", "X"],
        }
        body = (
            f"    def {one}({', '.join(names)}):\n        raise NotImplementedError"
            for one, names in methods.items()
        )
        return self.starter.rstrip() or f"class {name}:\n" + "\n\n".join(body)

    def _split(self, scope: Scope) -> tuple[Any, Any, Any, Any]:
        def draw() -> tuple[Any, Any, Any, Any]:
            rng = np.random.default_rng([zlib.crc32(self.data.encode()), scope.terms.hidden_seed])
            split = scope.key[self.data]
            match scope.for_student({}).call(split, rng=rng) if callable(split) else split:
                case (X, y, X_test, y_test) if (np.shape(X)[0], np.shape(X_test)[0]) == (len(y), len(y_test)):
                    return X, y, X_test, np.asarray(y_test)
            raise KeyFault(
                f"{self.data} must give X_train, y_train, X_test and y_test, with a row for each label"
            )

        split: tuple[Any, Any, Any, Any] = scope.remember(("split", self.data), draw)
        return split

    def examine(self, sitting: Sitting, scope: Scope) -> Examining:
        if lacking := sitting.lacking():
            return lacking
        yield Stage.HIDDEN
        X, y, X_test, y_test = self._split(scope)
        with Line(sitting.work, self.seconds) as line:
            try:
                model = self._made(sitting.name, line)
                line.operate("call", model.fit, X, y)
                predicted = line.plain(line.operate("call", model.predict, X_test))
            except Stopped as stopped:
                return stopped.outcome
        return self._scored(predicted, y_test)

    def examine_without_key(self, sitting: Sitting) -> Outcome:
        if lacking := sitting.lacking():
            return lacking
        with Line(sitting.work) as line:
            try:
                self._made(sitting.name, line)
            except Stopped as stopped:
                return stopped.outcome
        return CHECKED_LATER

    def _made(self, name: str, line: Line) -> Any:
        made = line.read(name)
        model = line.operate("call", made, **self.arguments) if isinstance(made, Handle) else None
        if not isinstance(model, Handle):
            message = f"{name} should be a class with the methods fit and predict."
            line.stop(Outcome(0.0, (Finding("not-a-class", message),), "unreadable"))
        return model

    def _scored(self, predicted: Any, truth: Any) -> Outcome:
        metric, threshold = _METRICS[self.metric], self.threshold or 0.0
        try:
            predicted = _like(predicted, truth)
        except Unreadable as unreadable:  # its own words may quote the hidden input
            each = "finite number" if truth.dtype.kind in "biuf" else "label"
            message = f"predict should return one {each} for each row."
            return Outcome(
                0.0,
                (
                    Finding(
                        unreadable.finding.code, message, "Does it end with a `return`?" * (predicted is None)
                    ),
                ),
            )
        score = float(metric.of(truth, predicted))
        passes = score >= threshold if metric.higher_is_better else score <= threshold
        said = f"On held-out data its {metric.words} is {score:.3g}"
        if passes:
            return Outcome(1.0, (Finding("held-out-score", f"{said}."),), evidence="held-out")
        findings = [Finding("below-threshold", f"{said}, and {notation.text(threshold)} is needed.", _HINT)]
        if self.metric == "accuracy" and not np.isin(predicted, truth).all():
            labels = notation.listing(map(notation.text, np.unique(truth).tolist()))
            findings.insert(
                0,
                Finding(
                    "not-labels",
                    f"Some predictions are none of the labels {labels}.",
                    "Turn each score or probability into a label.",
                ),
            )
        return Outcome(0.0, tuple(findings), evidence="held-out")

    def rehearse(self, rehearsal: Rehearsal, scope: Scope) -> Iterator[str]:
        truth = self._split(scope)[3]
        constants = [
            *np.unique(truth)[:20],
            *([truth.mean(), np.mean(truth > 0)] if truth.dtype.kind in "biuf" else []),
        ]
        if any(self._scored(np.full(truth.shape, one).tolist(), truth).right for one in constants):
            yield "a model that predicts a constant meets the threshold"


def _like(predicted: Any, truth: Any) -> Any:
    if isinstance(predicted, Series):
        predicted = predicted.values
    if not isinstance(predicted, list | tuple | np.ndarray):
        raise Unreadable("wrong-shape", "")
    if truth.dtype.kind not in "biuf":
        array = np.array([str(label) for label in predicted])
    elif set(map(type, predicted)) == {bool}:
        array = np.array(predicted, float)
    else:
        array = arrays.read_array(predicted)
    array, flaw = arrays.fit(array, truth.shape)
    if flaw:
        raise Unreadable(flaw.code, flaw.message)
    return array
