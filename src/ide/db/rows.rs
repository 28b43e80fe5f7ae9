//! A table's rows, and the rule that answers each.

use super::analysis::{Analysis, TheoryClause};
use crate::learn::evaluate::predict::Predictor;
use crate::logic::Value;
use crate::task::Target;

impl Analysis {
    /// The clause that gives the row its first answer, and that answer. `None` if no clause does.
    pub fn rule_for<'a>(&'a self, target: &'a Target, row: Value) -> Option<(TheoryClause<'a>, Value)> {
        let answer = Predictor::new(self.engine(), target.predicate).of_rows(&[row]).pop()?.ok()??;
        self.theory(target).nth(answer.clause).zip(answer.label())
    }
}
