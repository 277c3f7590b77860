//! Triangles that cover regions of an arrangement, whose vertices need not be floats.
//!
//! One pass in the order of the sweep cuts them exactly. Lawson's flips ("Software for C¹ surface
//! interpolation", 1977) then make them Delaunay at their rounded positions, which removes the
//! slivers that rounding would turn over.

use alloc::vec::Vec;

use super::arrangement::{Arrangement, NONE, Position};
use super::front::{BOTTOM, End, Front, Fronts, TOP};
use super::geometry::Chord;
use crate::algebra::{Scalar, Sign};
use crate::exact::orient2d;

/// The memory for triangulating, which serves one arrangement after another.
pub(crate) struct Triangulator {
    fronts: Fronts,
    /// The front of the region above each edge.
    states: Vec<Front>,
    /// For each triangle, an edge whose region it lies in.
    regions: Vec<u32>,
    /// For each side, which is 3 × its triangle + 0, 1 or 2, the other side of a diagonal.
    twins: Vec<u32>,
    sides: Vec<(u64, u32)>,
    suspects: Vec<u32>,
}

impl Default for Triangulator {
    fn default() -> Self {
        Self {
            fronts: Fronts::with_capacity(0),
            states: Vec::new(),
            regions: Vec::new(),
            twins: Vec::new(),
            sides: Vec::new(),
            suspects: Vec::new(),
        }
    }
}

impl Triangulator {
    /// Counter-clockwise triangles of vertices over the regions that are wanted, each with an edge
    /// whose region it lies in. `exact_turn` decides where the rounded positions cannot.
    pub(crate) fn run<W>(
        &mut self,
        arrangement: &Arrangement<W>,
        is_wanted: impl Fn(u32) -> bool,
        exact_turn: impl Fn([u32; 3]) -> Sign,
    ) -> impl Iterator<Item = ([u32; 3], u32)> {
        let turn = |vertices: [u32; 3], [a, b, c]: [Position; 3]| {
            Chord::new(a, b).side(c).unwrap_or_else(|| exact_turn(vertices))
        };
        self.cut(arrangement, |edge| edge != NONE && is_wanted(edge), turn);
        if self.regions.len() > 1 {
            self.find_diagonals(arrangement);
            self.flip_diagonals(arrangement);
        }
        self.fronts.triangles.iter().copied().zip(self.regions.iter().copied())
    }

    fn cut<W>(
        &mut self,
        arrangement: &Arrangement<W>,
        is_wanted: impl Fn(u32) -> bool,
        turn: impl Fn([u32; 3], [Position; 3]) -> Sign + Copy,
    ) {
        let Self { fronts, states, regions, .. } = self;
        fronts.clear();
        regions.clear();
        states.resize(arrangement.edges.len(), Front::default());
        for (number, vertex) in (0..).zip(&arrangement.vertices) {
            let mut extend = |fronts: &mut Fronts, front: &mut Front, end: End, region: u32| {
                fronts.extend_by(front, end, number, vertex.position, turn);
                regions.resize(fronts.triangles.len(), region);
            };
            let (below, arrivals) = (vertex.below, arrangement.arrivals(vertex));
            let mut upper = None;
            if is_wanted(below) {
                let lower = &mut states[below as usize];
                upper = arrivals.is_empty().then(|| fronts.split(lower));
                extend(fronts, lower, TOP, below);
                upper.iter_mut().for_each(|upper| extend(fronts, upper, BOTTOM, below));
            }
            for &edge in arrivals {
                upper = is_wanted(edge).then(|| states[edge as usize]);
                upper.iter_mut().for_each(|upper| extend(fronts, upper, BOTTOM, edge));
            }

            let mut departures = vertex.departures.clone();
            match (upper, departures.next_back()) {
                (Some(upper), Some(highest)) => states[highest as usize] = upper,
                (Some(upper), None) => fronts.join(&mut states[below as usize], upper),
                (None, _) => {}
            }
            for edge in departures.filter(|&edge| is_wanted(edge)) {
                states[edge as usize] = fronts.start(number, vertex.position);
            }
        }
    }

    fn find_diagonals<W>(&mut self, arrangement: &Arrangement<W>) {
        let key = |[a, b]: [u32; 2]| u64::from(a.min(b)) << 32 | u64::from(a.max(b));
        self.sides.clear();
        for (&[a, b, c], side) in self.fronts.triangles.iter().zip((0..).step_by(3)) {
            self.sides.extend([
                (key([a, b]), side),
                (key([b, c]), side + 1),
                (key([c, a]), side + 2),
            ]);
        }
        self.twins.clear();
        self.twins.resize(self.sides.len(), NONE);
        self.sides.sort_unstable();
        for pair in self.sides.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            let [(ends, a), (_, b)] = [pair[0], pair[1]];
            if arrangement.edge_between([(ends >> 32) as u32, ends as u32]).is_none() {
                (self.twins[a as usize], self.twins[b as usize]) = (b, a);
                self.suspects.push(a);
            }
        }
    }

    fn flip_diagonals<W>(&mut self, arrangement: &Arrangement<W>) {
        // Flips can take quadratic time. Beyond a budget, only slivers get them.
        let mut budget = 64 * self.regions.len();
        let corners = self.fronts.triangles.as_flattened_mut();
        let next = |side: usize| side - side % 3 + (side + 1) % 3;
        while let Some(side) = self.suspects.pop() {
            let (side, twin) = (side as usize, self.twins[side as usize] as usize);
            if twin == NONE as usize {
                continue;
            }
            // The diagonal runs from the first of the quad to the third.
            let [apex, far_apex] = [side, twin].map(|side| next(next(side)));
            let quad = [side, far_apex, twin, apex].map(|corner| corners[corner] as usize);
            if !is_better_flipped(quad.map(|at| arrangement.vertices[at].position), budget == 0) {
                continue;
            }
            budget = budget.saturating_sub(1);
            (corners[side], corners[twin]) = (quad[1] as u32, quad[3] as u32);
            let (outer, far_outer) = (self.twins[apex], self.twins[far_apex]);
            for (a, b) in [(side, far_outer), (twin, outer), (apex, far_apex as u32)] {
                self.twins[a] = b;
                if let Some(back) = self.twins.get_mut(b as usize) {
                    *back = a as u32;
                }
            }
            self.suspects.extend([side, next(side), twin, next(twin)].map(|side| side as u32));
        }
    }
}

/// Whether a counter-clockwise quad is certainly more Delaunay with the diagonal from its second
/// corner. The test is that of Cline and Renka: the angles opposite the diagonal exceed a half turn.
fn is_better_flipped([a, b, c, d]: [Position; 4], only_slivers: bool) -> bool {
    let scale = f64::safe_scale(&[c[0] - a[0], c[1] - a[1], d[0] - b[0], d[1] - b[1]]);
    let angle = |from: Position, apex: Position, to: Position| {
        let [[x, y], [u, v]] = [to, from].map(|end| [0, 1].map(|i| (end[i] - apex[i]) * scale));
        (x * v - y * u, x * u + y * v, (x.abs() + y.abs()) * (u.abs() + v.abs()))
    };
    let ((sine, cosine, size), (far_sine, far_cosine, far_size)) = (angle(a, b, c), angle(c, d, a));
    let has_sliver = sine < 1e-9 * size || far_sine < 1e-9 * far_size;
    sine * far_cosine + cosine * far_sine < -8.0 * f64::EPSILON * size * far_size
        && (has_sliver || !only_slivers)
        && orient2d([b, c, d]) == Sign::Positive
        && orient2d([d, a, b]) == Sign::Positive
}
