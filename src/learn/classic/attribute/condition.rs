//! Tests on one attribute, and conjunctions of them.

/// Of a row's code. Only `IsNot` and `Missing` hold of a row that has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Test {
    Is(u32),
    IsNot(u32),
    Above(u32),
    AtMost(u32),
    /// Also how a flag is false.
    Missing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Condition {
    pub attribute: usize,
    pub test: Test,
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub conditions: Vec<Condition>,
    pub class: usize,
}

impl Test {
    #[inline]
    pub fn holds(self, code: u32, missing: u32) -> bool {
        match self {
            Self::Is(value) => code == value,
            Self::IsNot(value) => code != value,
            Self::Above(value) => code > value && code != missing,
            Self::AtMost(value) => code <= value,
            Self::Missing => code == missing,
        }
    }

    /// Whether it takes `\+` to say it.
    pub fn is_negative(self) -> bool {
        matches!(self, Self::IsNot(_) | Self::Missing)
    }
}

impl Condition {
    fn implies(self, other: Self) -> bool {
        self.attribute == other.attribute
            && match (self.test, other.test) {
                (Test::Above(tight), Test::Above(loose)) => tight >= loose,
                (Test::AtMost(tight), Test::AtMost(loose)) => tight <= loose,
                (Test::Is(value), Test::IsNot(other)) => value != other,
                (Test::Missing, Test::IsNot(_)) => true,
                (test, other) => test == other,
            }
    }
}

/// The conjunction with one more condition, and without those that it makes needless.
pub fn and(conditions: &[Condition], new: Condition) -> Vec<Condition> {
    conditions.iter().copied().filter(|&old| !new.implies(old)).chain([new]).collect()
}

/// Whether every row that meets `specific` meets `general`.
pub fn is_as_general(general: &[Condition], specific: &[Condition]) -> bool {
    general.iter().all(|&loose| specific.iter().any(|tight| tight.implies(loose)))
}
