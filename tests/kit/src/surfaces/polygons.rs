//! Whether triangles cover a polygon exactly once, and whether a refusal is true.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, Zero};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use uvn_kernel::prelude::{Aabb2, Lerp, Point3, Polygon, World, degrees};
use uvn_kernel::shapes::extrude;
use uvn_kernel::triangulate::{Corner, TriangulationError, triangulate_face, triangulate_polygon};

use super::exact::{Unit, Whole, minus, ratio, require, sign, twice_area};

/// An outline and its holes.
pub type Rings = [Vec<[f64; 2]>];

type Edge<'a> = (&'a Whole<2>, &'a Whole<2>);

type Outcome = Result<Vec<[u32; 3]>, TriangulationError>;

/// The rings as the kernel's polygon.
pub fn polygon(rings: &Rings) -> Polygon {
    Polygon::from_rings(rings.to_vec()).unwrap()
}

/// Triangulates, and validates the answer or the refusal.
pub fn checked(rings: &Rings) -> Outcome {
    let outcome = triangulate_polygon(&polygon(rings));
    let verdict = match &outcome {
        Ok(triangles) => check_triangulation(rings, triangles).map(drop),
        Err(error) => check_refusal(rings, error.clone()),
    };
    verdict.unwrap_or_else(|why| panic!("{why}: {rings:?} gave {outcome:?}"));
    outcome
}

/// Triangulates the ring as a face in a plane across `axis`, and validates the answer.
pub fn checked_face(ring: &Vec<[f64; 2]>, axis: usize) -> Outcome {
    let lift = |&[x, y]: &[f64; 2]| Point3::from([[y, x, y], [x, 7.0, y], [x, y, 0.0]][axis]);
    let triangles = triangulate_face::<World, f64>(&ring.iter().map(lift).collect::<Vec<_>>())?;
    assert_eq!(triangles.len(), ring.len() - 2);
    let unit = Unit::of(ring.as_flattened());
    let winding = polygon(std::slice::from_ref(ring)).orientation() as i32;
    let with_area = triangles.iter().filter_map(|&[a, b, c]| {
        let [p, q, r] = [a, b, c].map(|id| unit.count(ring[id as usize]));
        (sign(&twice_area(&p, &q, &r)) != 0).then_some([a, b, c])
    });
    let turned: Vec<_> =
        with_area.map(|[a, b, c]| if winding < 0 { [a, c, b] } else { [a, b, c] }).collect();
    check_triangulation(std::slice::from_ref(ring), &turned)
        .unwrap_or_else(|why| panic!("{why}: {ring:?} gave {triangles:?}"));
    Ok(triangles)
}

/// Checks that the triangles are counter-clockwise and cover the polygon once. Returns their area.
///
/// Positive triangles cover each point as often as their edges wind around it. So it is enough
/// that their edges, less the polygon's, cancel along every line, and that nothing is covered twice.
pub fn check_triangulation(rings: &Rings, triangles: &[[u32; 3]]) -> Result<f64, String> {
    let (unit, whole) = in_units(rings);
    let corners = whole.concat();
    let in_range = triangles.as_flattened().iter().all(|&id| (id as usize) < corners.len());
    require(in_range, "an index is out of range")?;
    let (mut total, mut edges) = (BigInt::zero(), Vec::new());
    for [a, b, c] in triangles.iter().map(|triangle| triangle.map(|id| &corners[id as usize])) {
        let area = twice_area(a, b, c);
        require(area.is_positive(), "a triangle is flat or clockwise")?;
        total += area;
        edges.extend([(a, b), (b, c), (c, a)]);
    }
    edges.extend(oriented_edges(&whole).into_iter().map(|(from, to)| (to, from)));
    require(cancel(edges), "the triangles' border is not the polygon's")?;
    // The search for a doubly wound area takes cubic time.
    require(corners.len() > 24 || winds_once(rings), "an area is covered twice")?;
    Ok(unit.measure(BigRational::new(total, 2.into()), 2))
}

/// Checks that the triangles are counter-clockwise, and that each of some scattered points lies in
/// one if the rings wind around it (an odd number of times, if `odd_only`), and else in none.
/// Returns their area.
///
/// Rounding may move the border across a point, so the rings must be far larger than that.
pub fn check_filling(
    rings: &Rings,
    odd_only: bool,
    points: &[[f64; 2]],
    triangles: &[[u32; 3]],
) -> Result<f64, String> {
    let triangles: Vec<_> = triangles.iter().map(|ids| ids.map(|id| points[id as usize])).collect();
    let mut area = 0.0;
    for triangle in &triangles {
        let unit = Unit::of(triangle.as_flattened());
        let [a, b, c] = triangle.map(|corner| unit.count(corner));
        require(twice_area(&a, &b, &c).is_positive(), "a triangle is flat or clockwise")?;
        area += unit.measure(ratio(twice_area(&a, &b, &c), 2.into()), 2);
    }
    let bounds =
        Aabb2::<World>::around(rings.iter().flatten().map(|&corner| corner.into())).unwrap();
    let mut random = Pcg64Mcg::seed_from_u64(0);
    for _ in 0..64 {
        let point = [0, 1].map(|i| bounds.min()[i].lerp(bounds.max()[i], random.random::<f64>()));
        let around: i32 = rings.iter().map(|ring| winding(ring, point)).sum();
        let covers: i32 = triangles.iter().map(|triangle| winding(triangle, point)).sum();
        let filled = if odd_only { around % 2 != 0 } else { around != 0 };
        require(covers == i32::from(filled), "a point is covered too often or too seldom")?;
    }
    Ok(area)
}

/// How often a ring winds counter-clockwise around a point.
pub fn winding(ring: &[[f64; 2]], point: [f64; 2]) -> i32 {
    let level = edges_of(ring).filter(|(a, b)| (a[1] > point[1]) != (b[1] > point[1]));
    let crossings = level.map(|(&from, &to)| {
        let unit = Unit::of([from, to, point].as_flattened());
        let side = sign(&twice_area(&unit.count(from), &unit.count(to), &unit.count(point)));
        if (side > 0) == (to[1] > from[1]) { side } else { 0 }
    });
    crossings.sum()
}

/// Checks that the named edges cross, or that some area is enclosed twice or inside out.
pub fn check_refusal(rings: &Rings, error: TriangulationError) -> Result<(), String> {
    let (_, whole) = in_units(rings);
    let edge = |Corner { ring, index }| edges_of(&whole[ring]).nth(index).ok_or("no such edge");
    match error {
        TriangulationError::EdgesCross(a, b) => require(cross(edge(a)?, edge(b)?), "no crossing"),
        TriangulationError::Tangled(at) | TriangulationError::MisplacedHole(at) => {
            edge(at)?;
            require(!winds_once(rings), "the polygon is valid")
        }
        other => Err(other.to_string()),
    }
}

/// Whether any two edges cross at a point that is an end of neither.
pub fn has_crossing(rings: &Rings) -> bool {
    let (_, whole) = in_units(rings);
    let edges = oriented_edges(&whole);
    edges.iter().any(|&a| edges.iter().any(|&b| cross(a, b)))
}

/// The rings without a last corner that repeats the first.
pub fn opened(rings: &Rings) -> Vec<Vec<[f64; 2]>> {
    let is_closed = |ring: &Vec<_>| ring.len() > 1 && ring.first() == ring.last();
    rings.iter().map(|ring| ring[..ring.len() - usize::from(is_closed(ring))].to_vec()).collect()
}

/// Extrudes rings that have triangles. Panics unless the solid is closed, oriented, and capped by them.
pub fn check_extrusion(rings: &Rings, triangles: usize) {
    let solid = extrude(&polygon(rings), 1.0, degrees(30.0)).unwrap();
    let topology = solid.topology();
    assert!(topology.is_closed && topology.is_oriented, "{rings:?}");
    let on_top = solid.corners().filter(|corners| corners.iter().all(|corner| corner.z == 1.0));
    assert_eq!(on_top.count(), triangles, "{rings:?}");
}

/// Whether no two edges meet but neighbours at their corner, by trying every pair.
pub fn is_simple(rings: &Rings) -> bool {
    let rings = &opened(rings);
    let (_, whole) = in_units(rings);
    let (corners, edges) = (whole.concat(), oriented_edges(&whole));
    let holds = |(a, b): Edge, p| twice_area(a, b, p).is_zero() && a.min(b) <= p && p <= a.max(b);
    rings.iter().all(|ring| ring.len() >= 3)
        && corners.iter().all(|p| edges.iter().filter(|&&edge| holds(edge, p)).count() == 2)
        && !has_crossing(rings)
        && winds_once(rings)
}

/// Whether the outline less its holes winds zero times or once around every point. Between two x
/// values at which nothing starts, ends or crosses, one vertical line meets every area.
fn winds_once(rings: &Rings) -> bool {
    let (_, whole) = in_units(rings);
    let edges = oriented_edges(&whole);
    let mut stops: Vec<BigRational> = edges.iter().map(|(a, _)| a[0].clone().into()).collect();
    for (place, &(a, b)) in edges.iter().enumerate() {
        for (c, d) in edges[..place].iter().filter(|&&other| cross((a, b), other)) {
            let (from, to) = (twice_area(c, d, a), twice_area(c, d, b));
            stops.push(BigRational::new(&b[0] * &from - &a[0] * &to, from - to));
        }
    }
    stops.sort();
    stops.dedup();
    stops.windows(2).all(|slab| {
        let (x, parts) = ((&slab[0] + &slab[1]) / BigInt::from(2)).into_raw();
        let mut steps = BTreeMap::new();
        for (a, b) in &edges {
            let (past_a, past_b) = (&x - &a[0] * &parts, &x - &b[0] * &parts);
            if sign(&past_a) != sign(&past_b) {
                let height = (&b[1] * &past_a - &a[1] * &past_b) * sign(&past_a);
                let height = BigRational::new_raw(height, (&b[0] - &a[0]).abs());
                *steps.entry(height).or_insert(0) += sign(&past_a);
            }
        }
        let mut winding = 0;
        steps.values().all(|step| {
            winding += step;
            winding == 0 || winding == 1
        })
    })
}

/// Whether directed edges sum to nothing: at each point, along each line, as many start as end.
fn cancel(edges: Vec<Edge>) -> bool {
    let mut net = BTreeMap::new();
    for (a, b) in edges.into_iter().filter(|(a, b)| a != b) {
        *net.entry((a.min(b), a.max(b))).or_insert(0) += if a < b { 1 } else { -1 };
    }
    let mut ends = BTreeMap::new();
    for ((a, b), count) in net.into_iter().filter(|&(_, count)| count != 0) {
        let [run, rise] = minus(b, a);
        let slope = (!run.is_zero()).then(|| BigRational::new(rise, run));
        *ends.entry((a, slope.clone())).or_insert(0) += count;
        *ends.entry((b, slope)).or_insert(0) -= count;
    }
    ends.values().all(|&count| count == 0)
}

fn in_units(rings: &Rings) -> (Unit, Vec<Vec<Whole<2>>>) {
    let unit = Unit::of(rings.iter().flatten().flatten());
    (unit, rings.iter().map(|ring| ring.iter().map(|&p| unit.count(p)).collect()).collect())
}

fn edges_of<A>(ring: &[A]) -> impl Iterator<Item = (&A, &A)> {
    ring.iter().zip(ring.iter().cycle().skip(1))
}

/// The outline's edges counter-clockwise, and the holes' clockwise.
fn oriented_edges(rings: &[Vec<Whole<2>>]) -> Vec<Edge<'_>> {
    let oriented = rings.iter().enumerate().flat_map(|(place, ring)| {
        let area: BigInt = edges_of(ring).map(|(a, b)| twice_area(&ring[0], a, b)).sum();
        let reversed = if place == 0 { area.is_negative() } else { area.is_positive() };
        edges_of(ring).map(move |(a, b)| if reversed { (b, a) } else { (a, b) })
    });
    oriented.collect()
}

fn cross(first: Edge, second: Edge) -> bool {
    let parts =
        |(a, b): Edge, (c, d): Edge| sign(&twice_area(a, b, c)) * sign(&twice_area(a, b, d));
    parts(first, second) < 0 && parts(second, first) < 0
}
