"""The scikit-learn classifier."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_consistent_length, check_is_fitted, validate_data

from ._program import Setting
from ._theory import Theory, learn

# A label that is read back as it is written: a plain integer, or words that stand for no number or missing value.
_PLAIN_LABEL = re.compile(r"0|-?[1-9][0-9]{0,17}|(?!(?i:na|nan|nat|null)$)[A-Za-z]([\w -]*\w)?", re.ASCII)


class RuleClassifier(ClassifierMixin, BaseEstimator):
    """An ordered list of rules, of which the first that holds gives the label.

    Columns may hold numbers, text, categories or dates, with missing values.

    Parameters
    ----------
    algorithm
        The learner, such as `auto`, `c45` or `cn2`.
    timeout
        Seconds after which the best rules so far are taken.
    max_clauses
        The most rules.
    settings
        Any other of Hornsmith's settings, such as `{"max_body": 4}`.

    Attributes
    ----------
    rules_
        Each rule as a Prolog clause.
    theory_
        The whole theory, with its comments.
    """

    classes_: NDArray[Any]
    rules_: list[str]
    theory_: Theory

    def __init__(
        self,
        algorithm: str = "auto",
        timeout: float | None = None,
        max_clauses: int | None = None,
        settings: Mapping[str, Setting] | None = None,
    ) -> None:
        self.algorithm = algorithm
        self.timeout = timeout
        self.max_clauses = max_clauses
        self.settings = settings

    def __sklearn_tags__(self) -> Any:  # noqa: ANN401
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.categorical = tags.input_tags.string = True
        return tags

    def fit(self, X: ArrayLike | pd.DataFrame, y: ArrayLike) -> RuleClassifier:
        target = getattr(y, "name", None)
        labels = validate_data(self, y=y)
        check_classification_targets(labels)
        frame = self._frame(X, reset=True)
        check_consistent_length(frame, labels)
        self.classes_, positions, counts = np.unique(labels, return_inverse=True, return_counts=True)
        self.class_prior_ = counts / counts.sum()

        target = _unused(target if isinstance(target, str) and target.isidentifier() else "class", frame.columns)
        frame[target] = np.array(self._label_names())[positions]
        own = {"algorithm": self.algorithm, "timeout": self.timeout, "max_clauses": self.max_clauses}
        self.theory_ = learn(frame, target, **{**own, **(self.settings or {})})
        self.rules_ = self.theory_.rules
        return self

    def predict(self, X: ArrayLike | pd.DataFrame) -> NDArray[Any]:
        """A row that no rule answers gets the commonest label."""
        positions = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[positions])

    def predict_proba(self, X: ArrayLike | pd.DataFrame) -> NDArray[np.float64]:
        """A rule's label gets the rule's confidence, and the other labels share the rest equally."""
        check_is_fitted(self)
        rows = self.theory_.predict(self._frame(X, reset=False), **(self.settings or {}))
        count = len(self.classes_)
        positions = pd.Index(self._label_names()).get_indexer(pd.Index(rows["prediction"], dtype=object))
        # However unsure its rule, the label must come out as the likeliest.
        confidence = rows["confidence"].fillna(1.0).clip(lower=min(1 / count + 1e-9, 1.0)).to_numpy()
        shares = np.repeat((1 - confidence)[:, None] / max(count - 1, 1), count, axis=1)
        shares[np.arange(len(rows)), positions] = confidence
        shares[positions < 0] = self.class_prior_
        return np.asarray(shares / shares.sum(axis=1, keepdims=True))

    def _frame(self, X: ArrayLike | pd.DataFrame, reset: bool) -> pd.DataFrame:
        """With a key of its own, so that no feature is taken for one."""
        if isinstance(X, pd.DataFrame) and not X.empty:
            # Converting to one array would lose the columns' own types.
            frame: pd.DataFrame = validate_data(self, X, reset=reset, skip_check_array=True).reset_index(drop=True)
        else:
            frame = pd.DataFrame(validate_data(self, X, reset=reset, dtype=None, ensure_all_finite="allow-nan"))
        names = getattr(self, "feature_names_in_", [f"x{position}" for position in range(self.n_features_in_)])
        frame = frame.set_axis(list(names), axis="columns")
        frame.insert(0, _unused("row_id", frame.columns), np.arange(1, len(frame) + 1))
        return frame

    def _label_names(self) -> list[str]:
        names = [str(label) for label in self.classes_]
        are_plain = all(_PLAIN_LABEL.fullmatch(name) for name in names)
        return names if are_plain else [f"class_{position}" for position in range(len(names))]


def _unused(name: str, columns: Iterable[str]) -> str:
    taken = {re.sub(r"[\W_]", "", column).lower() for column in columns}
    while name.replace("_", "").lower() in taken:
        name = f"own_{name}"
    return name
