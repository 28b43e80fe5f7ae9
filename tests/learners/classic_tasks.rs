//! Generated tasks for the classic learners, and the means to run them.

use std::fmt::Write;
use std::path::Path;
use std::sync::Arc;

use hornsmith::engine::Cancel;
use hornsmith::learn::evaluate::Confusion;
use hornsmith::learn::space::naming;
use hornsmith::learn::{Goal, Learned, Problem, Request, learn};
use hornsmith::logic::{Clause, Term};
use hornsmith::syntax::{Source, read_term};
use hornsmith::task::{Algorithm, Files, Options, load, normalise};
use itertools::Itertools;

pub const ATTRIBUTE_LEARNERS: [Algorithm; 4] = [Algorithm::Cn2, Algorithm::Aq, Algorithm::Id3, Algorithm::C45];
pub const TENNIS: &str = include_str!("../../examples/tennis.pl");

pub fn problem(text: &str) -> Problem {
    problem_with(text, &Cancel::default())
}

pub fn problem_with(text: &str, cancel: &Cancel) -> Problem {
    let (mut files, path) = (Files::default(), normalise(Path::new("/hornsmith-fixture/task.pl")));
    files.set_buffer(path.clone(), Arc::new(Source::new(text)));
    // The budgets of work end a search; a busy machine must not.
    let mut options = Options::default();
    options.defaults.timeout = Some(1e6);
    let task = load(&files, &path, &options).unwrap();
    Problem::new(&task, &task.targets[0], cancel)
}

pub fn definition(problem: &Problem, algorithm: Algorithm) -> Learned {
    learn(problem, algorithm, &Request::new(Goal::Definition)).unwrap()
}

pub fn text_of(problem: &Problem, clauses: &[Clause]) -> String {
    clauses.iter().map(|clause| naming::write(clause, &problem.bias)).join("\n")
}

pub fn confusion(problem: &Problem, clauses: &[Clause]) -> Confusion {
    Confusion::of(problem, clauses, &problem.positives, &problem.negatives)
}

pub fn term(text: &str) -> Term {
    read_term(text).unwrap().root.to_term()
}

pub fn clause(text: &str) -> Clause {
    Clause::from_term(&term(text))
}

#[derive(Clone, Copy, Default)]
pub struct Shape {
    /// Three labels, given as `class/2` facts, rather than `pos` and `neg`.
    pub has_labels: bool,
    /// One `row/7` fact for each row, rather than a fact for each value.
    pub is_wide: bool,
    /// The share of values that are missing.
    pub gaps: f64,
    /// The share of training labels that are wrong.
    pub noise: f64,
}

/// Rows labelled by a random concept over three symbols, two numbers and a flag.
pub struct Concept {
    /// Of the training rows and the unseen ones.
    pub facts: String,
    pub training: String,
    /// Free of noise.
    pub unseen: String,
}

const SYMBOLS: [&str; 3] = ["red", "green", "'Deep blue'"];

impl Concept {
    pub fn new(seed: u64, rows: usize, shape: Shape) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut conjunction = || {
            let mut attributes = [0, 1, 2, 3, 4, 5];
            random.shuffle(&mut attributes);
            attributes[..random.usize(2..=3)].iter().map(|&attribute| (attribute, random.usize(..3))).collect_vec()
        };
        let rules = [conjunction(), conjunction(), conjunction()];
        let (mut facts, mut parts) = (Vec::new(), [Vec::new(), Vec::new()]);
        for row in 0..2 * rows {
            let values = [3, 3, 3, 1000, 1000, 2]
                .map(|count| Some(random.usize(..count)).filter(|_| random.f64() >= shape.gaps));
            let holds = |&(attribute, choice): &(usize, usize)| {
                values[attribute].is_some_and(|value| match attribute {
                    ..3 => value == choice,
                    3 => value < 300 + 150 * choice,
                    4 => value > 300 + 150 * choice,
                    _ => value == 1,
                })
            };
            let fired = rules.iter().position(|rule| rule.iter().all(holds));
            let classes = if shape.has_labels { 3 } else { 2 };
            let mut class = fired.map_or(0, |rule| 1 + rule % (classes - 1));
            if row < rows && random.f64() < shape.noise {
                class = (class + random.usize(1..classes)) % classes;
            }
            parts[row / rows].push(match (shape.has_labels, class) {
                (true, _) => format!("class(r{row}, c{class})."),
                (false, 0) => format!("neg(target(r{row}))."),
                (false, _) => format!("pos(target(r{row}))."),
            });
            facts.extend(facts_of(row, values, shape.is_wide));
        }
        let header = if shape.has_labels { "% hornsmith: target class/2\n" } else { "" };
        let [training, unseen] = parts.map(|examples| format!("{header}{}\n", examples.iter().sorted().join("\n")));
        Self { facts: facts.iter().sorted().join("\n") + "\n", training, unseen }
    }

    pub fn problem(&self, settings: &str) -> Problem {
        problem(&format!("{settings}\n{}{}", self.facts, self.training))
    }

    /// The share of unseen rows that the clauses give their own class and no other.
    pub fn accuracy(&self, problem: &Problem, clauses: &[Clause]) -> f64 {
        let questions = |line: &str| match &term(line).args()[..] {
            [example] => vec![(example.clone(), line.starts_with("pos"))],
            args => {
                let atoms = (0..3).map(|class| term(&format!("class({}, c{class})", args[0])));
                atoms.map(|atom| (atom.clone(), atom.args()[1] == args[1])).collect()
            }
        };
        let rows = self.unseen.lines().filter(|line| !line.starts_with('%')).map(questions).collect_vec();
        let atoms = rows.iter().flatten().map(|(atom, _)| atom.as_value().unwrap()).collect_vec();
        let (proved, width) = (problem.proved_with(clauses, &atoms), rows[0].len());
        let is_right = |(row, answers): &(usize, &Vec<(Term, bool)>)| {
            answers.iter().enumerate().all(|(at, (_, is_true))| proved[row * width + at] == *is_true)
        };
        rows.iter().enumerate().filter(is_right).count() as f64 / rows.len() as f64
    }
}

fn facts_of(row: usize, values: [Option<usize>; 6], is_wide: bool) -> Vec<String> {
    let text = |attribute: usize| {
        values[attribute].map(|value| match attribute {
            ..3 => SYMBOLS[value].to_owned(),
            3 => (value as i64 - 500).to_string(),
            _ => format!("{:.1}", value as f64 / 10.0),
        })
    };
    let flag = (values[5] == Some(1)).then(|| format!("flag(r{row})."));
    if is_wide {
        let cells = (0..5).map(|attribute| text(attribute).unwrap_or("'?'".into())).join(", ");
        return flag.into_iter().chain([format!("row(r{row}, {cells}).")]).collect();
    }
    let fact = |(attribute, name)| Some(format!("{name}(r{row}, {}).", text(attribute)?));
    ["top", "side", "base", "height", "weight"].into_iter().enumerate().filter_map(fact).chain(flag).collect()
}

/// Four generations, in which each person past the first has two parents from the one before.
pub struct Family {
    /// Mother and father.
    parents: Vec<Option<[usize; 2]>>,
}

impl Family {
    const GENERATION: usize = 12;

    pub fn new(seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut parents_of = |person: usize| {
            let mother = (person / Self::GENERATION).checked_sub(1)? * Self::GENERATION
                + 2 * random.usize(..Self::GENERATION / 2);
            Some([mother, mother + 1])
        };
        Self { parents: (0..4 * Self::GENERATION).map(&mut parents_of).collect() }
    }

    /// With `parent/2`, or with `mother/2` and `father/2`.
    pub fn facts(&self, names: [&str; 2]) -> String {
        let mut facts = Vec::new();
        for (person, parents) in self.parents.iter().enumerate() {
            facts.push(format!("{}(p{person}).", ["female", "male"][person % 2]));
            facts.extend(
                parents.iter().flatten().zip(names).map(|(parent, name)| format!("{name}(p{parent}, p{person}).")),
            );
        }
        facts.iter().sorted().join("\n") + "\n"
    }

    /// A task whose positives are the answers to `body` for `X` and `Y`, and whose negatives are all other pairs.
    pub fn task(&self, names: [&str; 2], body: &str) -> String {
        let mut text = self.facts(names);
        let truth = problem(&format!("{text}pos(kin(p0, p0)).\nkin(X, Y) :- {body}."));
        let pairs = (0..self.parents.len()).cartesian_product(0..self.parents.len());
        let atoms = pairs.map(|(x, y)| term(&format!("kin(p{x}, p{y})")).as_value().unwrap()).collect_vec();
        truth.proved_with(&[], &atoms).ones().for_each(|at| writeln!(text, "pos({}).", atoms[at]).unwrap());
        text
    }
}
