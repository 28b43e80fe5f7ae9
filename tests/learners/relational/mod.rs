//! `auto`, FOIL and Progol.

mod auto;
mod figures;
mod foil;
mod oracle;
mod ordinary_data;
mod progol;
mod programs;
mod shortfalls;
mod trust;
mod typed;
mod worlds;

use std::sync::Arc;

use hornsmith::engine::{Cancel, Limits};
use hornsmith::learn::evaluate::Confusion;
use hornsmith::learn::space::naming;
use hornsmith::learn::{self, Goal, Learned, Problem, Request};
use hornsmith::syntax::{Source, read_term};
use hornsmith::task::{Algorithm, Files, Options, Task, load, normalise};

fn task(text: &str) -> Task {
    let path = normalise("relational/task.pl".as_ref());
    let mut files = Files::default();
    files.set_buffer(path.clone(), Arc::new(Source::new(text)));
    load(&files, &path, &Options::default()).unwrap()
}

struct Run {
    problem: Problem,
    learned: Learned,
}

impl Run {
    fn new(text: &str, algorithm: Algorithm) -> Self {
        Self::towards(text, algorithm, Goal::Definition)
    }

    fn towards(text: &str, algorithm: Algorithm, goal: Goal) -> Self {
        let task = task(text);
        let problem = Problem::new(&task, &task.targets[0], &Cancel::default());
        let learned = learn::learn(&problem, algorithm, &Request::new(goal)).unwrap();
        Self { problem, learned }
    }

    fn theory(&self) -> String {
        self.learned.clauses.iter().map(|clause| naming::write(clause, &self.problem.bias) + "\n").collect()
    }

    fn confusion(&self) -> Confusion {
        Confusion::of(&self.problem, &self.learned.clauses, &self.problem.positives, &self.problem.negatives)
    }

    /// On the examples, and with the background, of another task.
    fn accuracy_on(&self, text: &str) -> f64 {
        let task = task(text);
        let other = Problem::new(&task, &task.targets[0], &Cancel::default());
        Confusion::of(&other, &self.learned.clauses, &other.positives, &other.negatives).balanced_accuracy().unwrap()
    }

    /// The first value that the theory gives the goal's one variable, with another background.
    fn answer(&self, background: &str, goal: &str) -> String {
        let engine = task(background).engine(&Cancel::default()).with_theory(&self.learned.clauses);
        let mut answer = String::new();
        engine.solver(Limits::DEFAULT).solve(&read_term(goal).unwrap().root.to_term(), &[], |values| {
            answer = values[0].to_string();
            false
        });
        answer
    }
}
