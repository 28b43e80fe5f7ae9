//! Context-free grammars over the file's own non-terminals and the examples' words.
//!
//! The shortest sentence that does not parse yet gets each rule that derives it and admits no negative, under a
//! rising limit on the grammar's length.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Candidate;
use super::question::Question;
use crate::engine::Limits;
use crate::learn::space::naming::invented_name;
use crate::logic::{Clause, Predicate, Substitution, Symbol, Term, Value, Var};

/// A set of positions in a sentence.
type Positions = u64;
const MAX_WORDS: usize = Positions::BITS as usize - 1;
/// Of each class. The engine checks a grammar on all.
const MAX_SENTENCES: usize = 40;
const MAX_RULES: usize = 6;
const MAX_NON_TERMINALS: usize = 40;
const STEPS_PER_CALL: u64 = 5000;
/// The choice to have a helper, which a repeated symbol needs, and so does a test of one list.
const HELPER_BITS: f64 = 5.0;
const DEEPENING: f64 = 4.0;

/// What the file defines, or a word.
#[derive(Clone, Copy, PartialEq)]
enum Unit {
    NonTerminal(Symbol),
    Word(Value),
}

/// The numbers are positions among the units.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Item {
    One(usize),
    Repeated(usize),
    Itself,
}

struct Sentence {
    length: usize,
    /// By unit and start: where the unit can end, having taken at least one word.
    ends: Vec<Vec<Positions>>,
}

/// Whether the target is a non-terminal, as in `s([the, dog, sleeps], [])`.
pub fn is_non_terminal(question: &Question) -> bool {
    let is_phrase = |example: &Value| matches!(example.args(), [words, Value::NIL] if words_of(*words).is_some());
    question.positives.iter().chain(&question.negatives).all(is_phrase)
}

/// The shortest grammar with fewer than `bound` bits, for a non-terminal or for a test of one list.
pub fn learn(question: &Question, bound: f64, budget: u64) -> Option<Candidate> {
    if question.target.arity() != 1 && !is_non_terminal(question) {
        return None;
    }
    let lists = |class: &[Value]| -> Option<Vec<_>> {
        class.iter().take(MAX_SENTENCES).map(|it| words_of(it.args()[0])).collect()
    };
    let (positives, negatives) = (lists(&question.positives)?, lists(&question.negatives)?);
    let words = positives.iter().flatten().copied().unique().collect_vec();
    let known = question.problem.engine.program().predicates().iter();
    let names = known.filter(|known| known.arity() == 2 && **known != question.target).take(MAX_NON_TERMINALS);
    let is_used =
        |&unit: &Unit| positives.iter().any(|words| ends_of(question, unit, words).iter().any(|&ends| ends != 0));
    let mut units = names.map(|known| Unit::NonTerminal(known.name)).filter(is_used).collect_vec();
    if units.is_empty() && negatives.is_empty() {
        return None;
    }
    // The other choices are the target itself, a word, and the end of the rule.
    let (symbol_bits, word_bits) = ((units.len() as f64 + 3.0).log2(), (words.len().max(1) as f64).log2());
    units.extend(words.into_iter().map(Unit::Word));
    let bits = |unit: &Unit| symbol_bits + if matches!(unit, Unit::Word(_)) { word_bits } else { 0.0 };
    let of_unit = |(at, unit)| [(Item::One(at), bits(unit)), (Item::Repeated(at), bits(unit) + HELPER_BITS)];
    let sentence = |words: &Vec<Value>| Sentence {
        length: words.len(),
        ends: units.iter().map(|&unit| ends_of(question, unit, words)).collect(),
    };
    let listing: f64 = positives.iter().map(|words| words.len() as f64 * (symbol_bits + word_bits) + symbol_bits).sum();

    let [positives, negatives] = [&positives, &negatives].map(|class| class.iter().map(sentence).collect_vec());
    let items = units.iter().enumerate().flat_map(of_unit).chain([(Item::Itself, symbol_bits)]).collect_vec();
    let mut search = Search {
        question,
        units: &units,
        items: &items,
        positives: &positives,
        negatives: &negatives,
        symbol_bits,
        rules: Vec::new(),
        limit: 0.0,
        work_left: budget,
        best: None,
    };
    // A grammar must say much less than its sentences do, or it is only a list of them.
    let bound = bound.min(listing * 2.0 / 3.0);
    while search.best.is_none() && search.limit < bound && search.work_left > 0 && !question.problem.is_cancelled() {
        search.limit = bound.min(search.limit + DEEPENING);
        search.add_rule(if question.target.arity() == 1 { HELPER_BITS } else { 0.0 });
    }
    search.best
}

struct Search<'a> {
    question: &'a Question<'a>,
    units: &'a [Unit],
    items: &'a [(Item, f64)],
    positives: &'a [Sentence],
    negatives: &'a [Sentence],
    symbol_bits: f64,
    rules: Vec<Vec<Item>>,
    limit: f64,
    work_left: u64,
    best: Option<Candidate>,
}

impl Search<'_> {
    fn add_rule(&mut self, spent: f64) {
        match self.positives.iter().find(|sentence| !self.parses(sentence)) {
            None => self.offer(spent),
            Some(sentence) if self.rules.len() < MAX_RULES => {
                self.extend(sentence, &mut Vec::new(), 1, spent + self.symbol_bits)
            }
            Some(_) => {}
        }
    }

    /// `reached` is where in `sentence` the rule so far may end, if the target could stand for any words.
    fn extend(&mut self, sentence: &Sentence, rule: &mut Vec<Item>, reached: Positions, spent: f64) {
        self.work_left = self.work_left.saturating_sub(2);
        if spent >= self.limit || self.work_left == 0 || reached == 0 {
            return;
        }
        if reached >> sentence.length & 1 == 1 {
            self.rules.push(rule.clone());
            if self.parses(sentence) && !self.negatives.iter().any(|negative| self.parses(negative)) {
                self.add_rule(spent);
            }
            self.rules.pop();
        }
        for &(item, bits) in self.items {
            // Left recursion would not end in Prolog.
            if item != Item::Itself || reached & 1 == 0 {
                let anywhere = &mut |start| Positions::MAX << start & Positions::MAX >> (MAX_WORDS - sentence.length);
                let next = sentence.after(item, reached, anywhere);
                rule.push(item);
                self.extend(sentence, rule, next, spent + bits);
                rule.pop();
            }
        }
    }

    fn parses(&mut self, sentence: &Sentence) -> bool {
        let mut ends = [0; MAX_WORDS + 1];
        let is_recursive = self.rules.iter().flatten().any(|&item| item == Item::Itself);
        for start in (0..=if is_recursive { sentence.length } else { 0 }).rev() {
            self.work_left = self.work_left.saturating_sub(self.rules.len() as u64 + 1);
            let after = |rule: &Vec<Item>| {
                rule.iter().fold(1 << start, |at, &item| sentence.after(item, at, &mut |from| ends[from]))
            };
            ends[start] = self.rules.iter().map(after).fold(0, |all, more| all | more);
        }
        ends[0] >> sentence.length & 1 == 1
    }

    fn offer(&mut self, bits: f64) {
        let clauses = self.question.without_written_cases(self.clauses());
        self.work_left = self.work_left.saturating_sub(20_000);
        if self.question.allows(&clauses) && self.question.first_miss(&clauses).is_none() {
            let derivation = "found a grammar by parsing the shortest sentences first".into();
            (self.limit, self.best) =
                (bits, Some(Candidate { clauses, bits, outputs: Vec::new(), notes: Vec::new(), derivation }));
        }
    }

    /// As SWI-Prolog would translate the rules, but with the words in the arguments.
    fn clauses(&self) -> Vec<Clause> {
        let target = self.question.target;
        let mut taken = Vec::new();
        let mut invent = || {
            let name = invented_name(self.question.problem.engine.program(), target, &taken);
            taken.push(Clause::fact(name.into()));
            name
        };
        let own = if target.arity() == 1 { invent() } else { target.name };
        let repeated = self.rules.iter().flatten().filter(|item| matches!(item, Item::Repeated(_))).unique();
        let helpers = repeated.map(|&item| (item, invent())).collect_vec();
        let names: FxHashMap<Item, Symbol> = helpers.iter().copied().chain([(Item::Itself, own)]).collect();
        let unit =
            |item: &Item| if let Item::One(at) = item { self.units[*at] } else { Unit::NonTerminal(names[item]) };

        let whole_list = Term::compound(own, [Term::Var(0), Value::NIL.into()]);
        let mut clauses =
            Vec::from_iter((own != target.name).then(|| Clause::new(target.most_general_goal(), vec![whole_list])));
        let rules = self.rules.iter().map(|rule| translate(own, &rule.iter().map(unit).collect_vec()));
        clauses.extend(rules.sorted_by_key(Clause::is_recursive));
        for (item, name) in helpers {
            let Item::Repeated(at) = item else { continue };
            clauses.extend([translate(name, &[]), translate(name, &[self.units[at], Unit::NonTerminal(name)])]);
        }
        clauses
    }
}

impl Sentence {
    /// Where `item` can end if it starts at one of `starts`. `itself` gives the same for the target and one start.
    fn after(&self, item: Item, starts: Positions, itself: &mut dyn FnMut(usize) -> Positions) -> Positions {
        let (mut pending, mut reached) = (starts, if matches!(item, Item::Repeated(_)) { starts } else { 0 });
        while pending != 0 {
            let start = pending.trailing_zeros() as usize;
            pending &= pending - 1;
            reached |= match item {
                Item::Itself => itself(start),
                Item::One(unit) => self.ends[unit][start],
                Item::Repeated(unit) => {
                    pending |= self.ends[unit][start];
                    self.ends[unit][start]
                }
            };
        }
        reached
    }
}

fn words_of(list: Value) -> Option<Vec<Value>> {
    let words = Term::from(list).list_items().filter(|words| words.len() <= MAX_WORDS)?;
    words.iter().map(Term::as_value).collect()
}

/// By start.
fn ends_of(question: &Question, unit: Unit, words: &[Value]) -> Vec<Positions> {
    let mut solver = question.problem.engine.solver(Limits { steps: STEPS_PER_CALL });
    let rests = (0..=words.len()).map(|start| Value::list(&words[start..], Value::NIL)).collect_vec();
    let ends = |start: usize| match unit {
        Unit::Word(word) => Positions::from(words.get(start) == Some(&word)) << start << 1,
        Unit::NonTerminal(name) => {
            let mut ends = 0;
            solver.solve(&Predicate::new(name, 2).most_general_goal(), &[rests[start]], |rest| {
                let end = (start + 1..rests.len()).find(|&end| rest[0] == rests[end].into());
                ends |= end.map_or(0, |end| 1 << end);
                true
            });
            ends
        }
    };
    (0..rests.len()).map(ends).collect()
}

fn translate(name: Symbol, rule: &[Unit]) -> Clause {
    let (mut words, mut body) = (Substitution::default(), Vec::new());
    for (start, unit) in (0..).zip(rule) {
        match *unit {
            Unit::Word(word) => words.bind(start, Term::list([word.into()].into_iter(), Term::Var(start + 1))),
            Unit::NonTerminal(called) => body.push(Term::compound(called, [start, start + 1].map(Term::Var))),
        }
    }
    let head = Term::compound(name, [0, rule.len() as Var].map(Term::Var));
    Clause::new(words.resolve(&head), body.iter().map(|goal| words.resolve(goal)).collect()).renumbered()
}
