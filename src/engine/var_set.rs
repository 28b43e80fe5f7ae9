//! The variables that are bound at some point in a clause.

use smallvec::SmallVec;

use crate::logic::{Term, Var};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct VarSet(SmallVec<[u64; 1]>);

impl VarSet {
    #[inline]
    pub fn contains(&self, var: Var) -> bool {
        self.0.get(var as usize / 64).is_some_and(|word| word >> (var % 64) & 1 == 1)
    }

    pub fn contains_all_of(&self, term: &Term) -> bool {
        let mut all = true;
        term.for_each_var(&mut |var| all &= self.contains(var));
        all
    }

    /// Adds what is bound once `literal` has succeeded.
    pub fn bind(&mut self, literal: &Term) {
        literal.for_each_bound_var(&mut |var| self.extend([var]));
    }
}

impl Extend<Var> for VarSet {
    fn extend<T: IntoIterator<Item = Var>>(&mut self, vars: T) {
        for var in vars {
            if self.0.len() <= var as usize / 64 {
                self.0.resize(var as usize / 64 + 1, 0);
            }
            self.0[var as usize / 64] |= 1 << (var % 64);
        }
    }
}

impl FromIterator<Var> for VarSet {
    fn from_iter<T: IntoIterator<Item = Var>>(vars: T) -> Self {
        let mut set = Self::default();
        set.extend(vars);
        set
    }
}
