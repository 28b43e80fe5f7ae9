//! Operator tables.

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;

use super::lexer::quoted::TextForm;
use super::loaded_by;
use crate::logic::{Symbol, Term, sym};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fixity {
    Prefix,
    Infix,
    Postfix,
}

/// An operator's priority, and the highest priority that each operand may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operator {
    pub priority: u32,
    pub left: u32,
    pub right: u32,
}

/// What directives have said about syntax. Cheap to clone and, between clones, to compare.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Operators {
    table: Arc<FxHashMap<(Symbol, Fixity), Operator>>,
    pub(super) double_quotes: TextForm,
}

type Declarations = &'static [(u32, &'static str, &'static str)];

const SWI_PROLOG: Declarations = &[
    (1200, "xfx", ":- --> =>"),
    (1200, "fx", ":- ?-"),
    (1150, "fx", "dynamic discontiguous initialization meta_predicate module_transparent multifile"),
    (1150, "fx", "public volatile thread_local thread_initialization table"),
    (1105, "xfy", "|"),
    (1100, "xfy", ";"),
    (1050, "xfy", "-> *->"),
    (1000, "xfy", ","),
    (900, "fy", "\\+"),
    (800, "xfx", ":="),
    (700, "xfx", "< = =.. =@= \\=@= =:= =< == =\\= > >= @< @=< @> @>= \\= \\== as is >:< :<"),
    (600, "xfy", ":"),
    (500, "yfx", "+ - /\\ \\/"),
    (400, "yfx", "* / // mod rdiv << >> rem div xor"),
    (200, "xfx", "**"),
    (200, "xfy", "^"),
    (200, "fy", "- + \\"),
    (1, "fx", "$"),
];

const CLPFD: Declarations = &[
    (760, "yfx", "#<==>"),
    (750, "xfy", "#==>"),
    (750, "yfx", "#<=="),
    (740, "yfx", "#\\/"),
    (730, "yfx", "#\\"),
    (720, "yfx", "#/\\"),
    (710, "fy", "#\\"),
    (700, "xfx", "#> #< #>= #=< #= #\\= in ins"),
    (450, "xfx", ".."),
];

const ALEPH_AND_PROGOL: Declarations =
    &[(900, "fy", "not"), (700, "xfy", "< =< > >="), (600, "xfx", "+/-"), (500, "fy", "# *")];

impl Operators {
    /// SWI-Prolog's table at start-up.
    pub fn standard() -> &'static Self {
        static STANDARD: LazyLock<Operators> =
            LazyLock::new(|| Operators { table: Arc::default(), double_quotes: TextForm::String }.with(SWI_PROLOG));
        &STANDARD
    }

    pub fn get(&self, name: Symbol, fixity: Fixity) -> Option<Operator> {
        self.table.get(&(name, fixity)).copied()
    }

    /// The highest priority that `name` has as an operator of any fixity.
    pub fn priority_of(&self, name: Symbol) -> Option<u32> {
        [Fixity::Prefix, Fixity::Infix, Fixity::Postfix]
            .into_iter()
            .filter_map(|fixity| Some(self.get(name, fixity)?.priority))
            .max()
    }

    /// Obeys what a directive says about syntax: `op/3`, a module's exports, loading CLP(FD), `double_quotes`.
    pub fn obey(&mut self, directive: &Term) {
        for goal in directive.conjuncts() {
            let Some(predicate) = goal.predicate() else { continue };
            match (predicate.name.name(), &goal.args()[..]) {
                ("op", [priority, shape, names]) => self.obey_op(priority, shape, names),
                ("module", [_, exports]) => exports.list_items().iter().flatten().for_each(|export| self.obey(export)),
                _ if loaded_by(&goal).iter().flatten().any(|library| library.to_string().contains("clpfd")) => {
                    self.declare_all(CLPFD)
                }
                ("set_prolog_flag", [flag, form]) if flag.as_atom() == Some(Symbol::new("double_quotes")) => {
                    let form = form.as_atom().and_then(|form| TextForm::named(form.name()));
                    self.double_quotes = form.unwrap_or(self.double_quotes);
                }
                _ => {}
            }
        }
    }

    /// This table with the operators that Aleph and Progol add.
    pub(super) fn with_ilp_dialects(&self) -> Self {
        self.with(ALEPH_AND_PROGOL)
    }

    fn obey_op(&mut self, priority: &Term, shape: &Term, names: &Term) {
        let priority = priority.as_value().and_then(|priority| u32::try_from(priority.as_int()?).ok());
        let (Some(priority @ 0..=1200), Some(shape)) = (priority, shape.as_atom()) else { return };
        for name in names.list_items().unwrap_or_else(|| vec![names.clone()]) {
            let name = name.args_of(sym::COLON).map_or(name, |[_module, name]| name);
            if let Some(name) = name.as_atom().filter(|&name| name != sym::COMMA) {
                self.declare(priority, shape.name(), name);
            }
        }
    }

    fn with(&self, declarations: Declarations) -> Self {
        let mut table = self.clone();
        table.declare_all(declarations);
        table
    }

    fn declare_all(&mut self, declarations: Declarations) {
        for &(priority, shape, names) in declarations {
            names.split(' ').for_each(|name| self.declare(priority, shape, Symbol::new(name)));
        }
    }

    fn declare(&mut self, priority: u32, shape: &str, name: Symbol) {
        let fixity = match shape {
            "fx" | "fy" => Fixity::Prefix,
            "xfx" | "xfy" | "yfx" => Fixity::Infix,
            "xf" | "yf" => Fixity::Postfix,
            _ => return,
        };
        let table = Arc::make_mut(&mut self.table);
        if priority == 0 {
            table.remove(&(name, fixity));
            return;
        }
        let left = priority - u32::from(!shape.starts_with('y'));
        let right = priority - u32::from(!shape.ends_with('y'));
        table.insert((name, fixity), Operator { priority, left, right });
    }
}
