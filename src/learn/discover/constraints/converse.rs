//! "Each grandparent is a parent's parent": a predicate has no facts but those that its rules derive.

use crate::learn::discover::join::{Binding, Join, View, binding_for};
use crate::learn::discover::pattern::{premises, tolerated};
use crate::learn::discover::{Counts, Fact, Facts, Kind, Options, Pattern};
use crate::logic::{Clause, Term, sym};

/// Once the rules derive this share of the facts, the rest are more likely slips than the work of one more rule.
pub(in crate::learn::discover) const COMPLETE: f64 = 0.95;

/// Several rules for one predicate, ready to be asked about an atom.
pub(in crate::learn::discover) struct Definition<'f> {
    rules: Vec<(&'f Clause, Join<'f>, Binding)>,
}

impl<'f> Definition<'f> {
    pub fn new(facts: &'f Facts, rules: &'f [Clause]) -> Self {
        Self { rules: rules.iter().map(|rule| (rule, Join::of_body(facts, rule), binding_for(rule))).collect() }
    }

    pub fn derives(&self, view: View, atom: &Fact) -> bool {
        self.derivation(view, atom).is_some()
    }

    /// The facts of the first derivation.
    pub fn premises(&self, view: View, atom: &Fact) -> Option<Vec<Fact>> {
        let (rule, binding) = self.derivation(view, atom)?;
        Some(premises(rule).map(|literal| Fact::of_literal(literal, &binding)).collect())
    }

    fn derivation(&self, view: View, atom: &Fact) -> Option<(&'f Clause, Binding)> {
        self.rules.iter().find_map(|(rule, join, blank)| {
            let mut binding = Binding::from_slice(blank);
            (atom.bind(&rule.head, &mut binding) && join.any(view, &mut binding)).then_some((*rule, binding))
        })
    }

    /// The facts that no rule derives from other facts.
    pub fn underived(&self, facts: &'f Facts) -> impl Iterator<Item = Fact> {
        let is_recursive = self.rules.iter().any(|(rule, ..)| rule.is_recursive());
        let table = self.rules.first().and_then(|(rule, ..)| facts.table_of(&rule.head));
        let all = table.into_iter().flat_map(|table| (0..table.rows()).map(|row| table.fact(row)));
        all.filter(move |fact| !self.derives(View::default().hiding(&[fact][..usize::from(is_recursive)]), fact))
    }
}

/// The rules have one head, without constants.
pub(in crate::learn::discover) fn of(facts: &Facts, rules: Vec<Clause>, options: &Options) -> Option<Pattern> {
    // Recursion alone only says that the facts resemble one another.
    let head = rules.iter().find(|rule| !rule.is_recursive())?.head.clone();
    let rows = facts.table_of(&head)?.rows();
    let hopeless = tolerated(rows) + 1;
    let counts = Counts::of(rows - Definition::new(facts, &rules).underived(facts).take(hopeless).count(), rows);
    let bodies = rules.iter().rev().map(|rule| Term::conjunction(&rule.body));
    let any_body = bodies.reduce(|rest, body| Term::compound(sym::SEMICOLON, [body, rest]))?;
    let converse = Pattern::denial(Kind::Converse(rules), vec![head, any_body.negated()], counts);
    (counts.holds_nearly_always() && options.admits(counts.support, rows))
        .then_some(Pattern { is_listed: options.all, ..converse })
}
