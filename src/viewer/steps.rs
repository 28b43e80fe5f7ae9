//! What a learner's steps are called, and what they mean.

use crate::learn::search::trace::{Cutoff, Operation};

/// Its name, and a sentence about it.
pub(super) fn describe(operation: Operation) -> (&'static str, &'static str) {
    match operation {
        Operation::BackUp => {
            ("back up", "The search returns to an earlier point, and takes a literal that it passed over.")
        }
        Operation::DropLiterals => {
            ("drop needless literals", "The clause covers no more negatives without the literals that are struck out.")
        }
        Operation::PessimisticPruning => ("pruning", "Without these tests, the rule's estimated error is no higher."),
        Operation::LeastGeneralGeneralisation => {
            ("least general generalisation", "The clause keeps only what it has in common with one more positive.")
        }
        Operation::NegativeReduction => {
            ("reduction against the negatives", "Literals that are not needed to keep the negatives out are dropped.")
        }
        Operation::Absorption => {
            ("absorption", "The new clause, resolved with a known one, would give the old clause back.")
        }
        Operation::Identification => {
            ("identification", "The old clause follows from the new one and another that is known.")
        }
        Operation::IntraConstruction => (
            "intra-construction",
            "What the clauses share is written once, and a new predicate stands for where they differ.",
        ),
    }
}

pub(super) fn reason(cutoff: Cutoff) -> &'static str {
    match cutoff {
        Cutoff::Consistent => "covers no negative",
        Cutoff::TooLong => "as long as allowed",
        Cutoff::CannotImprove => "cannot beat the best clause",
    }
}
