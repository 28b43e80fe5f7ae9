//! Tests from positives alone. Among the tests that hold of them all, a positive is likelier under one that holds of
//! little else, which shows on random variations of the positives.

use itertools::Itertools;

use super::{Bank, Found, Table};
use crate::learn::auto::programs::language::{Bits, Context, Group, Sort, Val};
use crate::logic::{Value, sym};

const VARIATIONS: usize = 60;
/// With no negative to refute it, only a very short test is believed, and only one that rejects a good share.
const MAX_BITS: Bits = 22;
const MAX_SHARE: f64 = 0.7;

pub fn most_specific_test(cx: &mut Context, positives: &Table) -> Option<Found> {
    let count = positives.inputs.len();
    let table =
        Table { inputs: [positives.inputs.clone(), variations(cx, &positives.inputs)].concat(), outputs: Vec::new() };
    let bank = Bank::new(cx, table.leaves(), MAX_BITS, None, &|operator| operator.group != Group::Logic);
    let tests = bank.iter().filter(|(_, entry)| entry.sort == Sort::Truth).filter_map(|(id, entry)| {
        let (labelled, others) = bank.values(id).split_at(count);
        let holds = labelled.iter().all_equal_value().ok()?.defined()?;
        let share = (others.iter().filter(|&&val| val == holds).count() + 1) as f64 / (others.len() + 1) as f64;
        let bits = entry.bits + Bits::from(holds == Val::FALSE);
        let expr = if holds == Val::TRUE { bank.expr(id) } else { bank.expr(id).negated() };
        let is_about_all = (0..table.width()).all(|var| expr.uses(var));
        let found = Found { expr, bits, method: "looking for what the positives have in common" };
        (share <= MAX_SHARE && is_about_all).then(|| (f64::from(bits) + count as f64 * share.log2(), found))
    });
    tests.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, found)| found)
}

/// Rows of the same shapes, give or take an item, whose atoms and numbers are drawn afresh.
pub fn variations(cx: &mut Context, rows: &[Vec<Val>]) -> Vec<Vec<Val>> {
    let mut leaves = Vec::new();
    rows.iter().flatten().for_each(|&val| cx.store.walk(val, &mut |part| leaves.push(part)));
    let of_sort = |sort| {
        leaves
            .iter()
            .copied()
            .filter(|&val| cx.store.sort(val) == sort && cx.store.parts(val).is_none())
            .unique()
            .collect_vec()
    };
    let (mut atoms, mut numbers) = (of_sort(Sort::Term), of_sort(Sort::Number));
    // The positives show only some of the values that there are.
    atoms.extend((0..atoms.len()).map(|new| cx.store.import(Value::atom(&format!("other_{new}")))).collect_vec());
    numbers.extend(
        numbers
            .iter()
            .filter_map(|val| val.as_small())
            .flat_map(|int| [int - 1, int + 1])
            .map(|int| cx.store.int(int))
            .collect_vec(),
    );
    let mut variation = Variation { atoms, numbers, random: fastrand::Rng::with_seed(0) };
    rows.iter().cycle().take(VARIATIONS).map(|row| row.iter().map(|&val| variation.of(cx, val)).collect()).collect()
}

struct Variation {
    atoms: Vec<Val>,
    numbers: Vec<Val>,
    random: fastrand::Rng,
}

impl Variation {
    fn of(&mut self, cx: &mut Context, val: Val) -> Val {
        let Some((name, args)) = cx.store.parts(val).map(|(name, args)| (name, args.to_vec())) else {
            let values = if cx.store.sort(val) == Sort::Number { &self.numbers } else { &self.atoms };
            return values[self.random.u32(..values.len() as u32) as usize];
        };
        let again = args.first().filter(|_| name == sym::NIL && self.random.bool());
        let args = args.iter().chain(again).map(|&arg| self.of(cx, arg)).collect_vec();
        cx.store.compound(name, &args)
    }
}
