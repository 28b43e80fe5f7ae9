//! Foil_Gain in words and tables.

use itertools::Itertools;

use crate::engine::gain::{Counts, Gain};
use crate::ide::{Analysis, Line, Markup, TheoryClause, wording};
use crate::learn::search::trace::Candidate;
use crate::learn::space::naming;
use crate::logic::{Clause, Term};

const ALTERNATIVES: usize = 3;
const CUT_SHORT: &str = "Counting was cut short, by too many bindings or by a call that did not end cleanly.";

/// A row for each body literal.
pub fn table(analysis: &Analysis, clause: TheoryClause) -> Markup {
    let (written, gains) = (clause.written, analysis.gains(clause));
    let row = |(literal, gain): (&Term, &Gain)| {
        let Gain { bindings_before: before, bindings_after: after, examples_after: examples, .. } = gain;
        let bindings = [before.positive, before.negative, after.positive, after.negative, gain.extended];
        let mut cells = vec![Line::default().code(wording::term(literal, &written.variables))];
        cells.extend(bindings.map(|count| count.to_string().into()));
        cells.extend([value(gain), examples.positive.to_string(), examples.negative.to_string()].map(Line::from));
        cells
    };
    let mut markup = Markup::default();
    if !gains.is_empty() {
        let header = ["Literal", "p0", "n0", "p1", "n1", "t", "Foil_Gain", "positive examples", "negative examples"];
        markup.table(&header, written.clause.body.iter().zip(gains).map(row));
    }
    if gains.iter().any(|gain| gain.is_cut_short) {
        markup.paragraph(format!("≈ {CUT_SHORT}"));
    }
    markup
}

/// The gain of the body literal at `position`, and the counts behind it.
pub fn of_literal(analysis: &Analysis, clause: TheoryClause, position: usize) -> Markup {
    let (gain, examples) = (&analysis.gains(clause)[position], &clause.target.examples);
    let literal = wording::term(&clause.clause().body[position], &clause.written.variables);
    let bindings = |index: u8, counts: Counts| {
        [format!("p{index} = {}", counts.positive), format!("n{index} = {}", counts.negative)]
    };
    let covered = |counts: Counts| [counts.positive.to_string(), counts.negative.to_string()];
    let rows = [
        ("Bindings before", bindings(0, gain.bindings_before)),
        ("Bindings after", bindings(1, gain.bindings_after)),
        ("Bindings extended", [format!("t = {}", gain.extended), String::new()]),
        ("Examples before", covered(gain.examples_before)),
        ("Examples after", covered(gain.examples_after)),
    ];
    let mut markup = Markup::default();
    markup.paragraph(
        Line::default().strong(format!("Foil_Gain {}", wording::gain(gain.value()))).text(" for ").code(literal),
    );
    markup.table(&["", "positive", "negative"], rows.map(|(label, [p, n])| vec![label.into(), p.into(), n.into()]));

    let earlier = examples.positives.len() - analysis.positives_left(clause.target, clause.index).len();
    let notes = [
        gain.is_cut_short.then(|| CUT_SHORT.into()),
        (earlier > 0)
            .then(|| format!("This leaves out {} that earlier clauses prove.", wording::count(earlier, "positive"))),
        examples.closed_world.map(|world| match (analysis.task.is_positive_only(clause.target), world.is_sampled) {
            (true, true) => "A sample of the unlabelled atoms stands in for negatives.".into(),
            (true, false) => "The unlabelled atoms stand in for negatives.".into(),
            (false, true) => "The negatives are sampled from the closed world.".into(),
            (false, false) => "The negatives are those of the closed world.".into(),
        }),
        (gain.value() <= 0.0 && links_to_later(clause.clause(), position))
            .then(|| "It gains nothing by itself, but brings in a variable that a later literal needs.".into()),
    ];
    if notes.iter().any(Option::is_some) {
        markup.paragraph(notes.into_iter().flatten().join(" "));
    }
    markup
}

/// The best other literals that could stand at `position`.
pub fn alternatives(analysis: &Analysis, clause: TheoryClause, position: usize) -> Markup {
    let (prefix, own) = (clause.prefix(position), clause.prefix(position + 1).renumbered());
    let is_other = |candidate: &&Candidate| {
        candidate.gain.value() > 0.0
            && !uses_anonymous(clause, position, &candidate.literal)
            && prefix.with_literal(candidate.literal.clone()).renumbered() != own
    };
    let others = analysis.suggestions(clause, position).iter().filter(is_other).take(ALTERNATIVES).collect_vec();
    let row = |Candidate { literal, gain }: &Candidate| {
        let figures = [value(gain), gain.examples_after.positive.to_string(), gain.examples_after.negative.to_string()];
        [Line::default().code(write_suggestion(analysis, clause, position, literal))]
            .into_iter()
            .chain(figures.map(Line::from))
            .collect()
    };
    let mut markup = Markup::default();
    if !others.is_empty() {
        markup.table(&["Alternatives here", "gain", "positives", "negatives"], others.iter().copied().map(row));
    }
    if others.iter().any(|candidate| candidate.gain.is_cut_short) {
        markup.paragraph("≈ counted on a sample of the examples.");
    }
    markup
}

/// Such as `keeps 4 of 4 positives and 1 of 6 negatives`.
pub fn effect(gain: &Gain) -> String {
    let part = |after: u64, before: u64, noun| {
        format!("{} of {}", wording::number(after), wording::count(before as usize, noun))
    };
    let (before, after) = (gain.examples_before, gain.examples_after);
    format!(
        "keeps {} and {}",
        part(after.positive, before.positive, "positive"),
        part(after.negative, before.negative, "negative")
    )
}

/// Whether `literal` uses a variable that the first `length` literals write as `_`, and so cannot follow them.
pub fn uses_anonymous(clause: TheoryClause, length: usize, literal: &Term) -> bool {
    let (bound, names) = (clause.prefix(length).var_count(), &clause.written.variables);
    literal.vars().iter().any(|&var| var < bound && names.get(var as usize).is_some_and(|name| name == "_"))
}

/// One of [`Analysis::suggestions`], in the clause's own variable names. Other variables are named after their types.
pub fn write_suggestion(analysis: &Analysis, clause: TheoryClause, length: usize, literal: &Term) -> String {
    let (prefix, own) = (clause.prefix(length), &clause.written.variables);
    let (in_prefix, bias) = (&own[..own.len().min(prefix.var_count() as usize)], &analysis.problem(clause.target).bias);
    wording::term(literal, &naming::continued_names(&prefix.with_literal(literal.clone()), bias, in_prefix, own))
}

/// Marked with `≈` if the count was sampled or cut short.
pub fn value(gain: &Gain) -> String {
    format!("{}{}", if gain.is_cut_short { "≈" } else { "" }, wording::gain(gain.value()))
}

fn links_to_later(clause: &Clause, position: usize) -> bool {
    let occurs_in = |literals: &[Term], var| literals.iter().any(|literal| literal.vars().contains(&var));
    let is_new = |var| !clause.head.vars().contains(&var) && !occurs_in(&clause.body[..position], var);
    clause.body[position].vars().into_iter().any(|var| is_new(var) && occurs_in(&clause.body[position + 1..], var))
}
