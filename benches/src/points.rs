//! Point sets, constraints, and arguments for the predicates.

use std::array::from_fn;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use uvn_kernel::algebra::Point;
use uvn_kernel::prelude::*;

/// The coordinates as the kernel's points.
pub fn typed<const D: usize>(points: &[[f64; D]]) -> Vec<Point<D, World, f64>> {
    points.iter().copied().map(Point::from).collect()
}

/// Uniform in the unit square or cube.
pub fn uniform<const D: usize>(seed: u64, count: usize) -> Vec<[f64; D]> {
    let mut rng = Pcg64::seed_from_u64(seed);
    (0..count).map(|_| from_fn(|_| rng.random())).collect()
}

/// Uniform on the unit circle or sphere, up to rounding.
pub fn on_sphere<const D: usize>(seed: u64, count: usize) -> Vec<[f64; D]> {
    let mut rng = Pcg64::seed_from_u64(seed);
    let attempt = || {
        let point: [f64; D] = from_fn(|_| rng.random_range(-1.0..1.0));
        let length = point.iter().map(|value| value * value).sum::<f64>().sqrt();
        (0.1..1.0).contains(&length).then(|| point.map(|value| value / length))
    };
    std::iter::repeat_with(attempt).flatten().take(count).collect()
}

/// A square of whole numbers, row by row.
pub fn grid(side: u32) -> Vec<[f64; 2]> {
    (0..side * side).map(|i| [i % side, i / side].map(f64::from)).collect()
}

/// A hundred bell-shaped clusters of different sizes, in the unit square.
pub fn clustered(seed: u64, count: usize) -> Vec<[f64; 2]> {
    let clusters = uniform::<3>(seed, 100);
    let point = |(draws, [x, y, size]): ([f64; 8], &[f64; 3])| {
        let bell = |draws: &[f64]| (draws.iter().sum::<f64>() - 2.0) * (0.001 + 0.02 * size);
        [x + bell(&draws[..4]), y + bell(&draws[4..])]
    };
    uniform(!seed, count).into_iter().zip(clusters.iter().cycle()).map(point).collect()
}

/// Uniform points, half of them joined into breaklines: one zigzag across each of 100 strips.
pub fn breaklines(seed: u64, count: usize) -> (Vec<[f64; 2]>, Vec<[u32; 2]>) {
    let points = uniform::<2>(seed, count);
    let strip = |index: u32| (points[index as usize][1] * 100.0) as u32;
    let mut joined: Vec<_> = (0..count as u32 / 2).collect();
    joined.sort_by_key(|&index| (strip(index), points[index as usize][0].to_bits()));
    let steps = joined.windows(2).map(|pair| [pair[0], pair[1]]);
    let constraints = steps.filter(|&[a, b]| strip(a) == strip(b)).collect();
    (points, constraints)
}

/// Points in two rows, each moved across its row by up to `jitter`. Every constraint runs from the
/// lower row to the upper one, half its length further on.
pub fn two_rows(seed: u64, count: u32, jitter: f64) -> (Vec<[f64; 2]>, Vec<[u32; 2]>) {
    let moved = |(i, [shift]): (u32, [f64; 1])| [(i / 2).into(), f64::from(i % 2) + shift * jitter];
    let points = (0..).zip(uniform(seed, count as usize)).map(moved).collect();
    (points, (0..count / 4).map(|i| [2 * i, 2 * i + count / 2 + 1]).collect())
}

/// The points in groups of `N`, as the arguments of a predicate.
pub fn groups<const D: usize, const N: usize>(points: &[[f64; D]]) -> Vec<[[f64; D]; N]> {
    points.as_chunks().0.to_vec()
}

/// Three points in the unit square on a line along an axis, which is x and y in turn.
pub fn along_an_axis(seed: u64, count: usize) -> Vec<[[f64; 2]; 3]> {
    let line = |(i, [a, b, c, level]): (usize, [f64; 4])| {
        [a, b, c].map(|along| if i % 2 == 0 { [along, level] } else { [level, along] })
    };
    uniform(seed, count).into_iter().enumerate().map(line).collect()
}

/// Two points in the unit square, and a third between them up to rounding.
pub fn nearly_collinear(seed: u64, count: usize) -> Vec<[[f64; 2]; 3]> {
    let flatten = |[a, b, [t, _]]: [[f64; 2]; 3]| [a, b, from_fn(|i| a[i] + t * (b[i] - a[i]))];
    groups(&uniform(seed, 3 * count)).into_iter().map(flatten).collect()
}

/// Three points in the unit cube, and a fourth in their triangle up to rounding.
pub fn nearly_coplanar(seed: u64, count: usize) -> Vec<[[f64; 3]; 4]> {
    let flatten = |[a, b, c, [s, t, _]]: [[f64; 3]; 4]| {
        [a, b, c, from_fn(|i| a[i] + s * (b[i] - a[i]) + (1.0 - s) * t * (c[i] - a[i]))]
    };
    groups(&uniform(seed, 4 * count)).into_iter().map(flatten).collect()
}

/// Points in single precision, and a transform with no zero in its matrix.
pub fn cloud_and_transform(
    seed: u64,
    count: usize,
) -> (Vec<Point3<World, f32>>, Affine3<World, World, f32>) {
    let [origin, axes @ ..] = groups::<3, 4>(&uniform(!seed, 4))[0];
    let transform: Affine3 = Affine3::from_axes(origin.into(), axes.map(Vector3::from));
    (typed(&uniform(seed, count)).into_iter().map(Point3::cast).collect(), transform.cast())
}
