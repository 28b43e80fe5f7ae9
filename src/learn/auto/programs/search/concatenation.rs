//! Works back from wanted lists: finds the cheapest sequence of expressions whose values, end to end, spell them.
//! It is a shortest path, on which a state is how far each row's list has been spelled.

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

use super::bank::Id;
use super::{Bank, Found, Rows, all_rows, members};
use crate::learn::auto::programs::language::{Bits, Context, Expr, Primitive, Sort, Val};

/// Whether another piece follows, and whether it is an item or a list.
const PIECE_BITS: Bits = 2;
/// How many of the cheapest pieces need not occur in every row. These serve when the rows are split into cases.
const MAX_PARTIAL_PIECES: usize = 1500;
/// How many states are kept among those that have spelled equally much.
const BEAM: usize = 3;

pub struct Pieces {
    lists: Vec<Vec<Val>>,
    /// Cheapest first.
    pieces: Vec<Piece>,
    /// For each piece and row.
    matches: Vec<Match>,
}

struct Piece {
    id: Id,
    is_item: bool,
    occurs: Rows,
}

#[derive(Clone, Copy)]
struct Match {
    /// The positions at which the piece occurs.
    starts: u128,
    len: u8,
}

#[derive(Clone, Copy)]
enum Part {
    Piece(usize),
    Constant(Val),
}

#[derive(Clone)]
struct State {
    positions: SmallVec<[u8; 32]>,
    bits: Bits,
    parts: SmallVec<[Part; 8]>,
}

impl Pieces {
    /// `None` if a list is too long for a [`Match`].
    pub fn new(cx: &mut Context, bank: &Bank, wanted: &[Val]) -> Option<Self> {
        let items = |&list: &Val| cx.store.items(list).filter(|items| items.len() < 128).map(<[Val]>::to_vec);
        let lists: Vec<Vec<Val>> = wanted.iter().map(items).collect::<Option<_>>()?;
        let mut this = Self { lists, pieces: Vec::new(), matches: Vec::new() };
        for (id, entry) in bank.iter().filter(|(_, entry)| !entry.is_constant && entry.sort != Sort::Truth) {
            if entry.sort == Sort::List {
                this.add(cx, bank, id, false);
            }
            if entry.sort != Sort::List || cx.has_nested_lists {
                this.add(cx, bank, id, true);
            }
        }
        Some(this)
    }

    fn add(&mut self, cx: &mut Context, bank: &Bank, id: Id, is_item: bool) {
        let (start, may_be_partial) = (self.matches.len(), self.pieces.len() < MAX_PARTIAL_PIECES);
        let (mut occurs, mut nonempty): (Rows, usize) = (0, 0);
        for (row, (val, list)) in bank.values(id).iter().zip(&self.lists).enumerate() {
            let piece = if is_item { Some(std::slice::from_ref(val)) } else { cx.store.items(*val) };
            let starts = piece.map_or(0, |piece| {
                let starts =
                    (0..(list.len() + 1).saturating_sub(piece.len())).filter(|&at| list[at..].starts_with(piece));
                starts.fold(0, |starts, at| starts | 1 << at)
            });
            let len = piece.map_or(0, <[Val]>::len) as u8;
            cx.work += 2;
            if starts == 0 && !may_be_partial {
                return self.matches.truncate(start);
            }
            occurs |= Rows::from(starts != 0) << row;
            nonempty += usize::from(starts != 0 && len > 0);
            self.matches.push(Match { starts, len });
        }
        if nonempty < 2 { self.matches.truncate(start) } else { self.pieces.push(Piece { id, is_item, occurs }) }
    }

    /// The cheapest concatenation for `rows`, if it has fewer than `bound` bits.
    pub fn join(&self, cx: &mut Context, bank: &Bank, rows: Rows, mut bound: Bits) -> Option<Found> {
        let count = if rows == all_rows(bank.rows) { self.pieces.len() } else { MAX_PARTIAL_PIECES };
        let usable = self.pieces.iter().take(count).positions(|piece| rows & !piece.occurs == 0).collect_vec();
        let rows = members(rows).collect_vec();
        let total: usize = rows.iter().map(|&row| self.lists[row].len()).sum();
        cx.work += (count.min(self.pieces.len()) / 8 + total) as u64;

        let mut beams: Vec<Vec<State>> = vec![Vec::new(); total + 1];
        beams[0].push(State { positions: smallvec![0; rows.len()], bits: 0, parts: SmallVec::new() });
        for spelled in 0..total {
            for state in std::mem::take(&mut beams[spelled]) {
                let places = || rows.iter().zip(&state.positions).map(|(&row, &at)| (row, at as usize));
                let next_items = places().map(|(row, at)| self.lists[row].get(at).copied());
                if let Ok(Some(item)) = next_items.into_iter().all_equal_value() {
                    let bits = state.bits + PIECE_BITS + 1 + cx.value_bits(item);
                    state.advance(Part::Constant(item), bits, |_| 1, &mut beams, &mut bound);
                }
                for &piece in &usable {
                    let bits = state.bits + PIECE_BITS + bank.entries[self.pieces[piece].id as usize].bits;
                    if bits >= bound {
                        break;
                    }
                    let matches = &self.matches[piece * bank.rows..];
                    if places().all(|(row, at)| matches[row].starts >> at & 1 == 1) {
                        cx.work += 2;
                        state.advance(Part::Piece(piece), bits, |at| matches[rows[at]].len, &mut beams, &mut bound);
                    }
                }
                cx.work += 4 + usable.len() as u64 / 4;
            }
        }
        let State { bits, parts, .. } = beams.pop()?.into_iter().next().filter(|state| !state.parts.is_empty())?;
        let expr = parts.iter().rev().fold(Expr::NIL, |rest, &part| self.prepend(bank, part, &rest));
        Some(Found { expr, bits, method: "cutting the outputs into pieces of the inputs" })
    }

    fn prepend(&self, bank: &Bank, part: Part, rest: &Expr) -> Expr {
        match part {
            Part::Constant(item) => Primitive::Cons.of([&Expr::Const(item), rest]),
            Part::Piece(piece) => match self.pieces[piece] {
                Piece { id, is_item: true, .. } => Primitive::Cons.of([&bank.expr(id), rest]),
                Piece { id, .. } if *rest == Expr::NIL => bank.expr(id),
                Piece { id, .. } => Primitive::Append.of([&bank.expr(id), rest]),
            },
        }
    }
}

impl State {
    /// Files the state after `part`, which has `len` items in each of the state's rows.
    fn advance(&self, part: Part, bits: Bits, len: impl Fn(usize) -> u8, beams: &mut [Vec<Self>], bound: &mut Bits) {
        let positions: SmallVec<[u8; 32]> =
            self.positions.iter().enumerate().map(|(at, from)| from + len(at)).collect();
        let spelled: usize = positions.iter().map(|&at| at as usize).sum();
        let is_finished = spelled + 1 == beams.len();
        let beam = &mut beams[spelled];
        let place = beam.partition_point(|other| other.bits <= bits);
        let is_known = beam[..place].iter().any(|other| other.positions == positions);
        if bits >= *bound || place >= BEAM || is_known || positions == self.positions {
            return;
        }
        beam.retain(|other| other.positions != positions);
        beam.insert(place, Self { positions, bits, parts: self.parts.iter().copied().chain([part]).collect() });
        beam.truncate(BEAM);
        if is_finished {
            *bound = bits;
        }
    }
}
