//! The examples as rows: an id and a class for each.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::learn::Problem;
use crate::logic::{Term, Value};
use crate::task::{Mode, Role};

/// The first rows are the problem's positives, in their order.
pub struct Labels {
    pub ids: Vec<Value>,
    pub class_of: Vec<u32>,
    pub classes: Vec<Class>,
    /// Which argument of the target is the id.
    pub id_position: usize,
}

pub struct Class {
    pub name: String,
    /// The head that concludes it, with variable 0 for the id. The negatives have none.
    pub head: Option<Term>,
}

impl Labels {
    /// The error says why the target is of another shape.
    pub fn of(problem: &Problem) -> Result<Self, String> {
        let target = problem.target;
        let id_position = id_position(problem)
            .ok_or_else(|| format!("`{target}` is neither of the form `name(Id)` nor `name(Id, Label)`"))?;
        let head = |example: &Value| {
            let arg =
                |(position, &value): (usize, &Value)| if position == id_position { Term::Var(0) } else { value.into() };
            Term::compound(target.name, example.args().iter().enumerate().map(arg))
        };
        let label = |example: &Value| example.args().get(1 - id_position).copied();
        let mut labels = Self { ids: Vec::new(), class_of: Vec::new(), classes: Vec::new(), id_position };
        let mut numbers = FxHashMap::default();
        for example in &problem.positives {
            let class = *numbers.entry(label(example)).or_insert_with(|| {
                let name = label(example).map_or("pos".into(), |label| label.to_string());
                labels.classes.push(Class { name, head: Some(head(example)) });
                labels.classes.len() as u32 - 1
            });
            labels.ids.push(example.args()[id_position]);
            labels.class_of.push(class);
        }
        // With several labels a negative says only what a row is not, which its positive says too.
        if labels.classes.len() == 1 {
            labels.classes.push(Class { name: "neg".into(), head: None });
            let negatives = problem.negatives.iter().filter(|example| numbers.contains_key(&label(example)));
            labels.ids.extend(negatives.map(|example| example.args()[id_position]));
            labels.class_of.resize(labels.ids.len(), 1);
        }
        Ok(labels)
    }

    /// Whether the rows are just positive or negative.
    pub fn is_binary(&self) -> bool {
        self.classes.iter().any(|class| class.head.is_none())
    }
}

/// Which argument names the row, if the target is `name(Id)`, or gives each id one of a few labels.
pub fn id_position(problem: &Problem) -> Option<usize> {
    // Only a table's reader declares an output in a mode that no file states.
    let is_column = |head: &Mode| {
        head.location.is_none() && head.slots.iter().map(|slot| slot.role).eq([Role::Input, Role::Output])
    };
    if problem.bias.heads.first().is_some_and(is_column) {
        return Some(0);
    }
    let types = problem.bias.heads.iter().take(1).flat_map(|mode| &mode.slots).map(|slot| slot.type_name);
    id_position_in(&problem.positives, || {
        types.clone().collect_tuple().is_some_and(|(first, second)| first.is_some() && first == second)
    })
}

/// Two arguments of one type make a relation, not a labelling.
pub fn id_position_in(positives: &[Value], has_one_type: impl Fn() -> bool) -> Option<usize> {
    let column = |position: usize| positives.iter().map(|example| example.args()[position]).collect();
    let classifies = |&position: &usize| {
        let (ids, labels): (FxHashSet<Value>, FxHashSet<Value>) = (column(position), column(1 - position));
        let rows = positives.iter().unique().count();
        // Numbers serve as both ids and labels by chance.
        let are_apart = || {
            labels.iter().all(|label| label.as_number().is_some())
                || (labels.is_disjoint(&ids) && !labels.iter().any(|label| label.is_compound()) && !has_one_type())
        };
        10 * ids.len() >= 9 * rows && labels.len() <= (rows / 2).max(rows.min(4)) && are_apart()
    };
    match positives.first()?.args().len() {
        1 => Some(0),
        2 => (0..2).find(classifies),
        _ => None,
    }
}
