//! Runs learners on one target, all on the same examples.

use itertools::Itertools;

use crate::cli::failure::tell;
use crate::cli::progress::Bar;
use crate::engine::Cancel;
use crate::learn::evaluate::{CrossValidation, Learner, Run, Score, Trial};
use crate::learn::{Goal, Problem, Progress, Request, Unfit};
use crate::logic::{Clause, Predicate};
use crate::task::{Target, Task};

/// What a theory is scored on.
#[derive(Clone, Copy)]
pub enum Design {
    OwnExamples,
    HeldOut,
    /// `folds` is `None` until the default is chosen.
    CrossValidation {
        folds: Option<usize>,
        repeats: u32,
        seed: u64,
    },
}

pub struct Experiment {
    whole: Trial,
    design: Design,
}

pub struct Results {
    pub target: Predicate,
    pub design: Design,
    /// Never empty.
    pub series: Vec<Series>,
    pub baseline: Series,
    /// The learners that cannot take the task.
    pub unfit: Vec<Learner>,
}

/// One learner's runs, one for each fold.
pub struct Series {
    /// `None` for a written theory.
    pub learner: Option<Learner>,
    pub runs: Vec<Run>,
}

pub fn of_written_theory(task: &Task, target: &Target, test: Option<&Task>) -> Result<Results, Unfit> {
    let design = if test.is_some() { Design::HeldOut } else { Design::OwnExamples };
    let mut whole = trial(task, target.predicate, test);
    let run = Run { score: whole.score(&[], &task.confidences(target)), ..Run::default() };
    [&mut whole.training]
        .into_iter()
        .chain(&mut whole.test)
        .for_each(|problem| *problem = problem.with_theory(Vec::new()));
    let baseline = Experiment { whole, design }.series(Learner::Baseline)?;
    let series = vec![Series { learner: None, runs: vec![run] }];
    Ok(Results { target: target.predicate, design, series, baseline, unfit: Vec::new() })
}

fn trial(task: &Task, target: Predicate, test: Option<&Task>) -> Trial {
    let problem = |task: &Task| {
        Problem::new(task, task.target(target).expect("a test set keeps the task's targets"), &Cancel::default())
    };
    Trial { training: problem(task), test: test.map(problem), is_by_label: task.labelled_table(target).is_some() }
}

impl Experiment {
    /// Sets aside the written theory, which has seen every example, and tells of the predicates that go with it.
    pub fn new(task: &Task, target: &Target, test: Option<&Task>, design: Design) -> Self {
        let (task, helpers) = task.without_theories();
        if !helpers.is_empty() {
            let names = helpers.iter().map(|helper| format!("`{helper}`")).join(", ");
            tell("note", &format!("the written theory is set aside, with its clauses for {names}"));
        }
        Self { whole: trial(&task, target.predicate, test.map(|test| test.without_theories().0).as_ref()), design }
    }

    /// It is an error if no learner fits.
    pub fn run(mut self, learners: &[Learner]) -> Result<Results, Unfit> {
        let baseline = self.series(Learner::Baseline)?;
        let (series, unfit): (Vec<Series>, Vec<(Learner, Unfit)>) =
            learners.iter().map(|&learner| self.series(learner).map_err(|why| (learner, why))).partition_result();
        if let Some((_, why)) = unfit.first().filter(|_| series.is_empty()) {
            return Err(why.clone());
        }
        let unfit = unfit.into_iter().map(|(learner, _)| learner).collect();
        Ok(Results { target: self.whole.training.target, design: self.design, series, baseline, unfit })
    }

    fn series(&mut self, learner: Learner) -> Result<Series, Unfit> {
        let bar = Bar::new();
        let Design::CrossValidation { folds, repeats, seed } = &mut self.design else {
            let request = Request { progress: &|progress| bar.show(progress), ..Request::new(Goal::Definition) };
            return Ok(Series { learner: Some(learner), runs: vec![self.whole.run(learner, &request)?] });
        };
        let validation = CrossValidation::new(&self.whole, *folds)?;
        let folds = *folds.insert(validation.folds());
        let count = folds * *repeats as usize;
        let run = |done: usize| {
            let message = format!("{}, fold {} of {count}", learner.name(), done + 1);
            bar.show(Progress { fraction: done as f64 / count as f64, message });
            let trial = validation.trial(done % folds, seed.wrapping_add((done / folds) as u64));
            trial.run(learner, &Request::new(Goal::Definition))
        };
        Ok(Series { learner: Some(learner), runs: (0..count).map(run).try_collect()? })
    }
}

impl Series {
    pub fn scores(&self) -> impl Iterator<Item = &Score> {
        self.runs.iter().map(|run| &run.score)
    }

    pub fn total(&self) -> Score {
        self.scores().sum()
    }

    pub fn timed_out(&self) -> usize {
        self.runs.iter().filter(|run| run.is_timed_out).count()
    }
}

/// The mean number of clauses, of literals and of seconds.
pub fn costs(runs: &[Run]) -> [f64; 3] {
    let mean = |cost: fn(&Run) -> f64| runs.iter().map(cost).sum::<f64>() / runs.len() as f64;
    let literals = |run: &Run| run.clauses.iter().map(Clause::size).sum::<usize>() as f64;
    [mean(|run| run.clauses.len() as f64), mean(literals), mean(|run| run.seconds)]
}
