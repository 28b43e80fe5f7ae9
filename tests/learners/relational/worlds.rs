//! Seeded tasks with known rules.

use itertools::Itertools;

pub const FAMILY: &str = include_str!("../../../examples/family.pl");

pub fn labelled(is_positive: bool, atom: String) -> String {
    format!("{}({atom}).\n", if is_positive { "pos" } else { "neg" })
}

/// A scene is positive if a red piece touches a blue one, or it has a large green piece.
pub fn scenes(seed: u64, count: usize, noise: f64) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut text = String::new();
    for scene in 0..count {
        let pieces: Vec<(&str, bool)> =
            (0..3).map(|_| (["red", "blue", "green", "grey"][random.usize(..4)], random.u32(..3) == 0)).collect();
        for (piece, (colour, is_large)) in pieces.iter().enumerate() {
            let size = if *is_large { "large" } else { "small" };
            text +=
                &format!("piece(s{scene}, p{scene}_{piece}). {colour}(p{scene}_{piece}). {size}(p{scene}_{piece}).\n");
        }
        let touching: Vec<(usize, usize)> =
            [(0, 1), (1, 2), (2, 0)].into_iter().filter(|_| random.u32(..4) > 0).collect();
        text.extend(touching.iter().map(|(a, b)| format!("touches(p{scene}_{a}, p{scene}_{b}).\n")));
        let holds = pieces.contains(&("green", true))
            || touching.iter().any(|&(a, b)| (pieces[a].0, pieces[b].0) == ("red", "blue"));
        text += &labelled(holds != (random.f64() < noise), format!("good(s{scene})"));
    }
    text
}

/// A row is positive if it is warm and not wet, or if its sky is clear.
pub fn weather(seed: u64, count: usize) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let row = |day: usize| {
        let (degrees, sky, is_wet) =
            (random.i32(0..20) * 2, ["clear", "grey", "dark", "misty"][random.usize(..4)], random.bool());
        let wet = if is_wet { format!("wet(d{day}).") } else { String::new() };
        format!("degrees(d{day}, {degrees}). sky(d{day}, {sky}). {wet}\n")
            + &labelled(sky == "clear" || (degrees >= 22 && !is_wet), format!("walk(d{day})"))
    };
    (0..count).map(row).collect()
}

/// Every ancestor in a random forest, as plain facts.
pub fn ancestors(seed: u64, people: usize) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut above: Vec<Vec<usize>> = vec![Vec::new()];
    let mut text = String::from("% hornsmith: target ancestor/2\n");
    for child in 1..people {
        let parent = random.usize(child.saturating_sub(3)..child);
        above.push([&above[parent][..], &[parent]].concat());
        text += &format!("parent(p{parent}, p{child}).\n");
        text.extend(above[child].iter().map(|ancestor| format!("ancestor(p{ancestor}, p{child}).\n")));
    }
    text
}

pub const LIST_RULES: &str = "null([]). components([H|T], H, T). cons(H, T, [H|T]). conc(A, B, C) :- append(A, B, C).
    split(_, [], [], []).
    split(P, [X|Xs], [X|Low], High) :- X < P, split(P, Xs, Low, High).
    split(P, [X|Xs], Low, [X|High]) :- X > P, split(P, Xs, Low, High).";

/// All lists without repeats over `0..items`.
pub fn lists(items: usize) -> Vec<Vec<usize>> {
    (0..=items).flat_map(|length| (0..items).permutations(length)).collect()
}

/// [`LIST_RULES`] as tables over `lists`, with their modes.
pub fn list_tables(lists: &[Vec<usize>], for_sorting: bool) -> String {
    let mut text = String::from(
        ":- modeb(*, null(+list)). :- modeb(*, components(+list, -item, -list)). :- modeb(*, cons(+item, +list, -list)).\nnull([]).\n",
    );
    if for_sorting {
        text += ":- modeb(*, conc(+list, +list, -list)). :- modeb(*, split(+item, +list, -list, -list)).\n";
    }
    for list in lists {
        if let [head, tail @ ..] = &list[..] {
            let (low, high): (Vec<usize>, Vec<usize>) = tail.iter().partition(|item| *item < head);
            text += &format!(
                "components({list:?}, {head}, {tail:?}). cons({head}, {tail:?}, {list:?}). split({head}, {tail:?}, {low:?}, {high:?}).\n"
            );
        }
        text.extend((0..=list.len()).map(|cut| format!("conc({:?}, {:?}, {list:?}).\n", &list[..cut], &list[cut..])));
    }
    text
}
