//! Turns a clause's control constructs into jumps.

use std::sync::Arc;

use super::builtins::{self, Builtin};
use super::head::Head;
use super::library::is_protected;
use crate::engine::{Part, Relation, Rule};
use crate::logic::{Clause, Predicate, Symbol, Term, Var, sym};

pub(in crate::engine) struct Code {
    pub(super) predicate: Predicate,
    pub(super) head: Head,
    /// The clause's variables, then a slot for each choice point that a cut must find again.
    pub(super) slots: u32,
    pub(super) instructions: Vec<Instruction>,
    /// For each instruction, the position of its literal in the body.
    pub(super) positions: Vec<usize>,
    /// `None` for the library's clauses, which call one another before any of the user's.
    pub(super) rule: Option<Rule>,
}

/// With a tag of its own, which is quicker to read than one packed into a field.
#[repr(u8)]
pub(super) enum Instruction {
    Call(Predicate, Box<[Term]>),
    /// A last call of the clause's own predicate, which can run as a loop.
    Repeat(Box<[Term]>),
    Builtin(Builtin, Box<[Term]>),
    /// Answers the clause's own arguments from ground facts.
    Facts(Arc<Relation>, Box<[Term]>),
    Unify(Term, Term),
    Is(Term, Term),
    Compare(Symbol, Term, Term),
    Cut,
    /// Keeps the height of the choice stack in a slot.
    Mark(Var),
    CutTo(Var),
    /// Disables just the choice point that was pushed after the mark.
    SoftCut(Var),
    /// Pushes a choice point that resumes at this instruction, after a mark if it has a slot for one.
    Try(usize, Option<Var>),
    /// Jumps unless a test that binds nothing succeeds. It spares a condition its choice point.
    Unless(Box<Instruction>, usize),
    Jump(usize),
    Fail,
    Proceed,
}

/// So few facts are quicker to try in turn than to look up.
pub(super) const FEW_ROWS: usize = 8;

impl Code {
    pub(in crate::engine) fn compile(predicate: Predicate, part: &Part, is_library: bool) -> Vec<Self> {
        match part {
            Part::Facts(relation) if relation.rows() <= FEW_ROWS => {
                let fact = |row| Clause::fact(Term::compound(predicate.name, relation.row(row).map(Term::Ground)));
                let part = |row| Part::Rule(Rule { clause: fact(row), id: None });
                (0..relation.rows()).map(|row| Self::new(predicate, &part(row), is_library)).collect()
            }
            _ => vec![Self::new(predicate, part, is_library)],
        }
    }

    fn new(predicate: Predicate, part: &Part, is_library: bool) -> Self {
        let head = match part {
            Part::Facts(_) => &predicate.most_general_goal(),
            Part::Rule(rule) => &rule.clause.head,
        };
        let mut code = Self {
            predicate,
            head: Head::new(head),
            slots: 0,
            instructions: Vec::new(),
            positions: Vec::new(),
            rule: None,
        };
        match part {
            Part::Facts(relation) => {
                code.slots = predicate.arity() as u32;
                code.emit(Instruction::Facts(relation.clone(), head.args().into()));
            }
            Part::Rule(rule) => {
                code.slots = rule.clause.var_count();
                code.rule = (!is_library).then(|| rule.clone());
                for (position, literal) in rule.clause.body.iter().enumerate() {
                    code.goal(literal, None);
                    code.positions.resize(code.instructions.len(), position);
                }
            }
        }

        code.emit(Instruction::Proceed);
        for position in (0..code.instructions.len()).rev() {
            if matches!(code.instructions[position], Instruction::Jump(target) if code.ends_at(target as u32)) {
                code.instructions[position] = Instruction::Proceed;
            }
            if let Instruction::Call(called, args) = &code.instructions[position]
                && *called == predicate
                && code.ends_at(position as u32 + 1)
            {
                code.instructions[position] = Instruction::Repeat(args.clone());
            }
        }
        code
    }

    #[inline]
    pub(super) fn ends_at(&self, instruction: u32) -> bool {
        matches!(self.instructions[instruction as usize], Instruction::Proceed)
    }

    /// Inside a condition, a cut reaches only as far as the mark in `cut_slot`.
    fn goal(&mut self, goal: &Term, cut_slot: Option<Var>) {
        let Some(predicate) = goal.predicate() else {
            self.emit(Instruction::Call(Predicate::new(sym::CALL, 1), Box::new([goal.clone()])));
            return;
        };
        let (succeed, fail) = (Term::from(sym::TRUE), Term::from(sym::FAIL));
        let instruction = match (predicate.name, &goal.args()[..]) {
            (sym::TRUE, []) => return,
            (sym::COMMA, [_, _]) => return goal.conjuncts().iter().for_each(|goal| self.goal(goal, cut_slot)),
            (sym::COLON, [_module, goal]) => return self.goal(goal, cut_slot),
            (sym::SEMICOLON | sym::BAR, [first, second]) => return self.branch(first, second, cut_slot),
            (sym::IF_THEN | sym::SOFT_IF, [_, _]) => return self.branch(goal, &fail, cut_slot),
            (sym::NEGATION, [goal]) => {
                return self.branch(&Term::compound(sym::IF_THEN, [goal.clone(), fail]), &succeed, cut_slot);
            }
            (sym::FAIL | sym::FALSE, []) => Instruction::Fail,
            (sym::CUT, []) => cut_slot.map_or(Instruction::Cut, Instruction::CutTo),
            (sym::UNIFY, [left, right]) => Instruction::Unify(left.clone(), right.clone()),
            (sym::IS, [left, right]) => Instruction::Is(left.clone(), right.clone()),
            (sym::LESS | sym::GREATER | sym::AT_MOST | sym::AT_LEAST | sym::EQUAL | sym::UNEQUAL, [left, right]) => {
                Instruction::Compare(predicate.name, left.clone(), right.clone())
            }
            (_, args) => match builtins::find(predicate).filter(|_| self.rule.is_none() || is_protected(predicate)) {
                Some(builtin) => Instruction::Builtin(builtin, args.into()),
                None => Instruction::Call(predicate, args.into()),
            },
        };
        self.emit(instruction);
    }

    /// `first ; second`, where `first` may be a condition with its consequence.
    fn branch(&mut self, first: &Term, second: &Term, cut_slot: Option<Var>) {
        let (hard, soft) = (first.args_of(sym::IF_THEN), first.args_of(sym::SOFT_IF));
        let is_soft = soft.is_some();
        let (choice, mut test, mut mark) = (self.instructions.len(), None, None);
        if let Some([condition, then]) = hard.as_ref().filter(|[condition, _]| is_test(condition)) {
            self.goal(condition, None);
            test = Some(std::mem::replace(&mut self.instructions[choice], Instruction::Fail));
            self.goal(then, cut_slot);
        } else if let Some([condition, then]) = hard.or(soft) {
            let (outside, inside) = (self.slots, self.slots + 1);
            self.slots += 2;
            self.emit(Instruction::Fail);
            mark = Some(outside);
            if has_cut(&condition) {
                self.emit(Instruction::Mark(inside));
            }
            self.goal(&condition, Some(inside));
            self.emit(if is_soft { Instruction::SoftCut(outside) } else { Instruction::CutTo(outside) });
            self.goal(&then, cut_slot);
        } else {
            self.emit(Instruction::Fail);
            self.goal(first, cut_slot);
        }
        let jump = self.emit(Instruction::Fail);
        self.instructions[choice] =
            test.map_or(Instruction::Try(jump + 1, mark), |test| Instruction::Unless(Box::new(test), jump + 1));
        self.goal(second, cut_slot);
        self.instructions[jump] = Instruction::Jump(self.instructions.len());
    }

    fn emit(&mut self, instruction: Instruction) -> usize {
        self.instructions.push(instruction);
        self.instructions.len() - 1
    }
}

/// Whether `goal` holds a cut that reaches beyond it.
pub fn has_cut(goal: &Term) -> bool {
    let controls = [sym::COMMA, sym::SEMICOLON, sym::BAR, sym::IF_THEN, sym::SOFT_IF, sym::COLON];
    let mut branches = controls.into_iter().filter_map(|name| goal.args_of::<2>(name));
    goal.as_atom() == Some(sym::CUT) || branches.any(|sides| sides.iter().any(has_cut))
}

/// Whether `goal` compiles to one comparison or built-in that binds nothing.
fn is_test(goal: &Term) -> bool {
    goal.predicate().is_some_and(|predicate| match (predicate.name.name(), predicate.arity()) {
        ("var" | "nonvar" | "atom" | "number" | "integer" | "atomic" | "compound", 1) => true,
        (name, 2) => matches!(name, "<" | ">" | "=<" | ">=" | "=:=" | "=\\=" | "==" | "\\==" | "\\=" | "@<" | "@>"),
        _ => false,
    })
}
