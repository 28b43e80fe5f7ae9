//! Ordered lists of rules, as RIPPER makes them: cover each class in turn, then revise each rule against the rest.

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::grow::{self, Grower, Sides};
use crate::engine::Cancel;
use crate::learn::space::table::Condition;

#[derive(Clone)]
pub struct Rule {
    pub conditions: Vec<Condition>,
    pub conclusion: usize,
}

#[derive(Clone)]
pub struct List {
    pub rules: Vec<Rule>,
    pub default: usize,
}

pub struct ListSearch<'a> {
    pub grower: Grower<'a>,
    /// For each conclusion, the rows of which it is right.
    pub right: &'a [FixedBitSet],
    /// The rows to learn from.
    pub rows: &'a FixedBitSet,
    /// A default that no rule may conclude and no revision may change.
    pub fixed_default: Option<usize>,
    pub width: usize,
    pub budget: u64,
    pub cancel: &'a Cancel,
}

impl ListSearch<'_> {
    /// The last of `order` is the default. `found` is shown each rule that is grown.
    pub fn cover(&self, order: &[usize], mut found: impl FnMut(&[Condition])) -> List {
        let (mut list, mut left) = (List { rules: Vec::new(), default: order[order.len() - 1] }, self.rows.clone());
        for (position, &conclusion) in order[..order.len() - 1].iter().enumerate() {
            // A row that no later conclusion is right of is lost already.
            let mut later = FixedBitSet::with_capacity(left.len());
            order[position + 1..].iter().for_each(|&other| later.union_with(&self.right[other]));
            later.difference_with(&self.right[conclusion]);
            while !self.is_spent() {
                let sides = [&left & &self.right[conclusion], &left & &later];
                let rules = if sides[0].is_clear() { Vec::new() } else { self.grower.grow(&sides, self.width) };
                rules.iter().for_each(|rule| found(rule));
                let Some((_, conditions)) = self.best_of(rules, &sides) else { break };
                left.difference_with(&grow::meeting(&left, &conditions));
                list.rules.push(Rule { conditions, conclusion });
            }
        }
        list
    }

    /// Replaces each rule by the best of itself, a new one and none, and then adds rules for the rows that are wrong.
    pub fn revise(&self, list: &mut List) {
        self.rewrite_rules(list, |conditions, sides| {
            let own = self.grower.polish(self.grower.extend(conditions, sides), sides);
            [own].into_iter().chain(self.grower.grow(sides, 1)).collect()
        });
        for conclusion in (0..self.right.len()).filter(|&conclusion| Some(conclusion) != self.fixed_default) {
            while self.insert(list, conclusion, list.rules.len())
                || (self.fixed_default.is_none() && self.insert(list, conclusion, 0))
            {}
        }
        self.prune(list);
    }

    /// Drops the rules and conditions that do not pay.
    pub fn prune(&self, list: &mut List) {
        self.rewrite_rules(list, |conditions, sides| vec![self.grower.prune(conditions, sides)]);
        if let Some(position) =
            list.rules.iter().position(|rule| rule.conditions.is_empty()).filter(|_| self.fixed_default.is_none())
        {
            list.rules.truncate(position);
        }
        let left = self.reaching(&list.rules);
        let commonest = (0..self.right.len())
            .rev()
            .max_by_key(|&conclusion| (self.right[conclusion].intersection_count(&left), conclusion == list.default));
        list.default = self.fixed_default.or(commonest).unwrap_or(list.default);
        while list.rules.pop_if(|rule| rule.conclusion == list.default).is_some() {}
    }

    /// Polishes each rule where it stands.
    pub fn polish(&self, list: &mut List) {
        self.prune(list);
        self.rewrite_rules(list, |conditions, sides| vec![self.grower.polish(conditions, sides)]);
        self.prune(list);
    }

    pub fn errors(&self, list: &List) -> usize {
        self.rows.difference_count(&self.right_from(list)[0])
    }

    pub fn cost(&self, list: &List) -> f64 {
        let bits: f64 = list.rules.iter().map(|rule| grow::bits(&rule.conditions)).sum();
        self.errors(list) as f64 * self.grower.prices.positive + bits * self.grower.prices.theory
    }

    fn rewrite_rules(&self, list: &mut List, rewrite: impl Fn(Vec<Condition>, &Sides) -> Vec<Vec<Condition>>) {
        let (right_from, mut reaching) = (self.right_from(list), self.rows.clone());
        for (Rule { conditions, conclusion }, later) in
            std::mem::take(&mut list.rules).into_iter().zip(&right_from[1..])
        {
            let sides = self.sides(&reaching, conclusion, later);
            let rewritten = if self.is_spent() { vec![conditions] } else { rewrite(conditions, &sides) };
            if let Some((_, conditions)) = self.best_of(rewritten, &sides) {
                reaching.difference_with(&grow::meeting(&reaching, &conditions));
                list.rules.push(Rule { conditions, conclusion });
            }
        }
    }

    fn insert(&self, list: &mut List, conclusion: usize, position: usize) -> bool {
        let sides = self.sides(&self.reaching(&list.rules[..position]), conclusion, &self.right_from(list)[position]);
        let could_pay = self.grower.saving(&[], &[sides[0].clone(), FixedBitSet::new()]) > 0.0 && !self.is_spent();
        let found = could_pay.then(|| self.best_of(self.grower.grow(&sides, 1), &sides)).flatten();
        found.map(|(_, conditions)| list.rules.insert(position, Rule { conditions, conclusion })).is_some()
    }

    /// Of the rows that reach a rule, those that only it would get right, and those that only the later ones would.
    fn sides(&self, reaching: &FixedBitSet, conclusion: usize, later: &FixedBitSet) -> Sides {
        [(&self.right[conclusion], later), (later, &self.right[conclusion])].map(|(right, wrong)| {
            let mut rows = reaching & right;
            rows.difference_with(wrong);
            rows
        })
    }

    /// The rule that saves most, if any saves at all.
    fn best_of(&self, rules: Vec<Vec<Condition>>, sides: &Sides) -> Option<(f64, Vec<Condition>)> {
        let savings = rules.into_iter().rev().map(|conditions| (self.grower.saving(&conditions, sides), conditions));
        savings.filter(|(saving, _)| *saving > 0.0).max_by(|a, b| a.0.total_cmp(&b.0))
    }

    fn reaching(&self, rules: &[Rule]) -> FixedBitSet {
        let mut left = self.rows.clone();
        rules.iter().for_each(|rule| left.difference_with(&grow::meeting(&left, &rule.conditions)));
        left
    }

    /// For each position, the rows that the list from there on gets right.
    fn right_from(&self, list: &List) -> Vec<FixedBitSet> {
        let mut right = vec![self.right[list.default].clone()];
        for rule in list.rules.iter().rev() {
            let (covered, mut own) = (grow::meeting(self.rows, &rule.conditions), right[right.len() - 1].clone());
            own.difference_with(&covered);
            own.union_with(&(&covered & &self.right[rule.conclusion]));
            right.push(own);
        }
        right.into_iter().rev().collect_vec()
    }

    fn is_spent(&self) -> bool {
        self.grower.work.get() > self.budget || self.cancel.is_cancelled()
    }
}
