//! Cutting the faces of a file into triangles.

use uvn_kernel::mesh::push_filled_face;
use uvn_kernel::prelude::*;
use uvn_kernel::triangulate::FaceCrossing;

pub(super) type Crossing = FaceCrossing<World, f64>;

/// Adds a face's triangles. Gives the vertices that it needs where its edges cross, which the
/// triangles number from `first_new`.
#[inline(always)]
pub(super) fn cut_face(
    triangles: &mut Vec<[u32; 3]>,
    face: &[u32],
    first_new: usize,
    position: impl Fn(usize) -> Point3,
) -> Vec<Crossing> {
    let mut crossings = Vec::new();
    push_filled_face(triangles, face, position, |crossing| {
        crossings.push(crossing);
        (first_new + crossings.len() - 1) as u32
    });
    crossings
}

/// The value a fraction of the way from one to the other.
pub fn between<const N: usize>([from, to]: [[f32; N]; 2], t: f64) -> [f32; N] {
    std::array::from_fn(|at| from[at] + (to[at] - from[at]) * t as f32)
}

/// Gives a crossing of `face` its value in a list with one for each vertex, unless that is empty.
pub(super) fn push_between<const N: usize>(
    values: &mut Vec<[f32; N]>,
    face: &[u32],
    crossing: &Crossing,
) {
    if !values.is_empty() {
        values.push(between(crossing.edge.map(|at| values[face[at] as usize]), crossing.t));
    }
}

/// The same for directions.
pub(super) fn push_direction(values: &mut Vec<Vector3>, face: &[u32], crossing: &Crossing) {
    if !values.is_empty() {
        let [from, to] = crossing.edge.map(|at| values[face[at] as usize]);
        values.push(from + (to - from) * crossing.t);
    }
}

/// The vertex of `face` whose values a crossing takes where they cannot be mixed.
pub(super) fn nearer_end(face: &[u32], crossing: &Crossing) -> usize {
    face[crossing.edge[usize::from(crossing.t > 0.5)]] as usize
}
