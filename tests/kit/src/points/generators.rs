//! Seeded point sets that seek trouble.

use std::array::from_fn;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use uvn_kernel::algebra::{Point, World};

/// The generator of every test's random numbers.
pub fn seeded(seed: u64) -> Pcg64 {
    Pcg64::seed_from_u64(seed)
}

/// `count` finite points: a degenerate shape, put in an awkward place, then perhaps disturbed.
pub fn troublesome<const D: usize>(rng: &mut Pcg64, count: usize) -> Vec<[f64; D]> {
    let mut points = shape(rng, count);
    place(rng, &mut points);
    disturb(rng, &mut points);
    points.shuffle(rng);
    points
}

fn shape<const D: usize>(rng: &mut Pcg64, count: usize) -> Vec<[f64; D]> {
    let reach = rng.random_range(1..6);
    let lattice = |rng: &mut Pcg64| from_fn(|_| f64::from(rng.random_range(-reach..=reach)));
    let uniform = |rng: &mut Pcg64| from_fn(|_| rng.random_range(-1.0..1.0));
    let spans: [[f64; D]; 2] = [lattice(rng), lattice(rng)];
    let blend = |s: f64, t: f64| from_fn(|axis| s * spans[0][axis] + t * spans[1][axis]);
    let kind = rng.random_range(0..10);
    let point = |_| -> [f64; D] {
        match kind {
            0 => uniform(rng),
            1 | 2 => lattice(rng),
            3 => blend(lattice(rng)[0], 0.0),
            4 => blend(lattice(rng)[0], lattice(rng)[0]),
            5 => blend(uniform(rng)[0], if D == 2 { 0.0 } else { uniform(rng)[0] }),
            6 => normalized(uniform(rng)),
            7 => on_lattice_sphere(rng),
            8 => from_fn(|_| any_finite(rng)),
            _ => uniform(rng).map(|value| libm::scalbn(value, rng.random_range(-140..0))),
        }
    };
    (0..count).map(point).collect()
}

fn squared_length<const D: usize>(point: [f64; D]) -> f64 {
    point.iter().map(|value| value * value).sum()
}

fn normalized<const D: usize>(point: [f64; D]) -> [f64; D] {
    point.map(|value| value / squared_length(point).sqrt())
}

fn on_lattice_sphere<const D: usize>(rng: &mut Pcg64) -> [f64; D] {
    loop {
        let point = from_fn(|_| f64::from(rng.random_range(-8..=8)));
        if squared_length(point) == 65.0 {
            return point;
        }
    }
}

fn any_finite(rng: &mut Pcg64) -> f64 {
    let anything = f64::from_bits(rng.random_range(0..=f64::MAX.to_bits()));
    let choices = [0.0, 5e-324, f64::MIN_POSITIVE, 1.0, f64::MAX, anything, anything, anything];
    choices[rng.random_range(0..choices.len())] * if rng.random() { 1.0 } else { -1.0 }
}

fn place<const D: usize>(rng: &mut Pcg64, points: &mut [[f64; D]]) {
    if rng.random_ratio(1, 3) {
        for axis in 1..D {
            let (sin, cos) = libm::sincos(rng.random_range(0.0..6.0));
            for point in &mut *points {
                let (x, y) = (point[0], point[axis]);
                (point[0], point[axis]) = (cos * x - sin * y, sin * x + cos * y);
            }
        }
    }
    let survey = [512_345.678, 4_987_654.321, 321.09];
    let offset = if rng.random_ratio(1, 4) { survey } else { [-0.0; 3] };
    // Powers of two keep a shape exactly degenerate, and the others make it nearly so.
    let exact = libm::scalbn(1.0, rng.random_range(-1074..1020));
    let scales = [1.0, 1.0, 1.0, 0.1, 1e200, 1e-200, exact, exact];
    let scale = scales[rng.random_range(0..scales.len())];
    for point in points {
        *point = from_fn(|axis| ((point[axis] + offset[axis]) * scale).clamp(f64::MIN, f64::MAX));
    }
}

/// Repeats some points, and moves some by a few units in the last place.
fn disturb<const D: usize>(rng: &mut Pcg64, points: &mut [[f64; D]]) {
    let (repeats, nudges) = (rng.random_ratio(1, 4), rng.random_ratio(1, 3));
    for index in 0..points.len() {
        if repeats && rng.random_ratio(1, 3) {
            points[index] = points[rng.random_range(0..=index)];
        }
        for _ in 0..if nudges { rng.random_range(0..4) } else { 0 } {
            let value = &mut points[index][rng.random_range(0..D)];
            let next = if rng.random() { value.next_up() } else { value.next_down() };
            *value = next.clamp(f64::MIN, f64::MAX);
        }
    }
}

/// The coordinates as the kernel's points.
pub fn typed<const D: usize>(points: &[[f64; D]]) -> Vec<Point<D, World, f64>> {
    points.iter().map(|&point| point.into()).collect()
}

/// Every subset of the lattice with these side lengths, the empty one aside.
pub fn lattice_subsets<const D: usize>(sides: [u32; D]) -> impl Iterator<Item = Vec<[f64; D]>> {
    let count: u32 = sides.iter().product();
    let point = move |i: u32| {
        from_fn(|axis| f64::from(i / sides[..axis].iter().product::<u32>() % sides[axis]))
    };
    (1..1u32 << count).map(move |set| (0..count).filter(|i| set >> i & 1 == 1).map(point).collect())
}
