//! The last frame: the theory as it really runs, on all the examples.

use rustc_hash::FxHashSet;

use super::data::{Outcome, Report, View};
use super::replay::Replay;
use super::text;
use crate::ide::wording;
use crate::learn::space::naming;
use crate::learn::{Learned, Problem};
use crate::logic::Value;

/// Of each class.
const MAX_MISCLASSIFIED: usize = 25;

pub fn report(mut replay: Replay, problem: &Problem, learned: Learned) -> Report {
    replay.settled = replay.each_class(|examples| problem.proved_with(&learned.clauses, examples));
    replay.push(View::Result(outcome(&replay, problem, learned)));
    let cells = replay.grid.cells.iter();
    let recording = replay.recording;
    Report {
        target: problem.target.to_string(),
        task: recording.task.entry.path().file_name().unwrap_or_default().to_string_lossy().into_owned(),
        algorithm: recording.algorithm.name(),
        start: recording.start.map(str::to_owned),
        totals: problem.totals(),
        is_closed_world: problem.closed_world.is_some(),
        is_sampled: problem.complement.is_some(),
        is_positive_only: problem.is_positive_only,
        examples: cells.map(|cell| replay.example(cell.atom, cell.is_positive, Some(cell.index))).collect(),
        frames: replay.frames,
    }
}

fn outcome(replay: &Replay, problem: &Problem, learned: Learned) -> Outcome {
    let (proved, recording, assessment) = (&replay.settled, replay.recording, problem.assess(&learned.clauses));
    let unresolved: FxHashSet<Value> = assessment.unresolved.iter().map(|&(example, _)| example).collect();
    let missed = proved.positives.zeroes().filter(|&index| !unresolved.contains(&problem.positives[index]));
    let missed = missed.map(|index| replay.example(problem.positives[index], true, Some(index)));
    let wrong = assessment.covered_negatives.iter().filter(|_| !problem.is_positive_only);
    let wrong =
        wrong.map(|&atom| replay.example(atom, false, problem.negatives.iter().position(|&known| known == atom)));
    let confusion = assessment.confusion;
    let clauses = [&problem.theory[..], &learned.clauses].concat();
    let theory = replay.members(&recording.task.engine(recording.cancel).with_theory(&clauses), &clauses);
    let verdicts = [
        (learned.is_smallest, "It is the smallest theory within the bias that fits the examples."),
        (learned.stop.is_early(), "The time limit ended the search; this is the best theory so far."),
    ];
    let verdicts = verdicts.into_iter().filter(|(holds, _)| *holds).map(|(_, sentence)| sentence.to_owned());
    let new_clauses = clauses.iter().skip(recording.target.theory.len());
    Outcome {
        left_out: clauses.len() - theory.len(),
        new_clauses: new_clauses.map(|clause| naming::write(clause, &problem.bias)).collect(),
        theory,
        confusion,
        measures: vec![
            ("Accuracy", confusion.accuracy()),
            ("Precision", confusion.precision()),
            ("Recall", confusion.recall()),
            ("F1", confusion.f1()),
        ],
        misclassified: missed.take(MAX_MISCLASSIFIED).chain(wrong.take(MAX_MISCLASSIFIED)).collect(),
        summary: wording::coverage(&confusion),
        remarks: wording::unresolved_with_cause(&assessment)
            .into_iter()
            .chain(verdicts)
            .chain(learned.remarks)
            .collect(),
        nearest_miss: learned.nearest_miss.map(|clause| text::finished(&clause, &problem.bias)),
    }
}
