//! King and rook against king: positions that are illegal with White to move.

use itertools::iproduct;

use super::{Domain, Task};

pub static DOMAIN: Domain = Domain {
    modes: &[
        "illegal(+position)",
        "white_king(+position, -line, -line)",
        "white_rook(+position, -line, -line)",
        "black_king(+position, -line, -line)",
        "near(+line, +line)",
        "inside(+line, +line, +line)",
    ],
    rules: "",
    theory: "\
illegal(P) :- white_king(P, F1, R1), black_king(P, F2, R2), near(F1, F2), near(R1, R2).
illegal(P) :- white_king(P, F, R), white_rook(P, F, R).
illegal(P) :- white_rook(P, F, R1), black_king(P, F, R2), \\+ (white_king(P, F, R), inside(R, R1, R2)).
illegal(P) :- white_rook(P, F1, R), black_king(P, F2, R), \\+ (white_king(P, F, R), inside(F, F1, F2)).
",
    fill,
};

fn fill(task: &mut Task) {
    for (a, b) in iproduct!(0..8, 0..8).filter(|&(a, b)| is_near(a, b)) {
        task.fact("near", format_args!("{a}, {b}"));
    }
    for (line, a, b) in iproduct!(0..8, 0..8, 0..8).filter(|&(line, a, b)| is_inside(line, a, b)) {
        task.fact("inside", format_args!("{line}, {a}, {b}"));
    }
    task.add_individuals(position);
}

fn position(task: &mut Task, number: usize) {
    let [king, rook, enemy] = ["white_king", "white_rook", "black_king"].map(|piece| {
        let [file, rank] = [task.random.u8(..8), task.random.u8(..8)];
        task.fact(piece, format_args!("b{number}, {file}, {rank}"));
        [file, rank]
    });
    let checks = |shared: usize, along: usize| {
        let is_blocked = king[shared] == rook[shared] && is_inside(king[along], rook[along], enemy[along]);
        rook[shared] == enemy[shared] && !is_blocked
    };
    let kings_touch = is_near(king[0], enemy[0]) && is_near(king[1], enemy[1]);
    task.example(format_args!("b{number}"), kings_touch || king == rook || checks(0, 1) || checks(1, 0));
}

fn is_near(a: u8, b: u8) -> bool {
    a.abs_diff(b) <= 1
}

fn is_inside(line: u8, a: u8, b: u8) -> bool {
    a.min(b) < line && line < a.max(b)
}
