//! Families whose facts follow known rules, with 1% of the derivable facts dropped and 0.5% wrong ones added.
//!
//! The library's tests use this file too, so it stands alone.

use std::collections::HashSet;

pub struct Census {
    pub text: String,
    dropped: HashSet<String>,
    wrong: HashSet<String>,
}

/// Each with whether a rule derives its facts, and the first letter of its second argument.
const PREDICATES: [(&str, bool, Option<char>); 11] = [
    ("city_in", false, Some('n')),
    ("male", false, None),
    ("female", false, None),
    ("parent", true, Some('p')),
    ("child", true, Some('p')),
    ("married", true, Some('p')),
    ("sibling", true, Some('p')),
    ("grandparent", true, Some('p')),
    ("lives_in", false, Some('c')),
    ("citizen", true, Some('n')),
    ("likes", false, Some('p')),
];

impl Census {
    /// With about so many facts.
    pub fn new(facts: usize, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let (people, cities) = (facts / 11 + 20, facts / 600 + 8);
        let countries = cities / 6 + 2;
        let tables = true_facts(people, cities, countries, &mut random);
        let write = |table: usize, (a, b): (usize, usize)| match PREDICATES[table] {
            (name, _, None) => format!("{name}(p{a})"),
            (name, _, Some(letter)) => format!("{name}({}{a}, {letter}{b})", if table == 0 { 'c' } else { 'p' }),
        };
        // No pattern could tell a wrong `likes`, and a wrong `city_in` is too rare to count.
        let mut added = vec![Vec::new(); tables.len()];
        while added.iter().map(Vec::len).sum::<usize>() < tables.iter().map(Vec::len).sum::<usize>() / 200 {
            let table = random.usize(1..tables.len() - 1);
            let range =
                PREDICATES[table].2.map_or(1, |letter| [people, cities, countries]["pcn".find(letter).unwrap_or(0)]);
            let fact = (random.usize(..people), random.usize(..range));
            if tables[table].binary_search(&fact).is_err() {
                added[table].push(fact);
            }
        }
        let mut census = Self { text: String::new(), dropped: HashSet::new(), wrong: HashSet::new() };
        for (table, (mut rows, added)) in tables.into_iter().zip(added).enumerate() {
            let dropped = rows.extract_if(.., |_| PREDICATES[table].1 && random.f64() < 0.01);
            census.dropped.extend(dropped.map(|fact| write(table, fact)));
            census.wrong.extend(added.iter().map(|&fact| write(table, fact)));
            rows.extend(added);
            rows.sort_unstable();
            census.text.extend(rows.into_iter().map(|fact| write(table, fact) + ".\n"));
        }
        census
    }

    /// The shares of the dropped facts and of the wrong ones that are named, and the share of the names that are false.
    pub fn score(&self, missing: &[String], suspect: &[String]) -> [f64; 3] {
        let hits =
            |names: &[String], faults: &HashSet<String>| names.iter().filter(|it| faults.contains(*it)).count() as f64;
        let (dropped, wrong) = (hits(missing, &self.dropped), hits(suspect, &self.wrong));
        let names = (missing.len() + suspect.len()) as f64;
        [dropped / self.dropped.len() as f64, wrong / self.wrong.len() as f64, 1.0 - (dropped + wrong) / names]
    }
}

/// Sorted, and in step with [`PREDICATES`].
fn true_facts(people: usize, cities: usize, countries: usize, random: &mut fastrand::Rng) -> [Vec<(usize, usize)>; 11] {
    let mut tables: [Vec<(usize, usize)>; 11] = Default::default();
    let [city_in, male, female, parent, child, married, sibling, grandparent, lives_in, citizen, likes] = &mut tables;
    let is_male: Vec<bool> = (0..people).map(|_| random.bool()).collect();
    let mut homes: Vec<usize> = (0..people).map(|_| random.usize(..cities)).collect();
    let (mut parents_of, mut generation) = (vec![Vec::new(); people], 0..people / 4);
    while !generation.is_empty() {
        let (men, mut women): (Vec<usize>, Vec<usize>) = generation.clone().partition(|&person| is_male[person]);
        random.shuffle(&mut women);
        let mut born = generation.end;
        for (husband, wife) in men.into_iter().zip(women) {
            married.extend([(husband, wife), (wife, husband)]);
            homes[wife] = homes[husband];
            let children = born..(born + random.usize(1..=4)).min(people);
            born = children.end;
            for one in children.clone() {
                parents_of[one] = vec![husband, wife];
                sibling.extend(children.clone().filter(|&other| other != one).map(|other| (one, other)));
            }
        }
        generation = generation.end..born;
    }
    city_in.extend((0..cities).map(|city| (city, city % countries)));
    for person in 0..people {
        if is_male[person] { &mut *male } else { &mut *female }.push((person, 0));
        lives_in.push((person, homes[person]));
        citizen.push((person, homes[person] % countries));
        likes.push((person, random.usize(..people)));
        likes.push((random.usize(..people), person));
        for &one in &parents_of[person] {
            parent.push((one, person));
            child.push((person, one));
            grandparent.extend(parents_of[one].iter().map(|&older| (older, person)));
        }
    }
    tables.iter_mut().for_each(|rows| rows.sort_unstable());
    tables
}
