//! The one budget that all of a proof's work draws on.

use super::error::{self, Step};
use super::{Fault, Limits, heap::Heap};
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

    /// For work that cannot stop half-way. The next [`Heap::burn`] settles the debt.
    #[inline]
    pub fn owe(&mut self, amount: usize) {
        self.in_hand -= amount as i64;
    }
}

impl Heap<'_> {
    /// Every walk over a term burns some, which is what ends a walk over a cyclic one.
    #[inline]
    pub fn burn(&mut self, amount: usize) -> Step<()> {
        self.fuel.owe(amount);
        if self.fuel.in_hand < 0 { self.draw_ration() } else { Ok(()) }
    }

    #[cold]
    fn draw_ration(&mut self) -> Step<()> {
        let fuel = &mut self.fuel;
        let left = fuel.reserve + fuel.in_hand;
        if left < 0 {
            return Err(error::give_up(Fault::OUT_OF_STEPS));
        }
        if self.cells.len() > MAX_CELLS {
            return Err(error::give_up("the proof reached the limit on memory"));
        }
        if fuel.cancel.is_cancelled() {
            return Err(error::give_up(Fault::CANCELLED));
        }
        fuel.in_hand = left.min(RATION);
        fuel.reserve = left - fuel.in_hand;
        Ok(())
    }
}
