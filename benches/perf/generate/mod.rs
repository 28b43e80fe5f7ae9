//! Seeded tasks of any size, each with a known true theory.

pub mod census;
mod chess;
mod graphs;
mod kinship;
mod layout;
mod lists;
mod table;
mod trains;

use std::collections::{BTreeMap, HashSet};
use std::fmt::{Display, Write};

use clap::ValueEnum;
use fastrand::Rng;

pub use self::layout::{Layout, Written};

/// One example in this many is held out.
const HELD_OUT_EVERY: usize = 5;
/// A small world has few distinct examples, so drawing stops after this many tries for each that is wanted.
const TRIES: usize = 20;

#[derive(Clone, Copy, ValueEnum)]
pub enum Kind {
    Trains,
    Kinship,
    Chess,
    Graphs,
    Lists,
    Table,
}

#[derive(Clone, clap::Parser)]
pub struct Options {
    /// Training examples, half of them positive. Where each needs facts of its own, SIZE grows to fit
    /// [default: SIZE/50, from 40 to 2000]
    #[arg(long)]
    pub examples: Option<usize>,
    /// The share of training labels that are flipped
    #[arg(long, default_value_t = 0.0)]
    pub noise: f64,
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    #[arg(long, value_enum, default_value = "plain")]
    pub layout: Layout,
}

/// What all tasks of a kind share.
pub struct Domain {
    /// Modes such as `parent(+person, -person)`. The target is first.
    modes: &'static [&'static str],
    /// The background that is not facts.
    rules: &'static str,
    /// One clause to a line.
    pub theory: &'static str,
    fill: fn(&mut Task),
}

pub struct Task {
    pub domain: &'static Domain,
    random: Rng,
    /// Apart from `random`, so that noise changes the labels and nothing else.
    flips: Rng,
    noise: f64,
    needs_named_constants: bool,
    wanted_facts: usize,
    /// Of each class, held-out ones included.
    wanted_examples: usize,
    /// By predicate, so that each one's facts stand together.
    facts: BTreeMap<&'static str, String>,
    fact_count: usize,
    seen: HashSet<String>,
    /// Negatives, then positives, by their true class.
    class_sizes: [usize; 2],
    training: [String; 2],
    held_out: [String; 2],
}

pub fn task(kind: Kind, facts: usize, options: &Options) -> Task {
    let domain = match kind {
        Kind::Trains => &trains::DOMAIN,
        Kind::Kinship => &kinship::DOMAIN,
        Kind::Chess => &chess::DOMAIN,
        Kind::Graphs => &graphs::DOMAIN,
        Kind::Lists => &lists::DOMAIN,
        Kind::Table => &table::DOMAIN,
    };
    let examples = options.examples.unwrap_or((facts / 50).clamp(40, 2000));
    let mut random = Rng::with_seed(options.seed);
    let mut task = Task {
        domain,
        flips: random.fork(),
        random,
        noise: options.noise,
        needs_named_constants: matches!(options.layout, Layout::Popper),
        wanted_facts: facts,
        wanted_examples: examples / 2 * HELD_OUT_EVERY / (HELD_OUT_EVERY - 1),
        facts: BTreeMap::new(),
        fact_count: 0,
        seen: HashSet::new(),
        class_sizes: [0; 2],
        training: Default::default(),
        held_out: Default::default(),
    };
    (domain.fill)(&mut task);
    task
}

impl Default for Options {
    fn default() -> Self {
        clap::Parser::parse_from(["generate"])
    }
}

impl Task {
    pub fn summary(&self) -> String {
        let count = |classes: &[String; 2]| classes.iter().map(|class| class.lines().count()).sum::<usize>();
        format!("{} facts, {} examples, {} held out", self.fact_count, count(&self.training), count(&self.held_out))
    }

    fn fact(&mut self, predicate: &'static str, arguments: impl Display) {
        let _ = writeln!(self.facts.entry(predicate).or_default(), "{predicate}({arguments}).");
        self.fact_count += 1;
    }

    /// States one of `properties`, at random, and returns which.
    fn one_of(&mut self, properties: &[&'static str], subject: impl Display) -> &'static str {
        let property = properties[self.random.usize(..properties.len())];
        self.fact(property, subject);
        property
    }

    /// Passes over an example that is known, or whose class is full.
    fn example(&mut self, arguments: impl Display, is_positive: bool) {
        let size = &mut self.class_sizes[usize::from(is_positive)];
        if *size >= self.wanted_examples || !self.seen.insert(arguments.to_string()) {
            return;
        }
        *size += 1;
        let (classes, label) = match size.is_multiple_of(HELD_OUT_EVERY) {
            true => (&mut self.held_out, is_positive),
            false => (&mut self.training, is_positive != (self.flips.f64() < self.noise)),
        };
        let (sign, target) = (if label { "pos" } else { "neg" }, layout::name(self.domain.modes[0]));
        let _ = writeln!(classes[usize::from(label)], "{sign}({target}({arguments})).");
    }

    fn needs_examples(&self) -> bool {
        self.class_sizes.iter().any(|&size| size < self.wanted_examples)
    }

    /// For a domain in which each example has facts of its own. `add` states those of a numbered one.
    fn add_individuals(&mut self, add: impl Fn(&mut Self, usize)) {
        let mut number = 0;
        while self.fact_count < self.wanted_facts || self.needs_examples() {
            number += 1;
            add(self, number);
        }
    }

    /// For a domain whose examples are drawn from one world.
    fn draw_examples(&mut self, draw: impl Fn(&mut Self)) {
        for _ in 0..2 * TRIES * self.wanted_examples {
            if self.needs_examples() {
                draw(self);
            }
        }
    }
}
