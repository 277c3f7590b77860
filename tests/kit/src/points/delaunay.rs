//! Delaunay triangulations, with and without constraints.

use std::collections::{BTreeMap, BTreeSet};

use uvn_kernel::algebra::Sign;
use uvn_kernel::delaunay::{ConstraintError, Delaunay};

use super::generators::typed;
use super::hull::gift_wrap;
use super::integers::{Exact, sign, to_integers};
use super::{Verdict, first_equal, require, sides};

/// All that a [`Delaunay`] says, open to tampering.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each field is the method of that name")]
pub struct Claim {
    pub triangles: Vec<[u32; 3]>,
    pub neighbors: Vec<[Option<usize>; 3]>,
    pub constrained_sides: Vec<[bool; 3]>,
    pub boundary: Vec<u32>,
    pub representatives: Vec<u32>,
}

impl Claim {
    /// Reads a triangulation of this many points.
    pub fn new(delaunay: &Delaunay, points: usize) -> Self {
        let triangles = 0..delaunay.triangles().len();
        Self {
            triangles: delaunay.triangles().to_vec(),
            neighbors: triangles.clone().map(|t| delaunay.neighbors(t)).collect(),
            constrained_sides: triangles.map(|t| delaunay.constrained_sides(t)).collect(),
            boundary: delaunay.boundary().to_vec(),
            representatives: (0..points as u32)
                .map(|point| delaunay.representative(point))
                .collect(),
        }
    }
}

/// The kernel's triangulation of valid input. Panics if it is wrong.
pub fn checked_delaunay(points: &[[f64; 2]], constraints: &[[u32; 2]]) -> Claim {
    let claim =
        Claim::new(&Delaunay::constrained(&typed(points), constraints).unwrap(), points.len());
    assert_eq!(check_delaunay(points, constraints, &claim), Ok(()), "{points:?} {constraints:?}");
    claim
}

/// The two constraints that the kernel refuses, if any. Panics unless they cross, or else the
/// triangulation is right.
pub fn checked_crossing(points: &[[f64; 2]], constraints: &[[u32; 2]]) -> Option<[usize; 2]> {
    let Err(error) = Delaunay::constrained(&typed(points), constraints) else {
        checked_delaunay(points, constraints);
        return None;
    };
    let ConstraintError::Crossing { first, second } = error else { panic!("{error}") };
    let (exact, _) = to_integers(points);
    let cross = cross_between_points(&exact, constraints[first], constraints[second]);
    assert!(first < second && cross, "{error}: {points:?} {constraints:?}");
    Some([first, second])
}

/// Whether the claim is the constrained Delaunay triangulation as [`Delaunay`] documents it.
///
/// Counter-clockwise triangles whose unpaired edges are the hull cover it exactly once. If no edge
/// but a constraint has the far corner of one triangle in the circle of the other, then every circle
/// is empty of what its triangle can see.
pub fn check_delaunay(points: &[[f64; 2]], constraints: &[[u32; 2]], claim: &Claim) -> Verdict {
    let (points, _) = to_integers(points);
    let at = |index: u32| &points[index as usize];
    require!(claim.representatives == first_equal(&points), "a representative is wrong");
    let distinct: BTreeSet<u32> = claim.representatives.iter().copied().collect();
    let on_segment = |ends| vertices_along(&points, &distinct, ends);

    let corners = gift_wrap(&points);
    if corners.len() < 3 {
        require!(claim.triangles.is_empty(), "collinear points have triangles");
        let line = if let [start, end] = corners[..] { on_segment([start, end]) } else { corners };
        require!(claim.boundary == line, "the boundary is {line:?}");
        return Ok(());
    }
    let steps =
        |ends| on_segment(ends).windows(2).map(|step| [step[0], step[1]]).collect::<Vec<_>>();
    let hull: Vec<_> = sides(&corners).flat_map(steps).collect();
    require!(sides(&claim.boundary).eq(hull.iter().copied()), "the boundary is {hull:?}");
    let used: BTreeSet<u32> = claim.triangles.as_flattened().iter().copied().collect();
    require!(used == distinct, "the vertices are not the distinct points");

    let mut edges = BTreeMap::new();
    for (triangle, corners) in claim.triangles.iter().enumerate() {
        require!(sign(&corners.map(at)) == Sign::Positive, "{corners:?} is flat or clockwise");
        for (side, edge) in sides(corners).enumerate() {
            require!(edges.insert(edge, (triangle, side)).is_none(), "{edge:?} is used twice");
        }
    }
    let unpaired = edges.keys().filter(|&&[a, b]| !edges.contains_key(&[b, a]));
    require!(
        unpaired.eq(hull.iter().collect::<BTreeSet<_>>()),
        "the unpaired edges are not the hull"
    );

    let is_edge = |[a, b]: [u32; 2]| edges.contains_key(&[a, b]) || edges.contains_key(&[b, a]);
    let mut fixed = BTreeSet::new();
    for ends in constraints.iter().map(|ends| ends.map(|end| claim.representatives[end as usize])) {
        // An edge passes through no vertex, which spares the search.
        for [a, b] in if is_edge(ends) { vec![ends] } else { steps(ends) } {
            require!(is_edge([a, b]), "{:?} of constraint {ends:?} is missing", [a, b]);
            fixed.extend([[a, b], [b, a]]);
        }
    }
    for (&[a, b], &(triangle, side)) in &edges {
        let across = edges.get(&[b, a]);
        let (neighbor, is_fixed) = (across.map(|across| across.0), fixed.contains(&[a, b]));
        require!(claim.neighbors[triangle][side] == neighbor, "wrong neighbour at {:?}", [a, b]);
        require!(claim.constrained_sides[triangle][side] == is_fixed, "wrong mark at {:?}", [a, b]);
        if let Some(&across) = across.filter(|_| a < b && !is_fixed) {
            let apex = |(triangle, side): (usize, usize)| claim.triangles[triangle][(side + 2) % 3];
            let circle = [a, b, apex((triangle, side)), apex(across)];
            require!(sign(&circle.map(at)) != Sign::Positive, "{:?} is not Delaunay", [a, b]);
        }
    }
    Ok(())
}

/// The definition itself: every point against every circle.
pub fn check_empty_circles(points: &[[f64; 2]], triangles: &[[u32; 3]]) -> Verdict {
    let (points, _) = to_integers(points);
    for corners in triangles {
        let [a, b, c] = corners.map(|corner| &points[corner as usize]);
        let inside = points.iter().position(|point| sign(&[a, b, c, point]) == Sign::Positive);
        require!(inside.is_none(), "point {inside:?} is in the circle of {corners:?}");
    }
    Ok(())
}

/// Whether two constraints cross at a single point that is none of `points`.
pub fn cross_between_points(points: &[Exact<2>], first: [u32; 2], second: [u32; 2]) -> bool {
    let ([a, b], [c, d]) =
        (first.map(|i| &points[i as usize]), second.map(|i| &points[i as usize]));
    let parts = |a, b, c, d| sign(&[a, b, c]) as i8 * sign(&[a, b, d]) as i8 == -1;
    let is_on_both =
        |point| sign(&[a, b, point]) == Sign::Zero && sign(&[c, d, point]) == Sign::Zero;
    parts(a, b, c, d) && parts(c, d, a, b) && !points.iter().any(is_on_both)
}

/// The vertices on a segment, in order from its start.
fn vertices_along(points: &[Exact<2>], vertices: &BTreeSet<u32>, ends: [u32; 2]) -> Vec<u32> {
    let at = |index: u32| &points[index as usize];
    let [start, end] = ends.map(at);
    let span = start.min(end)..=start.max(end);
    let is_on =
        |&vertex: &u32| span.contains(&at(vertex)) && sign(&[start, end, at(vertex)]) == Sign::Zero;
    let mut along: Vec<_> = vertices.iter().copied().filter(is_on).collect();
    along.sort_by(|&a, &b| if start < end { at(a).cmp(at(b)) } else { at(b).cmp(at(a)) });
    along
}
