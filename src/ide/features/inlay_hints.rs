//! Each body literal's Foil_Gain, shown after it.

use crate::ide::{Analysis, explain, wording};
use crate::syntax::Span;
use crate::syntax::lines::overlaps;
use crate::task::FileId;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InlayHint {
    pub offset: usize,
    pub label: String,
    pub tooltip: String,
}

pub fn inlay_hints(analysis: &Analysis, file: FileId, visible: Span) -> Vec<InlayHint> {
    let mut hints = Vec::new();
    for clause in analysis.theory_in(file).filter(|clause| !clause.target.examples.positives.is_empty()) {
        if !overlaps(clause.written.location.span, visible) {
            continue;
        }
        for (literal, gain) in analysis.literal_spans(clause.written).into_iter().zip(analysis.gains(clause)) {
            let value = wording::gain(gain.value());
            hints.push(InlayHint {
                offset: literal.end,
                label: format!("gain {}", explain::gain::value(gain)),
                tooltip: format!("Foil_Gain {value}; {}", explain::gain::effect(gain)),
            });
        }
    }
    hints.retain(|hint| visible.touches(hint.offset));
    hints.sort_by_key(|hint| hint.offset);
    hints
}
