//! The patterns that nearly always hold, compiled to find their violations and to weigh one fact.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::learn::discover::constraints::converse::Definition;
use crate::learn::discover::facts::predicate_of;
use crate::learn::discover::join::{Join, View, binding_for};
use crate::learn::discover::pattern::{is_inequality, premises};
use crate::learn::discover::{Counts, Fact, Facts, Kind, Pattern};
use crate::logic::{Clause, Predicate, Term};

/// A fact that takes part in more derivations than this by one literal is weighed by the first of them.
const MAX_CONSEQUENCES: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Violation {
    /// A position among the patterns.
    pub pattern: usize,
    pub breach: Breach,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Breach {
    /// A rule derives it, and it is no fact.
    Absent(Fact),
    /// It is a fact, and no rule of a converse derives it.
    Underived(Fact),
    /// A key or an exclusion allows only one of them.
    Conflict(Fact, Fact),
}

/// The difference that one atom makes.
#[derive(Default)]
pub(super) struct Effect {
    /// The violations that stand only if it is a fact.
    pub with: Vec<Violation>,
    /// Those that stand only if it is not.
    pub without: Vec<Violation>,
    /// The log of the odds that it is true.
    pub evidence: f64,
}

pub(super) struct Checks<'f> {
    pub facts: &'f Facts,
    pub patterns: &'f [Pattern],
    /// In step with the patterns: the rule itself, or the rules of a converse.
    definitions: Vec<Option<Definition<'f>>>,
    weights: Vec<f64>,
    roles: FxHashMap<Predicate, Vec<Role<'f>>>,
    lookups: FxHashMap<Predicate, Join<'f>>,
}

/// One way in which a predicate takes part in a pattern.
enum Role<'f> {
    Head {
        pattern: usize,
    },
    /// `rest` is the rest of the rule's body.
    Premise {
        pattern: usize,
        rule: &'f Clause,
        literal: &'f Term,
        rest: Join<'f>,
    },
    Rival {
        pattern: usize,
        literal: &'f Term,
        other: &'f Term,
        join: Join<'f>,
    },
}

impl<'f> Checks<'f> {
    /// Compiles the patterns at the `chosen` positions.
    pub fn new(facts: &'f Facts, patterns: &'f [Pattern], chosen: &[usize]) -> Self {
        let compiled: Vec<_> = chosen.par_iter().map(|&number| compile(facts, number, &patterns[number])).collect();
        let mut definitions: Vec<_> = patterns.iter().map(|_| None).collect();
        let mut roles: FxHashMap<Predicate, Vec<Role>> = FxHashMap::default();
        for (&number, (definition, own_roles)) in chosen.iter().zip(compiled) {
            definitions[number] = definition;
            own_roles.into_iter().for_each(|(predicate, role)| roles.entry(predicate).or_default().push(role));
        }
        let lookup = |&predicate: &Predicate| {
            let goal = predicate.most_general_goal();
            (predicate, Join::new(facts, [&goal], &goal.vars()))
        };
        let lookups = roles.keys().collect::<Vec<_>>().into_par_iter().map(lookup).collect();
        let odds = |counts: Counts| (counts.cases + 2) as f64 / (counts.cases - counts.support + 1) as f64;
        let weights = patterns.iter().map(|pattern| odds(pattern.counts).min(200.0).ln()).collect();
        Self { facts, patterns, definitions, weights, roles, lookups }
    }

    /// The log of the odds against one exception, which a few hundred cases are enough to settle.
    pub fn weight(&self, pattern: usize) -> f64 {
        self.weights[pattern]
    }

    /// The violations of one pattern in the facts as they are.
    pub fn violations(&self, number: usize) -> Vec<Violation> {
        let (facts, pattern) = (self.facts, &self.patterns[number]);
        let breaches = match (&pattern.kind, &self.definitions[number]) {
            (Kind::Rule, _) => {
                absent_heads(facts, &pattern.clause).into_iter().map(|it| Breach::Absent(it.0)).collect()
            }
            (_, Some(definition)) => definition.underived(facts).map(Breach::Underived).collect(),
            _ => conflicts(facts, &pattern.clause),
        };
        breaches.into_iter().map(|breach| Violation { pattern: number, breach }).collect()
    }

    pub fn stands(&self, view: View, violation: &Violation) -> bool {
        match &violation.breach {
            Breach::Absent(atom) => !self.holds(view, atom) && self.derives(view, violation.pattern, atom),
            Breach::Underived(fact) => {
                self.holds(view, fact) && !self.derives(view.hiding(&[fact]), violation.pattern, fact)
            }
            Breach::Conflict(one, other) => self.holds(view, one) && self.holds(view, other),
        }
    }

    /// The facts from which a rule derives `atom` in one way.
    pub fn premises(&self, view: View, pattern: usize, atom: &Fact) -> Vec<Fact> {
        self.definitions[pattern].as_ref().and_then(|definition| definition.premises(view, atom)).unwrap_or_default()
    }

    /// `view` must hide `fact`.
    pub fn effect(&self, view: View, fact: &Fact) -> Effect {
        let mut effect = Effect::default();
        let mut consequences: Vec<(usize, Fact)> = Vec::new();
        for role in self.roles.get(&fact.predicate).into_iter().flatten() {
            match *role {
                Role::Head { pattern } => match (&self.patterns[pattern].kind, self.derives(view, pattern, fact)) {
                    (Kind::Rule, true) => {
                        effect.without.push(Violation { pattern, breach: Breach::Absent(fact.clone()) })
                    }
                    (Kind::Converse(_), false) => {
                        effect.with.push(Violation { pattern, breach: Breach::Underived(fact.clone()) });
                    }
                    _ => {}
                },
                Role::Premise { pattern, rule, literal, ref rest } => {
                    let (mut binding, mut left) = (binding_for(rule), MAX_CONSEQUENCES);
                    let own = consequences.iter().rposition(|known| known.0 != pattern).map_or(0, |last| last + 1);
                    let mut note = |binding: &mut [_]| {
                        let head = (pattern, Fact::of_literal(&rule.head, binding));
                        if head.1 != *fact && !consequences[own..].contains(&head) {
                            consequences.push(head);
                        }
                        left -= 1;
                        left > 0
                    };
                    let _ = fact.bind(literal, &mut binding) && rest.each(view, &mut binding, &mut note);
                }
                Role::Rival { .. } => {}
            }
        }
        effect.with.extend(self.conflicts_of(view, fact));
        for (pattern, head) in consequences.into_iter().filter(|(pattern, head)| !self.derives(view, *pattern, head)) {
            match (&self.patterns[pattern].kind, self.holds(view, &head)) {
                (Kind::Rule, false) => effect.with.push(Violation { pattern, breach: Breach::Absent(head) }),
                // Were the fact wrong, it would be a coincidence that what it alone implies is true.
                (Kind::Rule, true) => effect.evidence += self.weight(pattern) / 2.0,
                (_, true) => effect.without.push(Violation { pattern, breach: Breach::Underived(head) }),
                (_, false) => {}
            }
        }
        let total = |violations: &[Violation]| violations.iter().map(|it| self.weight(it.pattern)).sum::<f64>();
        effect.evidence += total(&effect.without) - total(&effect.with);
        effect
    }

    /// For each key and exclusion, the first other fact that cannot stand beside `fact`, which comes first.
    pub fn conflicts_of(&self, view: View, fact: &Fact) -> Vec<Violation> {
        let conflict = |role: &Role| {
            let &Role::Rival { pattern, literal, other, ref join } = role else { return None };
            let (mut binding, mut rival) = (binding_for(&self.patterns[pattern].clause), None);
            fact.bind(literal, &mut binding);
            join.each(view, &mut binding, &mut |binding| {
                rival = Some(Fact::of_literal(other, binding)).filter(|rival| rival != fact);
                rival.is_none()
            });
            Some(Violation { pattern, breach: Breach::Conflict(fact.clone(), rival?) })
        };
        self.roles.get(&fact.predicate).into_iter().flatten().filter_map(conflict).collect()
    }

    pub fn holds(&self, view: View, atom: &Fact) -> bool {
        self.lookups.get(&atom.predicate).is_some_and(|lookup| lookup.any(view, &mut atom.args.clone()))
    }

    fn derives(&self, view: View, pattern: usize, atom: &Fact) -> bool {
        self.definitions[pattern].as_ref().is_some_and(|definition| definition.derives(view, atom))
    }
}

/// The atoms that `rule` derives and that are no facts, each with the facts of its first derivation.
pub(super) fn absent_heads(facts: &Facts, rule: &Clause) -> Vec<(Fact, Vec<Fact>)> {
    let (body, head) = (Join::new(facts, &rule.body, &[]), Join::new(facts, [&rule.head], &rule.head.vars()));
    let (mut found, mut seen, mut round) = (Vec::new(), FxHashSet::default(), 0u32);
    body.each(View::default(), &mut binding_for(rule), &mut |binding| {
        if !head.any(View::default(), binding) && seen.insert(Fact::of_literal(&rule.head, binding)) {
            let because = premises(rule).map(|literal| Fact::of_literal(literal, binding)).collect();
            found.push((Fact::of_literal(&rule.head, binding), because));
        }
        round = round.wrapping_add(1);
        round % 4096 != 0 || !facts.cancel().is_cancelled()
    });
    found
}

/// Each fact of the first literal, with the first fact of the second that it conflicts with.
fn conflicts(facts: &Facts, denial: &Clause) -> Vec<Breach> {
    let (first, second) = (&denial.body[0], &denial.body[1]);
    let Some(table) = facts.table_of(first) else { return Vec::new() };
    let (join, mut binding) = (Join::new(facts, [second], &first.vars()), binding_for(denial));
    let conflict = |row| {
        table.bind(row, first, &mut binding);
        join.any(View::default(), &mut binding).then_some(())?;
        // Under a key the first answer may be this very fact. Then the later ones find the conflict.
        let [own, other] = [first, second].map(|literal| Fact::of_literal(literal, &binding));
        (own != other).then_some(Breach::Conflict(own, other))
    };
    (0..table.rows()).filter_map(conflict).collect()
}

fn compile<'f>(
    facts: &'f Facts,
    number: usize,
    pattern: &'f Pattern,
) -> (Option<Definition<'f>>, Vec<(Predicate, Role<'f>)>) {
    let rules = match &pattern.kind {
        Kind::Rule => std::slice::from_ref(&pattern.clause),
        Kind::Converse(rules) => rules,
        _ => {
            let body = &pattern.clause.body;
            let rival = |&(literal, other): &(&'f Term, &'f Term)| {
                let join = Join::new(facts, [other], &literal.vars());
                (predicate_of(literal), Role::Rival { pattern: number, literal, other, join })
            };
            // Two literals of one predicate are mirror images.
            let sides = if body[0].predicate() == body[1].predicate() { 1 } else { 2 };
            return (None, [(&body[0], &body[1]), (&body[1], &body[0])][..sides].iter().map(rival).collect());
        }
    };
    let mut roles = vec![(predicate_of(&rules[0].head), Role::Head { pattern: number })];
    for rule in rules {
        for (position, literal) in rule.body.iter().enumerate().filter(|(_, literal)| !is_inequality(literal)) {
            let rest = Join::new(facts, &rule.without_literal(position).body, &literal.vars());
            roles.push((predicate_of(literal), Role::Premise { pattern: number, rule, literal, rest }));
        }
    }
    (Some(Definition::new(facts, rules)), roles)
}
