//! Follows consults, includes and conditional sections, to find a task's text in loading order.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::sections::{Section, Sections};
use super::settings::InvalidSetting;
use super::{
    Code, Entry, FileId, FileRole, Files, Location, Note, Settings, Severity, TableFormat, TaskFile, normalise,
};
use super::{aliases, entry, settings};
use crate::logic::{Kind, Predicate, Term, sym};
use crate::syntax::{Item, ItemKind, Operators, Source, Span, loaded_by};

/// A stretch of one file that is loaded without a break.
pub(super) struct Segment {
    pub location: Location,
    pub section: Section,
    /// The file whose loading this is part of: an included file counts as the one that includes it.
    pub unit: FileId,
    pub items: Vec<Item>,
}

pub(super) struct Gathered<'a> {
    pub disk: &'a Files,
    /// The [`Files::identity`] of each file.
    seen: FxHashSet<PathBuf>,
    pub files: Vec<TaskFile>,
    pub segments: Vec<Segment>,
    pub notes: Vec<Note>,
    /// From the files' comments.
    pub settings: Settings,
    pub hypothesis_path: PathBuf,
    /// The file given in place of the written theory.
    pub theory_file: Option<FileId>,
    /// The hypothesis file, if it was loaded for lying in the folder: other tasks may keep clauses there too.
    pub shared_hypothesis: Option<FileId>,
}

impl<'a> Gathered<'a> {
    /// Adds the background that the flags name, and then `theory` or else the task's hypothesis file.
    /// `may_read` says whether the task has a claim on the usual one.
    pub fn with_theory(
        mut self,
        entry: &Entry,
        flags: &Settings,
        theory: Option<&Path>,
        may_read: impl Fn(&Path) -> bool,
    ) -> Self {
        for path in &flags.background {
            self.visit_root(normalise(Path::new(path)), FileRole::Prolog);
        }
        self.hypothesis_path = entry::usual_hypothesis(self.disk, entry, self.files.len());
        if let Some(path) = theory {
            self.visit_root(path.to_owned(), FileRole::Prolog);
            self.theory_file = self.files.iter().position(|file| file.path == path);
            return self;
        }
        if !may_read(&self.hypothesis_path) {
            self.hypothesis_path = entry::own_hypothesis(entry);
        }
        if self.disk.exists(&self.hypothesis_path) {
            let next = self.files.len();
            self.visit_root(self.hypothesis_path.clone(), FileRole::Prolog);
            self.shared_hypothesis = (self.files.len() > next).then_some(next);
        }
        self
    }

    /// Just these files and what they consult, with no hypothesis file.
    pub fn of_roots(disk: &'a Files, roots: Vec<(PathBuf, FileRole)>) -> Self {
        let (seen, files, segments, notes, settings, hypothesis_path) = Default::default();
        let mut gathered = Self {
            disk,
            seen,
            files,
            segments,
            notes,
            settings,
            hypothesis_path,
            theory_file: None,
            shared_hypothesis: None,
        };
        for (path, role) in roots {
            if let Some((names, location)) = gathered.named_examples(role) {
                for named in names.iter().map(|name| normalise(&path.with_file_name(name))) {
                    gathered.visit(named, role, Section::Background, Some(0), Some(location));
                }
            } else if disk.exists(&path) {
                gathered.visit_root(path, role);
            }
        }
        gathered
    }

    pub fn contains(&self, path: &Path) -> bool {
        self.files.iter().any(|file| file.path == path)
    }

    /// Files that the layout puts together add to one another, as if they were one.
    fn visit_root(&mut self, path: PathBuf, role: FileRole) {
        self.visit(path, role, Section::Background, Some(0), None);
    }

    /// Gathers more files, even those that the task has, and returns their text. Their settings do not count.
    pub fn gather_apart(&mut self, paths: Vec<(PathBuf, FileRole)>) -> Vec<Segment> {
        let (first_segment, settings) = (self.segments.len(), self.settings.clone());
        let unit = Some(self.files.len());
        self.seen.clear();
        paths.into_iter().for_each(|(path, role)| self.visit(path, role, Section::Background, unit, None));
        self.settings = settings;
        self.segments.split_off(first_segment)
    }

    /// The files that the last `set(train_pos, …)` or `set(train_neg, …)` so far names for this role.
    fn named_examples(&self, role: FileRole) -> Option<(Vec<String>, Location)> {
        let &(key, _) = aliases::EXAMPLE_FILES.iter().find(|(_, own)| *own == role)?;
        let active = self.segments.iter().filter(|segment| segment.section != Section::Skipped);
        let items = active.flat_map(|segment| segment.items.iter().map(|item| (segment.location.file, item)));
        items.rev().find_map(|(file, item)| {
            let ItemKind::Directive(directive) = &item.kind else { return None };
            let goal = directive.conjuncts().into_iter().rfind(|goal| aliases::setting_name(goal) == Some(key))?;
            Some((paths_in(goal.args().get(1)?), Location { file, span: item.span }))
        })
    }

    /// Each file is loaded once, which also ends a cycle of consults.
    fn visit(
        &mut self,
        path: PathBuf,
        role: FileRole,
        section: Section,
        unit: Option<FileId>,
        named_at: Option<Location>,
    ) {
        if !self.seen.insert(self.disk.identity(&path)) {
            return;
        }
        let tables = if self.disk.is_folder(&path) { self.disk.list_tables(&path) } else { Vec::new() };
        if !tables.is_empty() {
            return tables.into_iter().for_each(|table| self.visit(table, role, section, unit, named_at));
        }
        let role = TableFormat::of(&path).map_or(role, FileRole::Table);
        let mut source = match self.disk.read(&path) {
            Ok(source) if named_at.is_some() && is_aleph_itself(&source) => return,
            Ok(source) => source,
            // Aleph files load Aleph, which need not be installed.
            Err(_) if path.ends_with("aleph.pl") => return,
            Err(error) => {
                let location = named_at.unwrap_or(Location { file: 0, span: Span::default() });
                return self.notes.push(Note::new(location, Severity::Error, Code::MissingFile, error.to_string()));
            }
        };
        let file = self.files.len();
        self.files.push(TaskFile { path, source: source.clone(), role });
        let section = match role {
            FileRole::Table(_) => return,
            FileRole::AnswerSet => {
                self.notes.extend(lone_carriage_return(&source, file));
                let comments = source.items().filter(|item| matches!(item.kind, ItemKind::Setting(_)));
                return comments.for_each(|item| self.obey(file, &item, section, file));
            }
            FileRole::Prolog => section,
            FileRole::Positives => Section::Positives,
            FileRole::Negatives => Section::Negatives,
        };
        self.notes.extend(lone_carriage_return(&source, file));
        let has_errors = || source.items().any(|item| matches!(item.kind, ItemKind::Invalid(_) | ItemKind::Dialect(_)));
        if has_errors() {
            // Operators that other files declare may be what the text lacks.
            let operators = self.operators_for(file);
            if operators != *Operators::standard() {
                source = Arc::new(source.with_operators(&operators));
                self.files[file].source = source.clone();
            }
        }

        let unit = unit.unwrap_or(file);
        let mut sections = Sections::new(section);
        let end = end_of_file(&source);
        let mut segment =
            Segment { location: Location { file, span: Span::default() }, section, unit, items: Vec::new() };
        for item in source.items().take_while(|item| item.span.start < end) {
            let location = Location { file, span: item.span };
            let is_structural = match &item.kind {
                ItemKind::Directive(goal) => sections.obey(goal, location, &mut self.notes) || loads_files(goal),
                ItemKind::Setting(comment) => !matches!(settings::confidence(comment), Some(Ok(_))),
                _ => false,
            };
            if !is_structural {
                segment.items.push(item);
                continue;
            }
            let next = Segment { location, section: sections.active(), unit, items: vec![item.clone()] };
            segment.location.span.end = item.span.start;
            self.segments.push(std::mem::replace(&mut segment, next));
            if segment.section != Section::Skipped {
                self.obey(file, &item, segment.section, unit);
            }
        }
        segment.location.span.end = end;
        self.segments.push(segment);
        sections.finish(&mut self.notes);
    }

    /// The operators that the files read so far, and those that `file` consults, declare.
    fn operators_for(&self, file: FileId) -> Operators {
        let names = self.files[file].source.directive_goals().flat_map(|goal| consulted_names(&goal));
        let consulted = names.filter_map(|name| self.disk.read(&self.resolve(file, &name)).ok());
        let earlier =
            self.files[..file].iter().filter(|file| file.role == FileRole::Prolog).map(|file| file.source.clone());
        let mut operators = Operators::standard().clone();
        for source in earlier.chain(consulted) {
            source.directive_goals().for_each(|goal| operators.obey(&goal));
        }
        operators
    }

    fn obey(&mut self, file: FileId, item: &Item, section: Section, unit: FileId) {
        let location = Location { file, span: item.span };
        match &item.kind {
            ItemKind::Directive(directive) => {
                for goal in directive.conjuncts() {
                    let is_include = goal.predicate().is_some_and(|called| called.name.name() == "include");
                    for name in consulted_names(&goal) {
                        self.visit(
                            self.resolve(file, &name),
                            FileRole::Prolog,
                            section,
                            is_include.then_some(unit),
                            Some(location),
                        );
                    }
                }
            }
            ItemKind::Setting(setting) if settings::named_owner(setting).is_none() => {
                let (key, value) = setting.split_once(char::is_whitespace).unwrap_or((setting, ""));
                let stated = settings::confidence(setting)
                    .map(|share| share.map(drop).map_err(|why| InvalidSetting::new(why, value, None)));
                if let Err(error) = stated.unwrap_or_else(|| self.settings.set(key, value.trim(), Some(location))) {
                    self.notes.push(Note::invalid_setting(location, error));
                } else if let Some(name) = self.settings.background.last().filter(|_| key == "background") {
                    self.visit(
                        self.resolve(file, name),
                        FileRole::Prolog,
                        Section::Background,
                        Some(unit),
                        Some(location),
                    );
                }
            }
            _ => {}
        }
    }

    /// Like SWI-Prolog, prefers the name with `.pl` added.
    fn resolve(&self, from: FileId, name: &str) -> PathBuf {
        let from = &self.files[from].path;
        let [plain, extended] =
            [name.to_owned(), format!("{name}.pl")].map(|name| normalise(&from.with_file_name(name)));
        if self.disk.exists(&extended)
            || (!self.disk.exists(&plain) && !self.disk.is_folder(&plain) && plain.extension().is_none())
        {
            extended
        } else {
            plain
        }
    }
}

impl TaskFile {
    /// Where the rest of the file stops being read as plain clauses: at `end_of_file`, or at a section of
    /// examples or a false `:- if` that is never closed.
    pub fn end_of_clauses(&self) -> Option<usize> {
        let (end, mut sections, mut opened) = (end_of_file(&self.source), Sections::new(Section::Background), None);
        for item in self.source.items().take_while(|item| item.span.start < end) {
            if let ItemKind::Directive(goal) = &item.kind {
                sections.obey(goal, Location { file: 0, span: item.span }, &mut Vec::new());
                opened = opened.or(Some(item.span.start)).filter(|_| sections.active() != Section::Background);
            }
        }
        opened.or((end < self.source.text().len_bytes()).then_some(end))
    }
}

/// Prolog stops reading at the clause `end_of_file`.
fn end_of_file(source: &Source) -> usize {
    let marker = Predicate::named("end_of_file", 0);
    let found = source.fact_runs().find(|(_, run)| run.predicate == marker);
    found.map_or(source.text().len_bytes(), |(block_start, run)| run.span(block_start, 0).start)
}

pub(super) fn is_aleph_itself(source: &Source) -> bool {
    let marker = Predicate::named("aleph_version", 1);
    source.fact_runs().any(|(_, run)| run.predicate == marker)
}

/// An editor shows such a file as lines, but a `%` comment runs on to its end.
fn lone_carriage_return(source: &Source, file: FileId) -> Option<Note> {
    let text = source.text();
    text.line_to_byte(1).checked_sub(1).filter(|&last| text.byte(last) == b'\r')?;
    let comment = text.bytes().position(|byte| byte == b'%')?;
    let message = "this file's lines end in a lone CR, where Prolog does not end a comment; save it with LF or CRLF";
    Some(Note::new(
        Location { file, span: Span::new(comment, comment + 1) },
        Severity::Error,
        Code::SyntaxError,
        message,
    ))
}

pub(super) fn loads_files(directive: &Term) -> bool {
    directive.conjuncts().iter().any(|goal| !consulted_names(goal).is_empty())
}

/// The files that a goal loads, as written. Libraries are left out.
pub fn consulted_names(goal: &Term) -> Vec<String> {
    loaded_by(goal).iter().flatten().flat_map(paths_in).collect()
}

/// From one path or a list of them.
fn paths_in(named: &Term) -> Vec<String> {
    fn path(term: &Term) -> Option<String> {
        match term.as_value()?.kind() {
            Kind::Atom(name) => Some(name.name().into()),
            Kind::Text(text) => Some(text.into()),
            Kind::Compound(sym::SLASH, &[folder, name]) => {
                Some(format!("{}/{}", path(&folder.into())?, path(&name.into())?))
            }
            _ => None,
        }
    }
    named.list_items().unwrap_or_else(|| vec![named.clone()]).iter().filter_map(path).collect()
}
