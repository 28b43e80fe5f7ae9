"""The installed wheel, as its users call it."""

import sqlite3
from collections.abc import Callable
from contextlib import closing

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris
from sklearn.model_selection import cross_val_score
from sklearn.utils.estimator_checks import parametrize_with_checks

import hornsmith
from hornsmith import HornsmithError, HornsmithWarning, RuleClassifier, Theory

SIZES = np.arange(60) % 20


@parametrize_with_checks([RuleClassifier()])  # type: ignore[untyped-decorator]
@pytest.mark.filterwarnings("ignore::hornsmith.HornsmithWarning")
def test_estimator_checks(estimator: RuleClassifier, check: Callable[[RuleClassifier], None]) -> None:
    check(estimator)


def test_cross_validation() -> None:
    X, y = load_iris(return_X_y=True, as_frame=True)
    assert cross_val_score(RuleClassifier(), X, y, cv=3).mean() > 0.88


def test_a_frame_keeps_its_names_text_and_gaps() -> None:
    X = pd.DataFrame({"Pot size": SIZES, "colour": pd.Categorical(["red", "100% blue", None] * 20)})
    model = RuleClassifier().fit(X, pd.Series(X["colour"] == "100% blue", name="sold"))
    assert any(rule.startswith("sold(") and "colour" in rule for rule in model.rules_)
    new = pd.DataFrame({"Pot size": [1, np.nan], "colour": ["100% blue", "red"]})
    assert model.predict(new).tolist() == [True, False]


@pytest.mark.parametrize("labels", [["NA", " 1.0"], [2.0, 7.0], ["yes", "no"]])
def test_labels_come_back_as_they_were(labels: list[str] | list[float]) -> None:
    y = np.array(labels)[(SIZES > 9).astype(int)]
    model = RuleClassifier().fit(SIZES[:, None], y)
    assert model.predict([[0], [19]]).tolist() == labels
    assert model.predict_proba([[0], [19]]).max(axis=1).min() > 0.8


def shop() -> dict[str, pd.DataFrame]:
    ids = np.arange(80) + 100
    customers = pd.DataFrame({"id": ids, "age": ids % 7, "churned": np.where(ids % 3 == 0, "yes", "no")})
    orders = pd.DataFrame({"customer_id": np.repeat(ids, 2), "status": "fine"})
    orders.loc[(orders["customer_id"] % 3 == 0) & (orders.index % 2 == 0), "status"] = "late"
    return {"customers": customers.set_index("id"), "orders": orders}


def test_related_frames_are_joined() -> None:
    tables = shop()
    theory = hornsmith.learn(tables, "churned")
    labels = tables["customers"].pop("churned").tolist()
    assert theory.predict(tables)["prediction"].tolist() == labels
    with closing(sqlite3.connect(":memory:")) as database:
        for name, frame in tables.items():
            frame.to_sql(name, database)
        assert [label for _, label in database.execute(theory.export(tables, "sql"))] == labels


def test_the_programs_messages_are_errors_and_warnings() -> None:
    with pytest.raises(HornsmithError, match="`weight`"):
        Theory("class(R, a) :- weight(R, 1).").predict(pd.DataFrame({"size": SIZES}))
    with pytest.warns(HornsmithWarning, match="is a copy of"):
        hornsmith.learn(pd.DataFrame({"leak": SIZES > 9, "class": SIZES > 9}), "class", algorithm="c45")


def test_the_viewer_is_a_frame_in_which_data_stays_text() -> None:
    frame = pd.DataFrame({"size": SIZES, "class": np.where(SIZES > 9, '"></iframe><b>', "small")})
    shown = hornsmith.view(frame, "class", algorithm="c45")._repr_html_()
    assert shown.startswith("<iframe") and shown.count("<") == 2
