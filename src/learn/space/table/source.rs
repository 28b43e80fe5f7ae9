//! A table's best tests, as refinements of a clause. This is how completion and quick fixes reach them.

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use smallvec::smallvec;

use super::{Examples, Table, Test};
use crate::engine::gain::{Counts, foil_gain};
use crate::engine::{Bindings, Probe};
use crate::learn::objective::theory_bits::Vocabulary;
use crate::learn::space::language::{State, Variable};
use crate::learn::space::refine::{Expansion, Extent, LiteralSource, Refiner, tally};
use crate::logic::{Clause, Term, Var, sym};

/// How many conjunctions of each length are extended, and how many tests are offered.
const WIDTH: usize = 4;
/// The table has at most so many rows of each class.
const SAMPLE: usize = 200;

/// Negated conjunctions, aggregates with a threshold, and sets of values.
pub struct DerivedLiterals<'a> {
    /// One that does not have this source.
    pub refiner: &'a Refiner<'a>,
    pub vocabulary: &'a Vocabulary<'a>,
}

impl LiteralSource for DerivedLiterals<'_> {
    fn offer(&self, expansion: &mut Expansion) {
        let (node, language) = (expansion.node, self.refiner.language);
        let head = &node.draft.clause.head;
        let is_general = head.predicate().is_some_and(|target| *head == target.most_general_goal());
        if !is_general || !(language.negation || language.bias.allows_aggregates) {
            return;
        }
        let atoms = |table: &Bindings| {
            table.groups().take(SAMPLE).filter_map(|(_, mut rows)| Some(head.instantiate(rows.next()?))).collect_vec()
        };
        let (positives, negatives) = (atoms(&node.positive), atoms(&node.negative));
        let classes = [vec![0; positives.len()], vec![1; negatives.len()]].concat();
        let root = language.read(&Clause::fact(head.clone())).0;
        let examples = Examples { root: &root, atoms: &[&positives[..], &negatives].concat(), classes: &classes };
        let table = Table::new(self.refiner, self.vocabulary, &examples, WIDTH, &[]);

        let sides = [0, 1].map(|side| {
            let mut rows = FixedBitSet::with_capacity(classes.len());
            rows.extend(classes.iter().positions(|&class| class == side));
            rows
        });
        let (totals, mut found) = (Counts::of(&positives, &negatives), Vec::new());
        table.scan(
            [&sides[0], &sides[1]],
            |covers, bits| foil_gain(totals, covers, covers.positive) - bits / 8.0,
            0.0,
            |scored| {
                found.push(scored);
                0.0
            },
        );
        let is_derived = |literal: &Term| {
            literal.as_aggregate().is_some() || literal.as_negation().is_some_and(|inner| inner.conjuncts().len() > 1)
        };
        let ranked = found
            .iter()
            .sorted_by(|a, b| b.score.total_cmp(&a.score))
            .map(|scored| (&scored.test, table.literals(&scored.test)));
        let is_set = |test: &Test| matches!(test, Test::In(_, codes) if codes.len() > 1);
        for (_, literals) in
            ranked.filter(|(test, literals)| is_set(test) || literals.iter().any(is_derived)).take(WIDTH)
        {
            let (first_own, first_new, mut own) = (head.var_count(), node.draft.variables.len() as Var, Vec::new());
            let goal = Term::conjunction(&literals).map_vars(&mut |var| {
                own.extend((var >= first_own && !own.contains(&var)).then_some(var));
                Term::Var(own.iter().position(|&known| known == var).map_or(var, |place| first_new + place as Var))
            });
            // Whatever the goals bind, they keep or drop each binding of the clause as a whole.
            let holds = Term::compound(sym::NEGATION, [goal.clone().negated()]);
            let probe = Probe::new(self.refiner.engine, &holds, &expansion.bound);
            let [positive, negative] =
                [&node.positive, &node.negative].map(|table| tally(table, &probe, Extent::FULL, &mut expansion.work));
            let locals = vec![Variable { type_name: None, depth: 1, state: State::Local }; own.len()];
            if !positive.is_unsure && !negative.is_unsure && positive.examples > 0 {
                expansion.offer(smallvec![goal], &locals, positive, negative);
            }
        }
    }
}
