//! Flattens a function's conditionals, so that each way through them can be one clause.

use itertools::Itertools;

use crate::learn::auto::programs::language::{Expr, Function, Op, Primitive, Val};

/// Simple tests, each with whether it must hold.
type Conjunction = Vec<(Expr, bool)>;

pub struct Path {
    pub tests: Conjunction,
    /// Free of conditionals. A test has none.
    pub result: Option<Expr>,
}

pub fn of(function: &Function) -> Vec<Path> {
    let mut paths = Vec::new();
    for case in &function.cases {
        let start =
            case.conditions.iter().fold(vec![Vec::new()], |ways, condition| both(ways, ways_to(condition, true)));
        if function.is_test {
            paths.extend(both(start, ways_to(&case.body, true)).into_iter().map(|tests| Path { tests, result: None }));
        } else {
            start.into_iter().for_each(|tests| branches(tests, &case.body, &mut paths));
        }
    }
    paths
}

fn branches(tests: Conjunction, expr: &Expr, paths: &mut Vec<Path>) {
    let Some(conditional) = first_conditional(expr) else {
        return paths.push(Path { tests, result: Some(expr.clone()) });
    };
    let args = conditional.args();
    for (holds, branch) in [(true, &args[1]), (false, &args[2])] {
        let chosen = expr.rewrite(&|part| (part == conditional).then(|| branch.clone()));
        both(vec![tests.clone()], ways_to(&args[0], holds))
            .into_iter()
            .for_each(|tests| branches(tests, &chosen, paths));
    }
}

/// One whose condition is a simple test.
fn first_conditional(expr: &Expr) -> Option<&Expr> {
    match expr {
        Expr::Apply(Op::If, args) => first_conditional(&args[0]).or(Some(expr)),
        _ => expr.args().iter().find_map(first_conditional),
    }
}

/// The ways in which `test` has the value `holds`. They may overlap, as the clauses of `member/2` do.
fn ways_to(test: &Expr, holds: bool) -> Vec<Conjunction> {
    let wanted = Expr::Const(Val::truth(holds));
    let either = |first: Vec<Conjunction>, second| [first, second].concat();
    match (test, test.args()) {
        (Expr::Const(_), _) => Vec::from_iter((*test == wanted).then(Vec::new)),
        (Expr::Apply(Op::Primitive(Primitive::Not), _), [inner]) => ways_to(inner, !holds),
        (Expr::Apply(Op::Primitive(join @ (Primitive::And | Primitive::Or)), _), [first, second]) => {
            let [first, second] = [first, second].map(|part| ways_to(part, holds));
            if (*join == Primitive::And) == holds { both(first, second) } else { either(first, second) }
        }
        (Expr::Apply(Op::If, _), [guard, then, otherwise]) => {
            // Where the other branch would succeed anyway, this one need not test the guard.
            let branch = |passes, own: &Expr, other: &Expr| match *other == wanted {
                true => ways_to(own, holds),
                false => both(ways_to(guard, passes), ways_to(own, holds)),
            };
            either(branch(true, then, otherwise), branch(false, otherwise, then))
        }
        _ => vec![vec![(test.clone(), holds)]],
    }
}

/// Recursive calls go last, after the tests that may spare them.
fn both(first: Vec<Conjunction>, second: Vec<Conjunction>) -> Vec<Conjunction> {
    let joined = |(first, second): (&Conjunction, &Conjunction)| {
        first.iter().chain(second).cloned().sorted_by_key(|(test, _)| test.is_recursive()).collect()
    };
    first.iter().cartesian_product(&second).map(joined).collect()
}
