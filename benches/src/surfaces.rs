//! Polygons, meshes and rays.

use std::f64::consts::TAU;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use uvn_kernel::prelude::*;
use uvn_kernel::primitives::Polygon;

/// An island with a fractal coast of this many corners, and `lakes` clockwise holes of eight.
pub fn island(coast: usize, lakes: usize, seed: u64) -> Polygon {
    let random = &mut Pcg64Mcg::seed_from_u64(seed);
    let mut rings = vec![shore(Point2::origin(), 1.0, coast, random)];
    let side = lakes.isqrt() + 1;
    let cell = 0.9 / side as f64;
    for lake in 0..lakes {
        let place = |index: usize| (index as f64 + random.random_range(0.4..0.6)) * cell - 0.45;
        let center = [lake % side, lake / side].map(place).into();
        rings.push(shore(center, 0.3 * cell, 8, random).into_iter().rev().collect());
    }
    Polygon::from_rings(rings).expect("the corners are finite")
}

/// A simple ring, between 0.66 and 1.3 radii from its centre.
fn shore(center: Point2, radius: f64, corners: usize, random: &mut Pcg64Mcg) -> Vec<Point2> {
    let start = random.random_range(0.0..TAU);
    let polar = |quarters: f64, distance: f64| {
        center + around(start + quarters * TAU / 4.0) * (distance * radius)
    };
    let mut ring = Vec::with_capacity(corners);
    for quarter in 0..4 {
        let at = quarter as f64;
        let ends = [polar(at, 1.0), polar(at + 1.0, 1.0)];
        let banks = [polar(at + 0.5, 0.66), polar(at + 0.5, 1.3)];
        wander(ends, banks, (corners + quarter) / 4, random, &mut ring);
    }
    ring
}

/// Adds a path that stays within the quadrilateral of its ends and banks, so it crosses no other.
fn wander(
    [from, to]: [Point2; 2],
    banks: [Point2; 2],
    steps: usize,
    random: &mut Pcg64Mcg,
    ring: &mut Vec<Point2>,
) {
    if steps == 1 {
        return ring.push(from);
    }
    let middle = banks[0].lerp(banks[1], random.random_range(0.1..0.9));
    let towards = |end: Point2| banks.map(|bank| bank.lerp(end, 0.42));
    wander([from, middle], towards(from), steps / 2, random, ring);
    wander([middle, to], towards(to), steps - steps / 2, random, ring);
}

fn around(angle: f64) -> Vector2 {
    let (sin, cos) = uvn_kernel::algebra::Trig::sin_cos(angle);
    vector2(cos, sin)
}

/// A closed, bumpy tube of about this many triangles, tied in a trefoil within ±4.
pub fn knot(triangles: usize) -> Mesh<World, f32> {
    let girth = (triangles / 16).isqrt() as u32;
    let length = 8 * girth;
    let spine = |turn: f64| {
        let (wide, narrow) = (around(2.0 * turn), around(3.0 * turn));
        point3(wide.x * (2.0 + narrow.x), wide.y * (2.0 + narrow.x), narrow.y)
    };
    let position = |id: u32| {
        let turn = TAU * f64::from(id / girth) / f64::from(length);
        let twist = TAU * f64::from(id % girth) / f64::from(girth);
        let unit = |vector: Vector3| vector / vector.length();
        let forward = unit(spine(turn + 1e-4) - spine(turn));
        let out = unit(forward.cross(Unit3::z()));
        let radius = 0.6 + 0.08 * around(40.0 * turn).x * around(5.0 * twist).y;
        let offset = around(twist) * radius;
        (spine(turn) + out * offset.x + forward.cross(out) * offset.y).cast()
    };
    let quad = |id: u32| {
        let at = |along, across| (id / girth + along) % length * girth + (id + across) % girth;
        [[at(0, 0), at(0, 1), at(1, 1)], [at(0, 0), at(1, 1), at(1, 0)]]
    };
    let ids = 0..length * girth;
    Mesh::new(ids.clone().map(position).collect(), ids.flat_map(quad).collect())
        .expect("the indices are in range")
}

/// The rays of a camera that the [`knot`] fills, row by row through `side` × `side` pixels.
pub fn coherent_rays(side: u32) -> Vec<Ray3<World, f32>> {
    let eye = point3(2.0, -3.0, 8.0);
    let place = |pixel: u32| 7.0 * (f64::from(pixel) + 0.5) / f64::from(side) - 3.5;
    (0..side * side).map(|id| ray(eye, point3(place(id % side), place(id / side), 0.0))).collect()
}

/// Rays from one random point of the [`knot`]'s box through another.
pub fn random_rays(count: usize, seed: u64) -> Vec<Ray3<World, f32>> {
    let random = &mut Pcg64Mcg::seed_from_u64(seed);
    let mut point = || Point3::from([3.7, 3.7, 1.7].map(|half| random.random_range(-half..half)));
    (0..count).map(|_| ray(point(), point())).collect()
}

fn ray(from: Point3, through: Point3) -> Ray3<World, f32> {
    Ray::new(from.cast(), (through - from).cast::<f32>()).expect("the points differ")
}
