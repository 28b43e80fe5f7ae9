//! Choosing a varied beam.

use rustc_hash::FxHashMap;

/// Orders `items` by rank, but holds back those whose `kind` is already represented: the item that is
/// the j-th of the i-th kind comes at i · j^`aversion`.
pub fn varied<T, K: std::hash::Hash + Eq>(
    mut items: Vec<T>,
    aversion: f64,
    rank: impl Fn(&T) -> f64,
    kind: impl Fn(&T) -> K,
) -> Vec<T> {
    items.sort_by(|a, b| rank(b).total_cmp(&rank(a)));
    let mut kinds: FxHashMap<K, (f64, f64)> = FxHashMap::default();
    let mut place = |item: T| {
        let next = kinds.len() as f64 + 1.0;
        let (order, repeats) = kinds.entry(kind(&item)).or_insert((next, 0.0));
        *repeats += 1.0;
        (*order * repeats.powf(aversion), item)
    };
    let mut placed: Vec<(f64, T)> = items.into_iter().map(&mut place).collect();
    placed.sort_by(|a, b| a.0.total_cmp(&b.0));
    placed.into_iter().map(|(_, item)| item).collect()
}
