//! `hornsmith discover`.

use std::io::Write;
use std::process::ExitCode;

use serde::Serialize;

use super::arguments::{Format, TaskArguments};
use super::{Failure, printer};
use crate::engine::Cancel;
use crate::ide::explain::patterns::{figures, why_missing, why_suspect};
use crate::ide::wording;
use crate::learn::discover::{self, Fact, Facts, Finding, Findings, Kind, Mined, Options, Pattern};
use crate::syntax::write_term;
use crate::task::{self, Files, Settings, Task, normalise};

#[derive(clap::Args)]
#[command(after_help = "\
The settings that apply are --min-confidence, --max-body, --constants, --exception, --timeout and --max-diagnostics.

Examples:
  hornsmith discover examples/people.pl
  hornsmith discover graph.tsv --triples --all --min-confidence 0.5 --format json")]
pub struct Arguments {
    #[command(flatten)]
    task: TaskArguments,
    /// List every rule above the thresholds, also those that others explain or that chance would give
    #[arg(long)]
    all: bool,
    /// Read PATH as lines of subject, relation and object, with tabs between
    #[arg(long)]
    triples: bool,
    /// How to print the rules and findings
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Serialize)]
struct Report<'a> {
    facts: usize,
    rules: Vec<ListedPattern>,
    constraints: Vec<ListedPattern>,
    missing: Vec<ListedFinding<'a>>,
    suspect: Vec<ListedFinding<'a>>,
    notes: &'a [String],
}

#[derive(Serialize)]
struct ListedPattern {
    clause: String,
    kind: &'static str,
    support: usize,
    confidence: f64,
    pca_confidence: f64,
}

#[derive(Serialize)]
struct ListedFinding<'a> {
    fact: String,
    confidence: f64,
    rule: &'a str,
    because: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    implies: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    correction: Option<String>,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<ExitCode, Failure> {
    let (flags, path) = (&arguments.task.flags.0, normalise(&arguments.task.path));
    let (facts, options, settings, code) = if arguments.triples {
        (Facts::of_triples(&path, flags)?, Options::of_settings(flags), flags, ExitCode::SUCCESS)
    } else {
        let mut options = arguments.task.options(None);
        options.flags.discover = Some(true);
        let task: &Task = Box::leak(Box::new(task::load(&Files::default(), &path, &options)?));
        (Facts::of_task(task, &Cancel::default()), Options::of_task(task), &task.settings, printer::report_notes(task))
    };
    let options = Options { all: arguments.all, max_body: flags.max_body.unwrap_or(options.max_body), ..options };
    let mined = discover::mine(&facts, &options);
    let findings = discover::audit(&facts, &mined.patterns);
    match arguments.format {
        Format::Json => print_json(&facts, &mined, &findings, out)?,
        Format::Text => print_text(&facts, &mined, &findings, arguments.all, settings, out)?,
    }
    // Freeing millions of rows would only delay the exit.
    std::mem::forget((facts, mined, findings));
    Ok(code)
}

fn print_json(facts: &Facts, mined: &Mined, findings: &Findings, out: &mut impl Write) -> std::io::Result<()> {
    let listed = |pattern: &Pattern| ListedPattern {
        clause: pattern.text(),
        kind: pattern.kind.name(),
        support: pattern.counts.support,
        confidence: pattern.counts.confidence(),
        pca_confidence: pattern.counts.pca_confidence(),
    };
    let (rules, constraints) = mined.listed(findings).map(listed).partition(|it| it.kind == Kind::Rule.name());
    let texts: Vec<std::cell::OnceCell<String>> = vec![Default::default(); mined.patterns.len()];
    let text = |fact: &Fact| write_term(&fact.to_value().into(), &[]);
    let list = |findings: &[Finding], is_suspect: bool| {
        let listed = |finding: &Finding| ListedFinding {
            fact: text(&finding.fact),
            confidence: finding.confidence,
            rule: texts[finding.pattern].get_or_init(|| mined.patterns[finding.pattern].text()),
            because: finding.because.iter().map(text).collect(),
            implies: finding.implies.as_ref().map(text),
            correction: finding.counterpart.as_ref().filter(|_| is_suspect).map(text),
        };
        findings.iter().map(listed).collect()
    };
    let (missing, suspect) = (list(&findings.missing, false), list(&findings.suspect, true));
    let report = Report { facts: facts.count(), rules, constraints, missing, suspect, notes: &mined.notes };
    serde_json::to_writer_pretty(&mut *out, &report)?;
    writeln!(out)
}

fn print_text(
    facts: &Facts,
    mined: &Mined,
    findings: &Findings,
    is_all: bool,
    settings: &Settings,
    out: &mut impl Write,
) -> std::io::Result<()> {
    let size = [(facts.count(), "fact"), (facts.predicate_count(), "predicate")].map(|(n, of)| wording::count(n, of));
    writeln!(out, "% {} of {}.", size[0], size[1])?;
    mined.notes.iter().try_for_each(|note| writeln!(out, "% note: {note}"))?;
    let (rules, constraints): (Vec<_>, Vec<_>) = mined.listed(findings).partition(|it| it.kind == Kind::Rule);
    if rules.is_empty() && constraints.is_empty() {
        return match is_all {
            true => writeln!(out, "% No rule is above the thresholds."),
            false => writeln!(out, "% No pattern stands out from chance; --all lists every rule above the thresholds."),
        };
    }
    for (title, patterns) in [("Rules", rules), ("Constraints", constraints)] {
        if !patterns.is_empty() {
            writeln!(out, "\n% {title}")?;
        }
        patterns.iter().try_for_each(|pattern| writeln!(out, "{}  % {}", pattern.text(), figures(pattern)))?;
    }
    let shown = settings.max_diagnostics.unwrap_or(100);
    for (title, findings, is_suspect) in [("Missing", &findings.missing, false), ("Suspect", &findings.suspect, true)] {
        if !findings.is_empty() {
            writeln!(out, "\n% {title}")?;
        }
        for finding in findings.iter().take(shown) {
            let pattern = &mined.patterns[finding.pattern];
            let reason = if is_suspect { why_suspect(finding, pattern, "") } else { why_missing(finding, "") };
            writeln!(out, "% {:.2}  {}: {reason}", finding.confidence, wording::atom(finding.fact.to_value()))?;
            writeln!(out, "%       {}", pattern.text())?;
        }
        if let Some(more @ 1..) = findings.len().checked_sub(shown) {
            let more = wording::number(more as u64);
            writeln!(out, "% And {more} more; --format json lists them all.")?;
        }
    }
    Ok(())
}
