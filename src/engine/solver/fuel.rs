//! The one budget that all of a proof's work draws on.

use super::error::{self, Step};
use super::{Fault, Limits};
use crate::engine::Cancel;

/// A call costs as much as walking this many cells.
pub(super) const PER_STEP: usize = 8;
/// How much is burnt between looks at the cancel flag and the heap's size.
const RATION: i64 = 8192;
const FIRST_RATION: i64 = 512;
const MAX_CELLS: usize = 16 << 20;

pub(super) struct Fuel<'p> {
    in_hand: i64,
    reserve: i64,
    cancel: &'p Cancel,
}

impl<'p> Fuel<'p> {
    pub fn new(cancel: &'p Cancel) -> Self {
        Self { in_hand: 0, reserve: 0, cancel }
    }

    pub fn fill(&mut self, limits: Limits) {
        let total = i64::try_from(limits.steps).unwrap_or(i64::MAX).saturating_mul(PER_STEP as i64);
        self.in_hand = total.min(FIRST_RATION);
        self.reserve = total - self.in_hand;
    }

    /// Takes `amount` only if that much is in hand.
    #[inline]
    pub fn pay(&mut self, amount: usize) -> bool {
        let can_pay = self.in_hand >= amount as i64;
        self.owe(if can_pay { amount } else { 0 });
        can_pay
    }

    /// For work that cannot stop half-way. The next [`Self::burn`] settles the debt.
    #[inline]
    pub fn owe(&mut self, amount: usize) {
        self.in_hand -= amount as i64;
    }

    /// `heap_cells` is the size of the heap, which has a limit too.
    #[inline]
    pub fn burn(&mut self, amount: usize, heap_cells: usize) -> Step<()> {
        self.owe(amount);
        if self.in_hand < 0 { self.draw_ration(heap_cells) } else { Ok(()) }
    }

    #[cold]
    fn draw_ration(&mut self, heap_cells: usize) -> Step<()> {
        let left = self.reserve + self.in_hand;
        if left < 0 {
            return Err(error::give_up(Fault::OUT_OF_STEPS));
        }
        if heap_cells > MAX_CELLS {
            return Err(error::give_up("the proof reached the limit on memory"));
        }
        if self.cancel.is_cancelled() {
            return Err(error::give_up(Fault::CANCELLED));
        }
        self.in_hand = left.min(RATION);
        self.reserve = left - self.in_hand;
        Ok(())
    }
}
