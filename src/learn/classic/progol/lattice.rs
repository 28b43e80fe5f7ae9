//! The clauses that subsume a bottom clause, from the head down.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Lattice, Open};
use crate::learn::space::bottom::{self, Bottom};
use crate::learn::space::language::{State, Variable};
use crate::learn::space::refine::Node;
use crate::logic::{Clause, Term, Var};
use crate::task::Role;

/// Many literals of a bottom clause can give one and the same clause, and differ only in where its new
/// variables lead. This many are followed.
const MAX_TWINS: usize = 8;

impl Lattice<'_> {
    /// The head as it is in the bottom clause and, if it repeats a variable, with that variable split.
    pub(super) fn roots(&self, bottom: &Bottom) -> Vec<Open> {
        let head = &bottom.draft.clause.head;
        let mut images = SmallVec::new();
        let split = head.map_vars(&mut |var| {
            images.push(var);
            Term::Var(images.len() as Var - 1)
        });
        let root = |(head, images): (Term, SmallVec<[Var; 8]>)| {
            let draft = self.language.read(&Clause::fact(head)).0;
            let covers =
                Node::new(self.engine, draft.clone(), self.positives, &self.window.negatives, usize::MAX)?.examples();
            Some(Open { parent: None, draft, images, from_bottom: SmallVec::new(), covers, number: 0 })
        };
        [(split, images), (head.clone(), head.vars())].into_iter().unique().filter_map(root).collect()
    }

    /// Adds one later literal of the bottom clause. An output may take a variable that already stands for
    /// its term, or split off a new one.
    pub(super) fn refinements(&self, bottom: &Bottom, open: &Open) -> Vec<Open> {
        let (mut children, mut twins) = (Vec::new(), FxHashMap::default());
        let standing_for = |image: Var, needs_bound: bool| {
            let usable = move |&var: &usize| {
                open.images[var] == image && (!needs_bound || open.draft.variables[var].state == State::Bound)
            };
            (0..open.images.len()).filter(usable).map(|var| Some(var as Var))
        };
        let is_linked = |flow: &bottom::Flow| {
            !flow.needs_a_link || flow.outputs.iter().any(|&image| standing_for(image, true).next().is_some())
        };
        for (position, flow) in bottom.flows.iter().enumerate() {
            // A literal that can be entered from any side may become reachable only after later ones.
            let is_in_order = open
                .from_bottom
                .last()
                .is_none_or(|&last| position > last || (flow.needs_a_link && self.is_newly_linked(open, flow)));
            if !is_in_order
                || open.from_bottom.contains(&position)
                || !is_linked(flow)
                || flow.inputs.iter().any(|&image| standing_for(image, true).next().is_none())
            {
                continue;
            }
            let literal = &bottom.draft.clause.body[position];
            let images = literal.vars();
            let options = |&image: &Var| {
                let is_input = flow.inputs.contains(&image);
                let is_single = self.language.allows_one_only(bottom.draft.variables[image as usize].type_name)
                    && open.images.contains(&image);
                standing_for(image, is_input)
                    .chain((!is_input && !is_single).then_some(None))
                    .collect::<SmallVec<[_; 4]>>()
            };
            for choice in images.iter().map(options).multi_cartesian_product() {
                children.extend(self.refined(bottom, open, position, &images, &choice, &mut twins));
            }
        }
        children
    }

    fn is_newly_linked(&self, open: &Open, flow: &bottom::Flow) -> bool {
        let earlier = Clause::new(
            open.draft.clause.head.clone(),
            open.draft.clause.body[..open.draft.clause.body.len() - 1].to_vec(),
        );
        open.images[earlier.var_count() as usize..].iter().any(|image| flow.outputs.contains(image))
    }

    /// `choice` has, for each of the literal's `images`, an old variable or `None` for a new one.
    fn refined(
        &self,
        bottom: &Bottom,
        open: &Open,
        position: usize,
        images: &[Var],
        choice: &[Option<Var>],
        twins: &mut FxHashMap<Term, usize>,
    ) -> Option<Open> {
        let flow = &bottom.flows[position];
        let role = |image: &Var| match (flow.inputs.contains(image), flow.needs_a_link) {
            (true, _) => Role::Input,
            (false, true) => Role::Either,
            (false, false) => Role::Output,
        };
        let old = || {
            let chosen = images.iter().zip(choice);
            chosen.filter_map(|(image, var)| Some((role(image), open.draft.variables[(*var)? as usize])))
        };
        let layer = self.language.layer(old());
        let (mut all_images, mut new_variables) = (open.images.clone(), SmallVec::<[Variable; 2]>::new());
        let mut var_for = |(&image, old): (&Var, &Option<Var>)| {
            old.unwrap_or_else(|| {
                new_variables.push(Variable {
                    depth: layer,
                    state: State::Bound,
                    ..bottom.draft.variables[image as usize]
                });
                all_images.push(image);
                all_images.len() as Var - 1
            })
        };
        let vars: SmallVec<[Var; 4]> = images.iter().zip(choice).map(&mut var_for).collect();
        if (flow.needs_a_link && old().all(|(_, variable)| variable.state != State::Bound))
            || all_images.len() > self.language.bounds.max_vars
            || !self.language.allows_layer(layer, !new_variables.is_empty())
        {
            return None;
        }
        let literal = bottom.draft.clause.body[position]
            .map_vars(&mut |image| Term::Var(vars[images.iter().position(|&known| known == image).unwrap_or(0)]));
        let times_offered = twins.entry(literal.clone()).or_default();
        *times_offered += 1;
        if *times_offered > if new_variables.is_empty() { 1 } else { MAX_TWINS }
            || open.draft.clause.body.contains(&literal)
        {
            return None;
        }
        let from_bottom = open.from_bottom.iter().copied().chain([position]).collect();
        Some(Open {
            parent: None,
            draft: open.draft.with(&[literal], &new_variables),
            images: all_images,
            from_bottom,
            ..*open
        })
    }
}
