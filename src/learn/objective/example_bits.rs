//! What the examples cost in bits, once a theory is known.

use rustc_hash::FxHashMap;

use super::tuning::{BENEFIT_OF_THE_DOUBT, BITS_PER_SYMBOL, EXCEPTION_BITS, HANDFUL, SIZE_PRINCIPLE};
use crate::engine::gain::Counts;
use crate::logic::Value;

/// How a theory does on the examples.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fit {
    /// For a function, the inputs whose first answer is right and those whose first answer is wrong.
    pub covers: Counts,
    /// How many of the unlabelled atoms it proves.
    pub unlabelled: u64,
    /// For a function, the bits that spell out the outputs that it does not give.
    pub spelled: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Question {
    /// Positives and negatives. Each unlabelled atom that is counted stands for `per_unlabelled` of `unlabelled`.
    Test { unlabelled: f64, per_unlabelled: f64 },
    /// Positives only. Each negative that is counted stands for so many atoms of the closed world.
    Relation { per_negative: f64, is_closed: bool },
    /// Spelling out every output takes so many bits.
    Function { spelled: f64 },
}

#[derive(Clone, Copy, Debug)]
pub struct ExampleCode {
    pub question: Question,
    pub totals: Counts,
    /// How many negatives one positive counts as.
    pub recall_weight: f64,
    /// What it takes to write out the terms in the positives, where a program could stand for them.
    pub term_bits: f64,
}

/// What one more covered example is worth, in bits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prices {
    pub positive: f64,
    pub negative: f64,
    /// For each bit of the clause that covers it.
    pub theory: f64,
}

impl ExampleCode {
    /// Less than nothing, if the theory is so much likelier than any that calls an example wrong.
    pub fn bits(&self, fit: Fit) -> f64 {
        let own = self.label_bits(fit);
        let missed = self.totals.positive.saturating_sub(fit.covers.positive) as f64;
        if (fit.covers.negative > 0 && !matches!(self.question, Question::Relation { .. }))
            || missed * EXCEPTION_BITS >= self.benefit_of_the_doubt()
        {
            return own;
        }
        let without_theory = self.bits_without_theory();
        let explained = match self.question {
            // Other answers are no fault here, as long as the theory rules out half of all atoms.
            Question::Relation { is_closed: false, .. } => {
                f64::from(without_theory - own >= self.totals.positive as f64)
            }
            Question::Test { .. } => fit.covers.positive as f64 / self.totals.positive.max(1) as f64,
            _ if without_theory > 0.0 => (1.0 - own / without_theory).max(0.0),
            _ => f64::from(missed == 0.0),
        };
        own - (self.benefit_of_the_doubt() * explained - missed * EXCEPTION_BITS).max(0.0)
    }

    pub fn benefit_of_the_doubt(&self) -> f64 {
        (BENEFIT_OF_THE_DOUBT + self.term_bits) * HANDFUL as f64 / (HANDFUL + self.totals.positive) as f64
    }

    /// The size principle: the more other answers a theory has, the more it takes to say which were written down.
    /// Like its own bits, these are what a theory pays for being as it is.
    pub fn generality_bits(&self, fit: Fit) -> f64 {
        let Question::Test { unlabelled, per_unlabelled } = self.question else { return 0.0 };
        if fit.covers.positive == 0 || unlabelled == 0.0 {
            return 0.0;
        }
        // A sample that holds none of the answers does not show that there are none.
        let others = ((fit.unlabelled + 1) as f64 * per_unlabelled - 1.0).min(unlabelled);
        let [covered, all] = [fit.covers.positive, self.totals.positive].map(|count| count as f64);
        let own =
            subset_bits(covered + others, covered) + subset_bits(all - covered + unlabelled - others, all - covered);
        let is_consistent = fit.covers.negative == 0;
        if is_consistent { SIZE_PRINCIPLE * (own - subset_bits(all + unlabelled, all)).min(0.0) } else { 0.0 }
    }

    pub fn bits_without_theory(&self) -> f64 {
        let spelled = if let Question::Function { spelled } = self.question { spelled } else { 0.0 };
        self.label_bits(Fit { spelled, ..Fit::default() })
    }

    /// Whether the theory contradicts nothing that the user wrote.
    pub fn is_fitted_by(&self, fit: Fit) -> bool {
        fit.covers.positive >= self.totals.positive
            && (fit.covers.negative == 0 || matches!(self.question, Question::Relation { .. }))
    }

    /// The slopes of the code at `covers` or, for no theory yet, at one that is half way to being right.
    pub fn prices(&self, covers: Option<Counts>, theory: f64) -> Prices {
        let ([p, n], [all_p, all_n]) = (self.weighed(covers.unwrap_or_default()), self.weighed(self.totals));
        let base_rate = all_p / (all_p + all_n + 1.0);
        let (inside, outside) = match covers {
            Some(_) => ((p + 1.0) / (p + n + 2.0), (all_p - p + base_rate) / (all_p - p + all_n - n + 2.0)),
            None => ((1.0 + base_rate) / 2.0, base_rate / 2.0),
        };
        let [per_positive, per_negative] = self.weighed(Counts { positive: 1, negative: 1 });
        let (positive, negative) = ((inside / outside).log2(), ((1.0 - outside) / (1.0 - inside)).log2());
        Prices { positive: per_positive * positive.max(0.0), negative: per_negative * negative.max(0.0), theory }
    }

    /// What telling so many positives from all the negatives says, which a clause that covers no negative does.
    pub fn evidence(&self, positives: u64) -> f64 {
        subset_bits(positives as f64 + self.weighed(self.totals)[1], positives as f64)
    }

    /// Names the positives among the atoms that the theory proves, and then among the others.
    pub fn label_bits(&self, fit: Fit) -> f64 {
        if let Question::Function { .. } = self.question {
            return marking_bits(self.totals.positive as f64, fit.covers.positive as f64) + fit.spelled;
        }
        let ([p, n], [all_p, all_n]) = (self.weighed(fit.covers), self.weighed(self.totals));
        // A theory that proves fewer positives than chance would is not to be read backwards.
        let (p, n) = if p * all_n >= n * all_p { (p, n) } else { (0.0, 0.0) };
        let by_side = marking_bits(p + n, p) + marking_bits(all_p - p + all_n - n, all_p - p);
        if matches!(self.question, Question::Relation { .. }) {
            return by_side;
        }
        // That alone would favour a theory that is pure on one side and little better than a guess overall.
        let by_one_rate =
            (marking_bits(all_p + all_n, all_p) - saved_at_one_noise_rate([p, n], [all_p, all_n])).max(0.0);
        if p >= all_p && n == 0.0 { by_side } else { by_one_rate.max(by_side) }
    }

    fn weighed(&self, counts: Counts) -> [f64; 2] {
        let per_negative = if let Question::Relation { per_negative, .. } = self.question { per_negative } else { 1.0 };
        [counts.positive as f64 * self.recall_weight, counts.negative as f64 * per_negative]
    }
}

impl Prices {
    /// No negative may be covered; then the most positives, then the fewest bits.
    pub const EXACT: Self = Self { positive: 1.0, negative: 1e9, theory: 1e-4 };

    pub fn saving(self, covers: Counts, bits: f64) -> f64 {
        self.positive * covers.positive as f64 - self.negative * covers.negative as f64 - self.theory * bits
    }

    /// The same prices, for samples in which each example stands for several.
    pub fn on_samples(self, per_positive: f64, per_negative: f64) -> Self {
        Self { positive: self.positive * per_positive, negative: self.negative * per_negative, ..self }
    }
}

/// A code for a function's outputs, in which a common one is short.
pub struct OutputCode {
    counts: FxHashMap<Value, f64>,
    total: f64,
}

impl OutputCode {
    pub fn new(outputs: impl ExactSizeIterator<Item = Value>) -> Self {
        let mut code = Self { counts: FxHashMap::default(), total: outputs.len() as f64 };
        outputs.for_each(|output| *code.counts.entry(output).or_default() += 1.0);
        code
    }

    /// The bits for `output`, when it is known not to be `wrong`. One that occurs once is written out as well.
    pub fn bits(&self, output: Value, wrong: Option<Value>) -> f64 {
        let count = |value: Value| self.counts.get(&value).copied().unwrap_or(0.0);
        let written = if count(output) <= 1.0 { BITS_PER_SYMBOL * f64::from(output.size()) } else { 0.0 };
        ((self.total - wrong.map_or(0.0, count)).max(1.0) / count(output).max(1.0)).log2() + written
    }
}

/// The bits that a theory saves if each label is what it says, or with some chance is drawn at the base rate.
fn saved_at_one_noise_rate([p, n]: [f64; 2], [all_p, all_n]: [f64; 2]) -> f64 {
    let (all, rejected, errors) = (all_p + all_n, all_n - n, all_p - p + n);
    let (positive, negative) = (all_p / all, all_n / all);
    // The likeliest chance is the smaller root of a quadratic.
    let linear = errors + p * negative + rejected * positive;
    let chance = (2.0 * errors
        / (linear + (linear * linear - 4.0 * all * positive * negative * errors).max(0.0).sqrt()))
    .clamp(1e-12, 1.0);
    let gain = |count: f64, likelihood: f64, base_rate: f64| {
        if count > 0.0 { count * (likelihood / base_rate).log2() } else { 0.0 }
    };
    gain(p, 1.0 - chance * negative, positive)
        + gain(rejected, 1.0 - chance * positive, negative)
        + gain(errors, chance, 1.0)
}

/// What it takes to write out the largest term in each of the first few examples.
pub fn term_bits(examples: &[Value]) -> f64 {
    let largest = |example: &Value| example.args().iter().map(|arg| arg.size() - 1).max().unwrap_or(0);
    BITS_PER_SYMBOL * examples.iter().take(HANDFUL as usize).map(largest).map(f64::from).sum::<f64>()
}

/// The bits that say which `chosen` of `total` things are meant.
pub fn subset_bits(total: f64, chosen: f64) -> f64 {
    let chosen = chosen.min(total - chosen);
    if chosen <= 0.0 {
        return 0.0;
    }
    // Past this, the difference of the two large terms is lost in rounding.
    let falling =
        if total > 1e12 { chosen * total.ln() } else { libm::lgamma(total + 1.0) - libm::lgamma(total - chosen + 1.0) };
    (falling - libm::lgamma(chosen + 1.0)) / std::f64::consts::LN_2
}

/// The same, with the bits that say how many they are.
fn marking_bits(total: f64, chosen: f64) -> f64 {
    subset_bits(total, chosen) + (chosen.min(total - chosen).max(0.0) + 1.0).log2()
}
