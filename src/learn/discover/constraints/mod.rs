//! The patterns that rule facts out: keys, exclusions, dependencies and converses.

pub(super) mod converse;
pub(super) mod dependencies;
mod exclusions;
mod keys;

use super::overlap::Overlaps;
use super::{Facts, Options, Pattern};

/// All but the converses, which come with the `rules`.
pub(super) fn find(facts: &Facts, overlaps: &Overlaps, rules: &[Pattern], options: &Options) -> Vec<Pattern> {
    let mut found = keys::find(facts, overlaps);
    found.extend(exclusions::find(facts, overlaps, options));
    found.extend(dependencies::find(facts, overlaps));
    found.retain(|pattern| options.admits(pattern.counts.support, pattern.counts.cases));
    for pattern in found.iter_mut().filter(|it| rules.iter().any(|rule| dependencies::is_explained_by(it, rule))) {
        (pattern.is_listed, pattern.is_checked) = (options.all, false);
    }
    found
}
