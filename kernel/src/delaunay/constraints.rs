//! Forcing segments into a Delaunay triangulation.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use super::cavity::{Cavity, NONE};
use super::error::ConstraintError;
use super::vertices::{GHOST, Vertices, in_random_rounds};
use crate::algebra::Sign;
use crate::point_set::{Edge, Surface};

/// Makes each constraint a chain of edges, and tells for each triangle which sides those are.
/// Triangles that fall out of use are left unlinked, with the [`GHOST`] at every corner.
pub(super) fn enforce(
    surface: &mut Surface,
    vertices: &Vertices,
    constraints: &[[u32; 2]],
) -> Result<Vec<[bool; 3]>, ConstraintError> {
    let vertex_of = vertices.by_index();
    let segments = constraints.iter().map(|ends| {
        let [a, b] = ends.map(|index| vertex_of[index as usize]);
        [a.min(b), a.max(b)]
    });
    let mut distinct: Vec<_> = segments.clone().filter(|[a, b]| a != b).collect();
    distinct.sort_unstable_by_key(|&[a, b]| u64::from(a) << 32 | u64::from(b));
    distinct.dedup();

    let mut enforcer = Enforcer::new(surface, vertices);
    // Within a round, parallel constraints cross the same triangles again, so the rounds are small.
    let order = in_random_rounds::<2>(distinct.len());
    for segment in order.into_iter().map(|i| distinct[i as usize]) {
        if let Err(Blocked(edge)) = enforcer.insert(segment) {
            let [first, second] = [segment, edge].map(|part| {
                segments.clone().take_while(|&whole| !covers(vertices, whole, part)).count()
            });
            return Err(ConstraintError::Crossing {
                first: first.min(second),
                second: first.max(second),
            });
        }
    }
    Ok(enforcer.is_fixed)
}

fn covers(vertices: &Vertices, [start, end]: [u32; 2], part: [u32; 2]) -> bool {
    part.into_iter().all(|vertex| {
        [start, end].contains(&vertex)
            || (vertices.is_between(start, vertex, end)
                && vertices.turn(start, vertex, end) == Sign::Zero)
    })
}

/// The ends of a fixed edge that a segment would cross.
struct Blocked([u32; 2]);

/// How a segment leaves a vertex, by an edge that starts there.
enum Departure {
    Along(Edge),
    /// Through the edge's triangle.
    Through(Edge),
}

struct Enforcer<'a> {
    surface: &'a mut Surface,
    vertices: &'a Vertices,
    is_fixed: Vec<[bool; 3]>,
    /// How far the straight chain of fixed edges goes on that starts with these two vertices.
    /// It spares overlapping constraints the walk along each other.
    reach: BTreeMap<[u32; 2], u32>,
    unused: Vec<u32>,
    // The rest describes one cut, and is kept for its memory.
    crossed: Vec<u32>,
    banks: [Vec<Edge>; 2],
    cavity: Cavity,
    replacements: Vec<u32>,
}

impl<'a> Enforcer<'a> {
    fn new(surface: &'a mut Surface, vertices: &'a Vertices) -> Self {
        Self {
            is_fixed: vec![[false; 3]; surface.triangles().len()],
            surface,
            vertices,
            reach: BTreeMap::new(),
            unused: Vec::new(),
            crossed: Vec::new(),
            banks: Default::default(),
            cavity: Cavity::default(),
            replacements: Vec::new(),
        }
    }

    fn insert(&mut self, mut ends: [u32; 2]) -> Result<(), Blocked> {
        loop {
            let ([from, to], departure) = self.depart(ends);
            let edge = match departure {
                Departure::Along(edge) => edge,
                Departure::Through(edge) => self.cut(edge, [from, to])?,
            };
            *self.fixed(edge) = true;
            *self.fixed(self.surface.twin(edge)) = true;

            let next = self.surface.end(edge);
            if next == to {
                return Ok(());
            }
            let reach = self.reach.entry([from, next]).or_insert(next);
            if !self.vertices.is_between(from, *reach, to) {
                return Ok(());
            }
            ends = [core::mem::replace(reach, to), to];
        }
    }

    /// Turns around both ends in step, so that a hub with many edges costs no more than the other end.
    fn depart(&self, [a, b]: [u32; 2]) -> ([u32; 2], Departure) {
        let mut searches = [[a, b], [b, a]].map(|ends| (ends, self.surface.spoke(ends[0])));
        loop {
            for (ends, spoke) in &mut searches {
                if let Some(departure) = self.departure_by(*spoke, *ends) {
                    return (*ends, departure);
                }
                *spoke = self.surface.twin(spoke.previous());
            }
        }
    }

    fn departure_by(&self, spoke: Edge, [from, to]: [u32; 2]) -> Option<Departure> {
        let (right, left) = (self.surface.end(spoke), self.surface.apex(spoke));
        let turn = |via| (via != GHOST).then(|| self.vertices.turn(from, via, to));
        match turn(right)? {
            Sign::Zero if !self.vertices.is_between(right, from, to) => {
                Some(Departure::Along(spoke))
            }
            Sign::Positive if turn(left)? == Sign::Negative => Some(Departure::Through(spoke)),
            _ => None,
        }
    }

    /// Rebuilds the triangles that the segment crosses, up to the first vertex on it, and returns
    /// the new edge to that vertex.
    fn cut(&mut self, spoke: Edge, [from, to]: [u32; 2]) -> Result<Edge, Blocked> {
        let [mut right, mut left] = core::mem::take(&mut self.banks);
        right.push(spoke);
        left.push(spoke.previous());
        self.crossed.push(spoke.triangle());
        let mut exit = Some(spoke.next());
        while let Some(edge) = exit {
            if *self.fixed(edge) {
                return Err(Blocked([self.surface.start(edge), self.surface.end(edge)]));
            }
            let entrance = self.surface.twin(edge);
            self.crossed.push(entrance.triangle());
            let side = self.vertices.turn(from, to, self.surface.apex(entrance));
            right.extend((side != Sign::Positive).then(|| entrance.next()));
            left.extend((side != Sign::Negative).then(|| entrance.previous()));
            exit = match side {
                Sign::Negative => Some(entrance.previous()),
                Sign::Zero => None,
                Sign::Positive => Some(entrance.next()),
            };
        }

        left.reverse();
        let (backward, forward) = (self.refill(&right), self.refill(&left));
        self.surface.link(backward, forward);
        for triangle in self.crossed.drain(..) {
            self.surface.set_vertices(triangle, [GHOST; 3]);
            Edge::all_of(triangle).into_iter().for_each(|edge| self.surface.link(edge, edge));
            self.unused.push(triangle);
        }
        right.clear();
        left.clear();
        self.banks = [right, left];
        Ok(forward)
    }

    /// Triangulates between a bank and the segment, and returns the edge that closes the bank.
    ///
    /// The old triangles stay until the cut is over. So where an edge has the hole on both sides,
    /// the old half that is replaced second leads to the replacement of the first.
    fn refill(&mut self, bank: &[Edge]) -> Edge {
        let (surface, is_fixed) = (&mut *self.surface, &mut self.is_fixed);
        let last = surface.end(bank[bank.len() - 1]);
        let corner =
            |surface: &Surface, i: usize| bank.get(i).map_or(last, |&edge| surface.start(edge));
        let corners = (0..=bank.len()).map(|i| self.vertices.at(corner(surface, i)));
        let nodes = self.cavity.triangulate(corners);

        self.replacements.clear();
        let vacant = |_| self.unused.pop().unwrap_or_else(|| surface.add());
        self.replacements.extend((1..bank.len()).map(vacant));
        is_fixed.resize(surface.triangles().len(), [false; 3]);
        let base = |tip: usize| Edge::new(self.replacements[tip - 1], 2);

        let mut root = NONE;
        for (tip, &triangle) in (1..).zip(&self.replacements) {
            let node = nodes[tip];
            let vertices = [node.ends[0], tip, node.ends[1]].map(|i| corner(surface, i));
            surface.set_vertices(triangle, vertices);
            is_fixed[triangle as usize] = [false; 3];
            for (side, child) in node.children.into_iter().enumerate() {
                let edge = Edge::new(triangle, side);
                if child == NONE {
                    let old = bank[tip - 1 + side];
                    is_fixed[triangle as usize][side] =
                        is_fixed[old.triangle() as usize][old.side()];
                    surface.link(edge, surface.twin(old));
                    surface.set_spoke(vertices[side], edge);
                } else {
                    surface.link(edge, base(child));
                }
            }
            if node.parent == NONE {
                root = tip;
            }
        }
        base(root)
    }

    fn fixed(&mut self, edge: Edge) -> &mut bool {
        &mut self.is_fixed[edge.triangle() as usize][edge.side()]
    }
}
