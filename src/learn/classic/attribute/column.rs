//! Reads the attributes that one predicate gives the rows.

use itertools::Itertools;

use crate::engine::{Engine, Probe, VarSet};
use crate::learn::space::column::Column;
use crate::logic::{Predicate, Value};
use crate::task::TypeKind;

/// A predicate with several answers for a row gives one flag for each answer, if there are no more than this.
const MAX_FLAGS: usize = 200;
/// A column of numbers may have this many other values, such as `?`, which stand for "missing".
const MAX_MISSING_MARKS: usize = 2;

pub struct Attribute {
    pub name: String,
    pub predicate: Predicate,
    pub kind: Kind,
    /// Numbers ascend; symbols are in order of first appearance. A flag has one value.
    pub values: Vec<Value>,
    /// Each row's position in `values`, or one past the end if it has no value.
    pub codes: Vec<u32>,
    /// Whether some row has no value.
    pub has_gaps: bool,
    /// Whether rules define the predicate. With a cut, they may answer otherwise when given the value.
    pub is_computed: bool,
}

pub enum Kind {
    /// The arguments after the id.
    Flag(Vec<Value>),
    Symbolic {
        position: usize,
    },
    Numeric {
        position: usize,
        needs_guard: bool,
    },
}

impl Attribute {
    pub fn missing(&self) -> u32 {
        self.values.len() as u32
    }

    pub fn is_numeric(&self) -> bool {
        matches!(self.kind, Kind::Numeric { .. })
    }
}

/// `None` if the predicate says something about the rows that no attribute can hold.
pub fn read(engine: &Engine, predicate: Predicate, ids: &[Value]) -> Option<Vec<Attribute>> {
    let probe = Probe::with_repeats(engine, &predicate.most_general_goal(), &VarSet::from_iter([0]));
    let relation = engine.program().relation(predicate);
    let width = predicate.arity() - 1;
    let (mut answers, mut is_functional) = (Vec::with_capacity(ids.len()), true);
    for (row, &id) in ids.iter().enumerate() {
        let found = probe.answers(&[id]);
        is_functional &= found.iter(width).all_equal();
        let is_stopped = (relation.is_none() || row % 4096 == 0) && engine.cancel().is_cancelled();
        if !found.is_complete || is_stopped || (!is_functional && relation.is_none()) {
            return None;
        }
        answers.push(found);
    }
    if answers.iter().all(|found| found.count == 0) {
        return Some(Vec::new());
    }
    let name = crate::syntax::quote_atom(predicate.name);
    let attribute = |name: String, kind, (values, codes): (Vec<Value>, Vec<u32>)| Attribute {
        name,
        predicate,
        kind,
        has_gaps: codes.contains(&(values.len() as u32)),
        values,
        codes,
        is_computed: relation.is_none(),
    };

    if width == 0 || !is_functional {
        let tuples = answers.iter().flat_map(|found| found.iter(width)).unique().take(MAX_FLAGS + 1).collect_vec();
        let total: usize = answers.iter().map(|found| found.count as usize).sum();
        let flag = |tuple: &&[Value]| {
            let codes = answers.iter().map(|found| u32::from(!found.iter(width).contains(tuple))).collect();
            let name = if width == 0 { name.to_string() } else { format!("{name}({})", tuple.iter().join(", ")) };
            attribute(name, Kind::Flag(tuple.to_vec()), (vec![Value::NIL], codes))
        };
        let are_shared = width == 0 || (tuples.len() <= MAX_FLAGS && 2 * tuples.len() <= total);
        return are_shared.then(|| tuples.iter().map(flag).collect());
    }
    let column = |position: usize| {
        let cells = answers.iter().map(|found| found.cells.get(position - 1).copied()).collect_vec();
        let name = if width == 1 { name.to_string() } else { format!("{name}[{}]", position + 1) };
        let column = Column::new(cells.iter().copied());
        let marks = column.values.iter().filter(|value| value.as_number().is_none()).count();
        if marks <= MAX_MISSING_MARKS && 2 * marks < column.values.len() {
            let Column { values, codes } = column.ordered(TypeKind::Quantity);
            let is_number = |value: &Value| value.as_number().is_some();
            let needs_guard = relation.is_none_or(|facts| !facts.columns()[position].iter().all(is_number));
            return Some(attribute(name, Kind::Numeric { position, needs_guard }, (values, codes)));
        }
        let Column { values, codes } = column;
        let present = cells.iter().flatten().count();
        let holds_names = (values.len() == present && present > 4) || values.len() > (present / 2).max(20);
        (!holds_names).then(|| attribute(name, Kind::Symbolic { position }, (values, codes)))
    };
    let wanted = (1..=width).take_while(|_| !engine.cancel().is_cancelled());
    Some(wanted.filter_map(column).collect_vec()).filter(|attributes| !attributes.is_empty())
}
