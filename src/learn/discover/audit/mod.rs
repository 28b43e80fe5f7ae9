//! Holds the facts against the patterns, and names those that are missing or suspect.

mod checks;
mod repair;
mod spelling;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use self::checks::{Breach, Checks, absent_heads};
use self::repair::{Blame, Repair, Repairer};
use super::constraints::dependencies::{Group, each_group, row_of};
use super::join::Binding;
use super::{Fact, Facts, Kind, NEARLY_ALWAYS, Pattern};
use crate::engine::coverage;
use crate::logic::Var;

/// A converse that is the only witness against more of its facts than this lacks a rule.
const MAX_UNDERIVED: f64 = 0.04;

/// Each best first.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    pub missing: Vec<Finding>,
    pub suspect: Vec<Finding>,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub fact: Fact,
    /// That of the pattern, shared among the facts that are equally to blame.
    pub confidence: f64,
    /// A position among the patterns.
    pub pattern: usize,
    /// The other facts that take part: the premises, or those that it conflicts with.
    pub because: Vec<Fact>,
    /// For a suspect premise, the atom that it would derive.
    pub implies: Option<Fact>,
    /// For a suspect fact, what should stand in its place. For a missing one, the fact that it would replace.
    pub counterpart: Option<Fact>,
    /// Ranks findings of equal confidence.
    gain: f64,
}

/// The patterns may come from an earlier version of the facts.
pub fn audit(facts: &Facts, patterns: &[Pattern]) -> Findings {
    let is_usable = |&number: &usize| {
        patterns[number].is_checked && patterns[number].predicates().all(|it| facts.position(it).is_some())
    };
    let is_weighed = |&number: &usize| {
        patterns[number].counts.holds_nearly_always() && !matches!(patterns[number].kind, Kind::Dependency { .. })
    };
    let (weighed, others): (Vec<usize>, Vec<usize>) = (0..patterns.len()).filter(is_usable).partition(is_weighed);
    let checks = Checks::new(facts, patterns, &weighed);
    let mut repairer = Repairer::new(&checks);
    repairer.run(weighed.par_iter().flat_map_iter(|&number| checks.violations(number)).collect(), facts.cancel());

    let exceptions: FxHashSet<Fact> = facts.exceptions.iter().copied().filter_map(Fact::of_value).collect();
    let mut findings = Findings::default();
    for blame in well_founded(&repairer.blames, patterns) {
        if !blame.rivals.iter().chain([&blame.repair]).flat_map(Repair::facts).any(|fact| exceptions.contains(fact)) {
            findings.add(blame, patterns);
        }
    }
    let unweighed = |&number: &usize| match patterns[number].kind {
        Kind::Dependency { determinant, dependent } => {
            (false, outliers(facts, &repairer, number, &patterns[number], [determinant, dependent]))
        }
        _ => (true, predictions(facts, &checks, &repairer, number, &patterns[number])),
    };
    let mut others: Vec<(bool, Vec<Finding>)> = others.par_iter().map(unweighed).collect();
    others.sort_by(|a, b| confidence_of(&b.1).total_cmp(&confidence_of(&a.1)));
    let mut named = repairer.named;
    for (is_missing, found) in others {
        let is_excepted = |finding: &Finding| exceptions.contains(&finding.fact);
        let new = found.into_iter().filter(|finding| !is_excepted(finding) && named.insert(finding.fact.clone()));
        if is_missing { findings.missing.extend(new) } else { findings.suspect.extend(new) }
    }
    drop_settled(facts, &mut findings.missing);
    for list in [&mut findings.missing, &mut findings.suspect] {
        list.sort_by(|a, b| b.confidence.total_cmp(&a.confidence).then(b.gain.total_cmp(&a.gain)));
    }
    findings
}

impl Findings {
    fn add(&mut self, blame: &Blame, patterns: &[Pattern]) {
        let (pattern, repair) = (blame.violation.pattern, &blame.repair);
        let (because, implies) = match &blame.violation.breach {
            Breach::Absent(atom) => (blame.premises.clone(), Some(atom).filter(|&atom| Some(atom) != repair.added())),
            Breach::Underived(fact) => (vec![fact.clone()], None),
            Breach::Conflict(one, other) => (vec![one.clone(), other.clone()], None),
        };
        let finding = |fact: &Fact, counterpart: Option<&Fact>| Finding {
            fact: fact.clone(),
            confidence: patterns[pattern].counts.confidence() / (1 + blame.rivals.len()) as f64,
            pattern,
            because: because.iter().filter(|&other| other != fact).unique().cloned().collect(),
            implies: implies.cloned(),
            counterpart: counterpart.cloned(),
            gain: blame.gain,
        };
        self.missing.extend(repair.added().map(|fact| finding(fact, repair.removed())));
        self.suspect.extend(repair.removed().map(|fact| finding(fact, repair.added())));
    }
}

fn confidence_of(findings: &[Finding]) -> f64 {
    findings.iter().map(|finding| finding.confidence).fold(0.0, f64::max)
}

/// Leaves out what rests on nothing but a converse that has too many such cases.
fn well_founded<'a>(blames: &'a [Blame], patterns: &'a [Pattern]) -> impl Iterator<Item = &'a Blame> {
    let lone_converse = |blame: &Blame| match blame.patterns[..] {
        [only] if matches!(patterns[only].kind, Kind::Converse(_)) => Some(only),
        _ => None,
    };
    let counts = blames.iter().filter_map(lone_converse).counts();
    let is_slight =
        move |converse| counts[&converse] as f64 <= 1.0 + MAX_UNDERIVED * patterns[converse].counts.cases as f64;
    blames.iter().filter(move |blame| lone_converse(blame).is_none_or(&is_slight))
}

/// What a less sure rule derives, unless that rests on a suspect fact or conflicts with another.
fn predictions(facts: &Facts, checks: &Checks, repairer: &Repairer, number: usize, rule: &Pattern) -> Vec<Finding> {
    let is_plausible = |(atom, because): &(Fact, Vec<Fact>)| {
        !because.iter().any(|fact| repairer.named.contains(fact))
            && checks.conflicts_of(repairer.view(), atom).is_empty()
    };
    let confidence = rule.counts.confidence();
    let finding = |(fact, because)| Finding {
        fact,
        confidence,
        pattern: number,
        because,
        implies: None,
        counterpart: None,
        gain: 0.0,
    };
    absent_heads(facts, &rule.clause).into_iter().filter(is_plausible).map(finding).collect()
}

/// The rows whose dependent is rare among those that share their determinant. Many rows that agree are no slip.
fn outliers(facts: &Facts, repairer: &Repairer, number: usize, pattern: &Pattern, vars: [Var; 2]) -> Vec<Finding> {
    let (row, dependent, mut found) = (row_of(&pattern.clause), vars[1] as usize, Vec::new());
    let facts_of = |binding: &Binding| row.iter().map(|literal| Fact::of_literal(literal, binding)).collect_vec();
    each_group(facts, repairer.view(), row, vars[0], vars[1], |Group { rows, usual: (usual, count), counts }| {
        let has_majority = 2 * count > rows.len();
        let is_rare = |value| counts[&value] == 1 || counts[&value] as f64 <= (1.0 - NEARLY_ALWAYS) * rows.len() as f64;
        for own in rows.iter().filter(|own| is_rare(own[dependent])) {
            let is_witness = |other: &&Binding| match has_majority {
                true => other[dependent] == usual,
                false => other[dependent] != own[dependent],
            };
            let (Some(witness), mut because, mut mended) = (rows.iter().find(is_witness), facts_of(own), own.clone())
            else {
                continue;
            };
            mended[dependent] = witness[dependent];
            let (Some(fact), counterpart) = (because.pop(), facts_of(&mended).pop()) else { continue };
            because.extend(facts_of(witness));
            let confidence =
                pattern.counts.confidence() * if has_majority { count as f64 / rows.len() as f64 } else { 0.5 };
            if !because.iter().any(|other| repairer.named.contains(other)) {
                found.push(Finding {
                    fact,
                    confidence,
                    pattern: number,
                    because,
                    implies: None,
                    counterpart,
                    gain: 0.0,
                });
            }
        }
        true
    });
    found
}

/// An atom is not missing if a written rule proves it, or if it is a negative example.
fn drop_settled(facts: &Facts, missing: &mut Vec<Finding>) {
    let mut settled: FxHashSet<Fact> = facts.denied.iter().copied().filter_map(Fact::of_value).collect();
    let mut atoms: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for Finding { fact, .. } in missing.iter() {
        if facts.position(fact.predicate).is_some_and(|table| facts.tables[table].has_rules) {
            atoms.entry(fact.predicate).or_default().push(fact.to_value());
        }
    }
    for (predicate, atoms) in atoms {
        let outcomes = coverage::outcomes(&facts.written, predicate, &atoms);
        let proved = atoms.into_iter().zip(outcomes).filter(|(_, outcome)| outcome.is_proved());
        settled.extend(proved.filter_map(|(atom, _)| Fact::of_value(atom)));
    }
    missing.retain(|finding| !settled.contains(&finding.fact));
}
