//! The one table of settings, which feeds flags, editor settings and `% hornsmith:` comments.

use itertools::Itertools;

use super::Location;
use crate::logic::{Clause, Predicate, Value};
use crate::syntax::read_term;

/// One row of the table.
pub struct Setting {
    pub key: &'static str,
    pub kind: Kind,
    /// What happens when it is not set, in words.
    pub default: &'static str,
    pub meaning: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Count,
    Number,
    Switch,
    Choice(&'static [&'static str]),
    /// Belongs to one task, so it makes no sense as an editor setting. May be given several times.
    Predicate,
    /// Likewise.
    File,
    /// Likewise.
    Column,
    /// Likewise.
    Fact,
}

/// A type that a setting can have.
trait Parse: Sized {
    const KIND: Kind;
    fn parse(text: &str) -> Option<Self>;
}

macro_rules! choices {
    ($(#[$doc:meta])* $type:ident { $($variant:ident $name:literal),* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $type { $($variant),* }

        impl $type {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }

            pub fn named(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|choice| choice.name() == name)
            }
        }

        impl Parse for $type {
            const KIND: Kind = Kind::Choice(&[$($name),*]);
            fn parse(text: &str) -> Option<Self> {
                Self::named(text)
            }
        }
    };
}

choices!(Algorithm { Auto "auto", Foil "foil", Progol "progol", Golem "golem", Cigol "cigol", Cn2 "cn2", Aq "aq", Id3 "id3", C45 "c45" });
choices!(
    /// How a clause's counts become one number.
    Score {
        Compression "compression", Coverage "coverage", Accuracy "accuracy", Laplace "laplace",
        MEstimate "mestimate", Entropy "entropy", Wracc "wracc"
    }
);
choices!(
    /// Which uncovered positive a bottom clause is built from.
    SeedChoice { First "first", Best "best" }
);
choices!(
    /// How C4.5 estimates a rule's accuracy.
    Pruning { Estimate "estimate", Validation "validation" }
);

choices!(DecimalMark { Point "point", Comma "comma" });
choices!(DateOrder { DayFirst "dmy", MonthFirst "mdy" });

macro_rules! settings {
    ($($field:ident $key:literal: $type:ty = $default:literal, $meaning:literal;)*) => {
        /// `None` is a setting that nobody stated.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct Settings {
            pub targets: Vec<Predicate>,
            /// A target that is stated as `COLUMN` or `TABLE.COLUMN`.
            pub target_column: Option<String>,
            pub background: Vec<String>,
            pub ignored_columns: Vec<String>,
            pub exceptions: Vec<Value>,
            $(#[doc = $meaning] pub $field: Option<$type>,)*
            /// Popper's `max_clauses`, which bounds only a theory with recursion or invention.
            pub max_program_clauses: Option<usize>,
            /// Where in the task's files each key was stated.
            pub locations: Vec<(&'static str, Location)>,
        }

        pub const TABLE: &[Setting] = &[
            Setting { key: "target", kind: Kind::Predicate, default: "the predicates of the examples, or a table's last column", meaning: "The predicate to learn, as NAME/ARITY; in tables, COLUMN or TABLE.COLUMN." },
            Setting { key: "background", kind: Kind::File, default: "none", meaning: "One more file of background clauses, a table, or a folder of tables." },
            Setting { key: "ignore", kind: Kind::Column, default: "none", meaning: "A table's column that learners may not use." },
            $(Setting { key: $key, kind: <$type>::KIND, default: $default, meaning: $meaning },)*
            Setting { key: "exception", kind: Kind::Fact, default: "none", meaning: "A fact that `discover` is not to call missing or suspect." },
        ];

        impl Settings {
            fn assign(&mut self, key: &str, text: &str) -> Option<()> {
                match key {
                    "target" => match read_term(text).ok().and_then(|term| Predicate::from_indicator(&term.root.to_term())) {
                        Some(predicate) => self.targets.push(predicate),
                        None => self.target_column = Some(Some(text).filter(|text| !text.is_empty())?.into()),
                    },
                    "ignore" => self.ignored_columns.push(Some(text).filter(|text| !text.is_empty())?.into()),
                    "background" => self.background.push(Some(text.trim_matches(['\'', '"'])).filter(|path| !path.is_empty())?.into()),
                    "exception" => self.exceptions.push(read_term(text).ok()?.root.to_term().as_value().filter(|fact| fact.is_compound())?),
                    $($key => self.$field = Some(Parse::parse(text)?),)*
                    _ => return None,
                }
                Some(())
            }

            /// Lays `stronger` over these settings.
            pub fn overlay(&mut self, stronger: &Self) {
                self.targets.extend(&stronger.targets);
                self.target_column = stronger.target_column.clone().or(self.target_column.take());
                self.ignored_columns.extend_from_slice(&stronger.ignored_columns);
                self.background.extend_from_slice(&stronger.background);
                self.exceptions.extend(&stronger.exceptions);
                $(self.$field = stronger.$field.or(self.$field);)*
                let own = self.max_program_clauses.filter(|_| stronger.max_clauses.is_none());
                self.max_program_clauses = stronger.max_program_clauses.or(own);
                self.locations.extend(&stronger.locations);
            }
        }
    };
}

settings! {
    algorithm "algorithm": Algorithm = "auto", "The learner.";
    timeout "timeout": f64 = "60", "Seconds after which a search returns the best theory so far.";
    max_body "max-body": usize = "chosen by the learner", "The most literals in a clause's body.";
    max_vars "max-vars": usize = "chosen by the learner", "The most variables in a clause, the head's included.";
    max_clauses "max-clauses": usize = "no limit", "The most clauses in a theory.";
    max_depth "max-depth": usize = "chosen by the learner", "The longest chain of literals from the head to a variable.";
    recursion "recursion": bool = "on, unless a declared bias leaves it out", "Whether a clause may call its own predicate.";
    invention "invention": bool = "on, unless a declared bias leaves it out", "Whether a theory may define new predicates.";
    negation "negation": bool = "on for foil and without a declared bias", "Whether a clause may hold negation and equality that no mode declares.";
    aggregates "aggregates": bool = "on without a declared bias", "Whether `auto` may count, sum or take the greatest or least of a conjunction's solutions.";
    recall_weight "recall-weight": f64 = "1", "How many negatives one positive counts as for `auto`. Above 1 trades precision for recall, and below 1 the reverse.";
    noise "noise": usize = "chosen by the learner", "The most negatives that one clause may cover.";
    min_accuracy "min-accuracy": f64 = "chosen by the learner", "The least share of positives among the examples that a clause covers.";
    min_positives "min-positives": usize = "1", "The fewest positives that a clause must cover.";
    positive_only "positive-only": bool = "on for a Popper or Aleph task without negatives", "Learn from the positives alone, and take the negatives for unlabelled examples.";
    beam "beam": usize = "chosen by the learner", "How many unfinished clauses a beam search keeps.";
    nodes "nodes": usize = "5000", "How many clauses Progol scores for one seed.";
    score "score": Score = "chosen by the learner", "How Progol and CN2 score a clause.";
    seed_example "seed-example": SeedChoice = "best", "Whether Progol starts from the first uncovered positive, or tries several.";
    ordered "ordered": bool = "on for a target with several labels", "Whether CN2 and C4.5 give an ordered list with a default class, or rules that each stand alone.";
    significance "significance": f64 = "a test of each condition instead", "The least likelihood-ratio statistic of a CN2 rule, against the class distribution of all the examples.";
    pruning "pruning": Pruning = "estimate", "Whether C4.5 prunes by the pessimistic estimate, or on a third of the examples held back.";
    decimal_mark "decimal-mark": DecimalMark = "as the table shows", "How to read a number such as 1.234 where no other cell decides.";
    date_order "date-order": DateOrder = "as the table shows", "How to read a date such as 01/02/2024 where no other cell decides.";
    max_diagnostics "max-diagnostics": usize = "100", "How many misclassified examples are marked in one file.";
    discover "discover": bool = "off", "Whether the facts are checked for patterns, and those that are missing or suspect are marked.";
    min_confidence "min-confidence": f64 = "0.9, or a little less among few facts", "The least confidence of a rule that `discover` lists, under the partial-completeness assumption.";
    constants "constants": bool = "off", "Whether a rule that `discover` lists may hold constants.";
}

impl Setting {
    pub fn named(key: &str) -> Option<&'static Self> {
        TABLE.iter().find(|setting| setting.key == key)
    }
}

impl Settings {
    /// The key under which the place of [`Self::target_column`] is kept.
    pub const TARGET_COLUMN: &str = "target column";

    pub fn set(&mut self, key: &str, text: &str, location: Option<Location>) -> Result<(), InvalidSetting> {
        let setting = Setting::named(key).ok_or_else(|| unknown(key, TABLE.iter().map(|setting| setting.key)))?;
        let refusal = |takes: &str| {
            let choices = if let Kind::Choice(choices) = setting.kind { choices } else { &[] };
            let meant = nearest(&text.to_lowercase(), choices.iter().copied());
            InvalidSetting::new(format!("`{key}` takes {takes}, not `{text}`"), text, meant)
        };
        if matches!(key, "min-accuracy" | "min-confidence") && f64::parse(text).is_some_and(|share| share > 1.0) {
            return Err(refusal("a share from 0 to 1"));
        }
        let predicates = self.targets.len();
        self.assign(key, text).ok_or_else(|| refusal(&setting.kind.describe()))?;
        let key = if key == "target" && self.targets.len() == predicates { Self::TARGET_COLUMN } else { setting.key };
        self.locations.extend(location.map(|location| (key, location)));
        Ok(())
    }

    pub fn learner(&self) -> Algorithm {
        self.algorithm.unwrap_or(Algorithm::Auto)
    }

    /// The most clauses in a theory that recurses or invents a predicate.
    pub fn program_limit(&self) -> Option<usize> {
        self.max_program_clauses.or(self.max_clauses)
    }

    /// The most clauses that a theory of this kind may have.
    pub fn clause_limit<'a>(&self, mut theory: impl Iterator<Item = &'a Clause> + Clone) -> Option<usize> {
        let is_program = !theory.clone().map(Clause::predicate).all_equal() || theory.any(Clause::is_recursive);
        if is_program { self.program_limit() } else { self.max_clauses }
    }

    pub fn location_of(&self, key: &str) -> Option<Location> {
        self.locations.iter().rev().find(|(known, _)| *known == key).map(|&(_, location)| location)
    }
}

impl Kind {
    pub fn describe(self) -> String {
        match self {
            Self::Count => "a whole number".into(),
            Self::Number => "a number".into(),
            Self::Switch => "`on` or `off`".into(),
            Self::Choice(names) => format!("one of {}", names.join(", ")),
            Self::Predicate => "NAME/ARITY or a column".into(),
            Self::Column => "a column".into(),
            Self::File => "a path".into(),
            Self::Fact => "a ground fact".into(),
        }
    }
}

/// Why a setting was refused.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct InvalidSetting {
    pub message: String,
    pub correction: Option<Correction>,
}

/// A word that looks like a misspelling.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Correction {
    pub written: String,
    pub meant: String,
}

impl InvalidSetting {
    pub fn new(message: String, written: &str, meant: Option<&str>) -> Self {
        Self { message, correction: meant.map(|meant| Correction { written: written.into(), meant: meant.into() }) }
    }
}

/// For a setting that is none of `known`.
pub(super) fn unknown<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> InvalidSetting {
    let meant = nearest(written, known);
    let hint = meant.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
    InvalidSetting::new(format!("there is no setting `{written}`{hint}"), written, meant)
}

/// The share in the text of a `% hornsmith: confidence 0.93` comment. The error is a sentence for the user.
pub(super) fn confidence(comment: &str) -> Option<Result<f64, String>> {
    let text = comment.strip_prefix("confidence").filter(|rest| !rest.starts_with(char::is_alphanumeric))?.trim();
    let share = text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    Some(share.ok_or_else(|| format!("`confidence` takes a share from 0 to 1, not `{text}`")))
}

/// The file name in the text of a `% hornsmith: task FILE` comment.
pub(super) fn named_owner(setting: &str) -> Option<&str> {
    setting.strip_prefix("task ").map(str::trim)
}

/// The name that `written` is most likely a misspelling of.
pub fn nearest<'a>(written: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let tolerance = (written.len() / 3).max(2).min(written.len().saturating_sub(1));
    let close = names.into_iter().filter(|name| name.len().abs_diff(written.len()) <= tolerance);
    close
        .map(|name| (strsim::osa_distance(written, name), name))
        .min()
        .filter(|(distance, _)| *distance <= tolerance)
        .map(|(_, name)| name)
}

impl Parse for usize {
    const KIND: Kind = Kind::Count;
    fn parse(text: &str) -> Option<Self> {
        text.parse::<u32>().ok().map(|count| count as usize)
    }
}

impl Parse for f64 {
    const KIND: Kind = Kind::Number;
    fn parse(text: &str) -> Option<Self> {
        text.parse().ok().filter(|number| (0.0..1e9).contains(number))
    }
}

impl Parse for bool {
    const KIND: Kind = Kind::Switch;
    fn parse(text: &str) -> Option<Self> {
        match text {
            "on" | "true" | "" => Some(true),
            "off" | "false" => Some(false),
            _ => None,
        }
    }
}
