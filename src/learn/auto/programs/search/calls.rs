//! The calls that the examples lead to under one recursion scheme.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::schemes::Scheme;
use super::{MAX_ROWS, Table};
use crate::learn::auto::programs::language::{Context, Expr, Val};

/// Every call that can arise from the examples, inner ones first.
pub struct Calls {
    pub calls: Vec<Call>,
    ids: FxHashMap<Vec<Val>, usize>,
}

pub struct Call {
    pub inputs: Vec<Val>,
    /// Its shape, and its row among the calls of that shape.
    pub place: Option<(usize, usize)>,
    pub inner: SmallVec<[usize; 3]>,
    pub output: Option<Val>,
}

impl Calls {
    /// Examples that give rise to too many calls are left out. `None` if too few remain. `known` may give the
    /// outputs of other calls.
    pub fn new(
        cx: &mut Context,
        table: &Table,
        scheme: &Scheme,
        mut known: impl FnMut(&mut Context, &[Val]) -> Option<Val>,
    ) -> Option<Self> {
        let mut this = Self { calls: Vec::new(), ids: FxHashMap::default() };
        let mut kept = 0;
        for (inputs, &output) in table.inputs.iter().zip(&table.outputs) {
            let before = this.calls.len();
            match this.add(cx, scheme, inputs.clone(), 0) {
                Some(id) => (this.calls[id].output, kept) = (Some(output), kept + 1),
                None => {
                    this.calls.truncate(before);
                    this.ids.retain(|_, id| *id < before);
                }
            }
        }
        let mut rows = vec![0; scheme.shapes.len()];
        for call in &mut this.calls {
            if let Some((shape, row)) = &mut call.place {
                (*row, rows[*shape]) = (rows[*shape], rows[*shape] + 1);
                call.output = call.output.or_else(|| known(cx, &call.inputs));
            }
        }
        (kept >= table.outputs.len().min(3)).then_some(this)
    }

    fn add(&mut self, cx: &mut Context, scheme: &Scheme, inputs: Vec<Val>, depth: usize) -> Option<usize> {
        if let Some(&id) = self.ids.get(&inputs) {
            return Some(id);
        }
        if self.calls.len() + depth >= MAX_ROWS {
            return None;
        }
        let mut holds = |condition: &Expr| cx.evaluate(condition, &inputs) == Some(Val::TRUE);
        let shape = scheme.shapes.iter().position(|shape| shape.conditions.iter().all(&mut holds));
        let mut inner = SmallVec::new();
        for changes in shape.iter().flat_map(|&shape| &scheme.shapes[shape].calls) {
            let mut smaller = inputs.clone();
            for (var, expr) in changes {
                smaller[*var] = cx.evaluate(expr, &inputs)?;
            }
            inner.push(self.add(cx, scheme, smaller, depth + 1)?);
        }
        self.ids.insert(inputs.clone(), self.calls.len());
        self.calls.push(Call { inputs, place: shape.map(|shape| (shape, 0)), inner, output: None });
        Some(self.calls.len() - 1)
    }
}
