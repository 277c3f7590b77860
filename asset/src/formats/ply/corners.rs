//! Values that a face gives its corners, turned into values of vertices.

/// In place of an index: there is none.
const NONE: u32 = u32::MAX;

/// The vertices that give each corner its own value.
pub(super) struct Split<V> {
    /// For each vertex, the one that it was. The copies come after all of those.
    pub(super) sources: Vec<u32>,
    /// For each, the value that its corners have, if it has any corner.
    pub(super) values: Vec<Option<V>>,
}

/// Copies each of so many vertices whose corners differ, and points those corners at the copies.
pub(super) fn split<V: Copy + PartialEq>(
    count: usize,
    corners: &mut [u32],
    value_at: impl Fn(usize) -> V,
) -> Split<V> {
    // A repeated vertex does no harm, but a long search at the tip of a cone would.
    const SEARCHED: usize = 16;
    let mut split = Split { sources: (0..count as u32).collect(), values: vec![None; count] };
    // From each vertex to its newest copy, and from each copy to the one before.
    let mut next = vec![NONE; count];
    for (corner, vertex) in corners.iter_mut().enumerate() {
        let value = value_at(corner);
        split.values[*vertex as usize].get_or_insert(value);
        let copies = std::iter::successors(Some(*vertex), |&it| {
            Some(next[it as usize]).filter(|&it| it != NONE)
        });
        let known = copies.take(SEARCHED).find(|&it| split.values[it as usize] == Some(value));
        *vertex = known.unwrap_or_else(|| {
            let copy = next.len() as u32;
            let older = std::mem::replace(&mut next[*vertex as usize], copy);
            next.push(older);
            split.sources.push(*vertex);
            split.values.push(Some(value));
            copy
        });
    }
    split
}
