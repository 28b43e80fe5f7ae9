//! Literals that gain nothing themselves, but bring in the variables that later ones need.

use itertools::Itertools;

use super::{Foil, Growth, MAX_GROWING_VARIABLES};
use crate::engine::gain::foil_gain;
use crate::learn::search::trace::Reason;
use crate::learn::space::language::State;
use crate::learn::space::refine::{Child, Wanted};
use crate::logic::{Term, Value};

impl Foil<'_> {
    /// Adds all the determinate literals that bind something new. Those that build larger terms are so many
    /// that they wait until nothing is left to take apart.
    pub(super) fn with_determinate_literals(&self, growth: &Growth, children: &[Child]) -> Option<Growth> {
        if !growth.may_take_determinate {
            return None;
        }
        [false, true].into_iter().find_map(|may_build| self.add_determinate(growth, children, may_build))
    }

    fn add_determinate(&self, growth: &Growth, children: &[Child], may_build: bool) -> Option<Growth> {
        let first_new = growth.node.draft.variables.len() as u32;
        let (mut node, mut added) = (growth.node.clone(), Vec::new());
        for child in children.iter().filter(|child| child.is_determinate(&growth.node)) {
            let known = node.draft.variables.len();
            let room = if self.problem.may_recurse() { MAX_GROWING_VARIABLES } else { MAX_GROWING_VARIABLES / 3 };
            if known + child.new_variables.len() > room {
                break;
            }
            let literal = child.literals[0]
                .map_vars(&mut |var| Term::Var(if var < first_new { var } else { var - first_new + known as u32 }));
            let vars = literal.vars();
            let longer = node.with(self.engine, &[literal], &child.new_variables, self.max_rows())?;
            let copies = |new: usize, old: usize| {
                longer.draft.variables[old].state == State::Bound
                    && longer.positive.all_rows().all(|row| row[new] == row[old])
            };
            let largest = |row: &[Value], is_new: bool| {
                vars.iter().filter(|&&var| (var as usize >= known) == is_new).map(|&var| row[var as usize].size()).max()
            };
            let builds = || longer.positive.all_rows().any(|row| largest(row, true) > largest(row, false));
            if (may_build || !builds())
                && (known..longer.draft.variables.len()).any(|new| !(0..known).any(|old| copies(new, old)))
            {
                node = longer;
                added.push(child);
            }
        }
        if added.is_empty() {
            return None;
        }
        let literals = || node.draft.clause.body[growth.node.draft.clause.body.len()..].to_vec();
        self.request.trace.record(|| self.choice(&growth.node, children, literals(), Reason::Determinate));
        let determinate_literals = growth.determinate_literals + added.len();
        let determinate_variables = growth.determinate_variables + node.draft.variables.len() - first_new as usize;
        Some(Growth { node, determinate_literals, determinate_variables, ..*growth })
    }

    /// With no gain to be had now: the literal whose new variables allow the most gain next.
    pub(super) fn best_link<'c>(&mut self, growth: &Growth, children: &[&'c Child]) -> Option<&'c Child> {
        let links = children.iter().filter(|child| child.binds_variables() || !self.can_end(&growth.node.draft));
        let links: Vec<&Child> = links
            .copied()
            .k_smallest_by_key(8, |child| (std::cmp::Reverse(child.positive.examples), child.negative.bindings))
            .collect();
        let mut prospect = |link: &Child| {
            let Some(node) = growth.node.with(self.engine, &link.literals, &link.new_variables, self.max_rows() / 2)
            else {
                return 0.0;
            };
            let next = self.refiner.children(&node, Wanted { lookahead: true, ..Wanted::ALL });
            self.budget = self.budget.saturating_sub(next.work);
            let gain = |child: &Child| foil_gain(growth.node.examples(), child.examples(), child.examples().positive);
            next.children.iter().map(gain).fold(0.0, f64::max)
        };
        let prospects = links.into_iter().rev().map(|link| (prospect(link), link));
        prospects.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, link)| link)
    }
}
