"""Readable rules from DataFrames. All learning and predicting is done by the `hornsmith` program."""

from ._classifier import RuleClassifier
from ._program import HornsmithError, HornsmithWarning
from ._theory import Theory, learn
from ._viewer import Viewer, view

__all__ = ["HornsmithError", "HornsmithWarning", "RuleClassifier", "Theory", "Viewer", "learn", "view"]
