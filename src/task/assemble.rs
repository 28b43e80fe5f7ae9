//! Puts a task together from what its files say.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::builder::{Builder, refusal};
use super::definitions::{Content, Definitions, Piece};
use super::gather::Gathered;
use super::model::Inferred;
use super::{
    Bias, Code, Entry, Examples, FileRole, Layout, LoadError, Note, Options, Settings, Severity, Target, Task,
    boostsrl, closed_world, dialect, held_out, tables,
};
use crate::logic::Predicate;

/// `previous` is the same task before an edit; whatever is unchanged is shared with it.
pub(super) fn assemble(
    mut gathered: Gathered,
    entry: &Entry,
    options: &Options,
    previous: Option<&Task>,
) -> Result<Task, LoadError> {
    let first_test_file = gathered.files.len();
    let has_tables = gathered.files.iter().any(|file| matches!(file.role, FileRole::Table(_)));
    let test_files =
        options.test.as_ref().map(|path| held_out::files_of(gathered.disk, path, has_tables)).transpose()?;
    let test_segments = test_files.map(|paths| gathered.gather_apart(paths));
    if let (Entry::BoostSrl(set), Some(_)) = (entry, &test_segments) {
        // Each of BoostSRL's data sets is a world of its own.
        gathered.segments.retain(|segment| gathered.files[segment.location.file].path != boostsrl::part(set, "facts"));
    }
    let Gathered {
        files,
        segments,
        mut notes,
        settings: mut stated,
        hypothesis_path,
        theory_file,
        shared_hypothesis,
        ..
    } = gathered;
    if files.is_empty() {
        return Err(LoadError::NoTask(entry.path().to_owned()));
    }
    stated.overlay(&options.flags);

    let mut definitions = Definitions::new(&files, segments, &mut notes);
    let mut reading = dialect::read(entry, &files, &mut definitions, &stated, theory_file);
    let mut settings = options.defaults.clone();
    settings.overlay(&reading.settings);
    settings.overlay(&stated);
    // However the theory was learned, a test set's negatives are meant.
    settings.positive_only = options.test.as_ref().map_or(settings.positive_only, |_| Some(false));

    // Tables that are searched for patterns need no target.
    let needs_label = reading.layout == Layout::Tables && stated.discover != Some(true);
    let request =
        tables::Request::new(&files, first_test_file, needs_label, theory_file.is_some(), &settings, &definitions);
    let schema = tables::read(&files, request, previous.and_then(|task| task.schema.as_ref()))?;
    let column_stated_at =
        settings.location_of(Settings::TARGET_COLUMN).filter(|_| options.flags.target_column.is_none());
    if let Some(schema) = &schema {
        notes.extend_from_slice(&schema.notes);
        reading.read_labels(schema, column_stated_at);
    } else if let Some(column) = &settings.target_column {
        let message = format!("`target` takes NAME/ARITY in a task with no table, not `{column}`");
        let location = column_stated_at.ok_or_else(|| LoadError::Refused(message.clone()))?;
        notes.push(Note::new(location, Severity::Warning, Code::InvalidSetting, message));
    }
    if let Some(file) = shared_hypothesis {
        definitions.drop_unreached(file, reading.mentioned());
    }
    if let Some(segments) = test_segments {
        let targets = reading.targets.iter().map(|&(target, _)| target).collect_vec();
        held_out::join(&mut definitions, Definitions::new(&files, segments, &mut notes), &targets);
        reading.read_held_out(&files, &mut definitions, first_test_file);
    }
    if !reading.allows_dialect_syntax() {
        notes.append(&mut definitions.dialect_errors);
    }

    let mut builder = Builder { previous: previous.map(|task| &*task.program), ..Builder::default() };
    if let Some(schema) = &schema {
        let clauses = definitions.pieces.values().flatten().filter_map(Piece::as_clause);
        let called = clauses.flat_map(|written| written.clause.goals()).filter_map(|goal| goal.predicate());
        let called: FxHashSet<Predicate> = called.chain(reading.mentioned()).collect();
        // What is learned elsewhere may call any column of a test set.
        tables::define_columns(schema, &mut builder.program, |predicate| {
            options.test.is_some() || called.contains(&predicate)
        });
    }
    dialect::directives::obey_declarations(&mut definitions, &mut builder, &mut reading.notes);
    let mut theories = Vec::new();
    for &(predicate, location) in &reading.targets {
        let first_example = || reading.positives.iter().find(|example| example.atom.predicate() == Some(predicate));
        let location = location.or_else(|| Some(first_example()?.location));
        notes.extend(location.and_then(|location| refusal(predicate, location)));
        let mut pieces = definitions.take(predicate);
        pieces.retain(|piece| theory_file.is_none_or(|file| piece.location().file == file));
        theories.push(builder.define_target(predicate, pieces));
    }
    for (predicate, mut pieces) in definitions.pieces {
        // Loading a theory beside the background must not load its helpers twice.
        if pieces.iter().any(
            |piece| matches!(&piece.content, Content::Clause(written) if Some(written.location.file) == theory_file),
        ) {
            pieces.retain(|piece| Some(piece.location().file) == theory_file);
        }
        if !pieces.is_empty() {
            builder.define_background(predicate, pieces, &mut notes);
        }
    }
    notes.append(&mut reading.notes);
    notes.sort_by_key(|note| note.location);
    notes.dedup();

    let Builder { program, clauses, .. } = builder;
    let program = Arc::new(program);
    let mut task = Task {
        entry: entry.clone(),
        layout: reading.layout,
        files,
        program,
        clauses,
        targets: Vec::new(),
        schema,
        settings,
        declarations: reading.declarations(),
        notes,
        hypothesis_path,
    };
    for (&(predicate, location), theory) in reading.targets.iter().zip(theories) {
        let examples = Arc::new(Examples::of(predicate, &reading.positives, &reading.negatives));
        let declared = reading.bias_for(predicate, &task.settings);
        let inferred = previous.and_then(|previous| still_valid(previous, &task, predicate, &examples, &declared));
        let mut target =
            Target { predicate, examples, theory, location, declared, inferred: inferred.unwrap_or_default() };
        // A test set lists only some of the true atoms, so it has no closed world.
        if options.test.is_none() {
            closed_world::apply(&task, &mut target);
        }
        task.targets.push(target);
    }
    Ok(task)
}

/// What was inferred before, if the facts, the examples and the declared types are the same.
fn still_valid(
    previous: &Task,
    task: &Task,
    predicate: Predicate,
    examples: &Examples,
    declared: &Bias,
) -> Option<Arc<Inferred>> {
    let relations = |task: &Task| -> Vec<_> {
        task.program
            .predicates()
            .iter()
            .filter_map(|&known| task.program.definition(known))
            .flat_map(|known| known.relations())
            .map(Arc::as_ptr)
            .collect()
    };
    let old = previous.target(predicate)?;
    let written_negatives = if old.examples.closed_world.is_some() { &[][..] } else { &old.examples.negatives };
    let modes = |bias: &Bias| {
        bias.heads.iter().chain(&bias.body).map(|mode| (mode.goal.clone(), mode.slots.clone())).collect_vec()
    };
    let is_same = modes(&old.declared) == modes(declared)
        && relations(previous) == relations(task)
        && old.examples.positives == examples.positives
        && written_negatives == examples.negatives;
    is_same.then(|| old.inferred.clone())
}
