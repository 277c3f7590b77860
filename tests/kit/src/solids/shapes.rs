//! Closed, welded meshes without attributes.

use std::collections::HashMap;
use std::f64::consts::TAU;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use uvn_kernel::prelude::*;
use uvn_kernel::shapes::Platonic;

/// The box between two corners.
pub fn block(low: [f64; 3], high: [f64; 3]) -> Mesh {
    let corner = |id: usize| [0, 1, 2].map(|axis| [low, high][id >> axis & 1][axis]).into();
    let faces =
        [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];
    let triangles = faces.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]);
    Mesh::new((0..8).map(corner).collect(), triangles.collect()).unwrap()
}

/// The cube from −1 to 1.
pub fn cube() -> Mesh {
    block([-1.0; 3], [1.0; 3])
}

/// A prism along z, from −`half` to `half`, around a point of the plane.
pub fn rod([x, y]: [f64; 2], radius: f64, half: f64, sides: u32) -> Mesh {
    let corner = |id: u32| {
        let (sine, cosine) = libm::sincos(TAU * f64::from(id / 2) / f64::from(sides));
        point3(x + radius * cosine, y + radius * sine, [-half, half][id as usize % 2])
    };
    let walls = (0..sides).map(|side| [2 * side, 2 * ((side + 1) % sides)]);
    let walls = walls.flat_map(|[a, b]| [[a, b, b + 1], [a, b + 1, a + 1]]);
    let caps = (2..sides).flat_map(|at| [[0, 2 * at, 2 * at - 2], [1, 2 * at - 1, 2 * at + 1]]);
    Mesh::new((0..2 * sides).map(corner).collect(), walls.chain(caps).collect()).unwrap()
}

/// An icosphere of 20 × 4^`levels` triangles, whose radius varies about 1 by a sum of waves.
pub fn rock(levels: u32, seed: u64) -> Mesh {
    let start = Platonic::Icosahedron.mesh(1.0).unwrap().without_attributes().welded();
    let mut directions: Vec<_> = start.positions().iter().map(|at| at.to_vector()).collect();
    let mut triangles = start.into_triangles();
    for _ in 0..levels {
        let mut middles = HashMap::new();
        let mut middle = |a: u32, b: u32| {
            *middles.entry([a.min(b), a.max(b)]).or_insert_with(|| {
                let sum = directions[a as usize] + directions[b as usize];
                directions.push(sum / sum.length());
                directions.len() as u32 - 1
            })
        };
        let quarters = triangles.iter().flat_map(|&[a, b, c]| {
            let [ab, bc, ca] = [middle(a, b), middle(b, c), middle(c, a)];
            [[a, ab, ca], [b, bc, ab], [c, ca, bc], [ab, bc, ca]]
        });
        triangles = quarters.collect();
    }

    let random = &mut Pcg64Mcg::seed_from_u64(seed);
    let waves = [2.0, 3.0, 5.0, 8.0, 13.0].map(|frequency| {
        let along = Vector3::from([(); 3].map(|()| random.random_range(-frequency..frequency)));
        (along, random.random_range(0.0..TAU), 0.15 / frequency)
    });
    let position = |direction: &Vector3| {
        let wave = |&(along, phase, height): &(Vector3, f64, f64)| {
            height * libm::sin(direction.dot(along) + phase)
        };
        Point3::origin() + *direction * (1.0 + waves.iter().map(wave).sum::<f64>())
    };
    Mesh::new(directions.iter().map(position).collect(), triangles).unwrap()
}

/// The mesh with each position passed through a function.
pub fn mapped(mesh: &Mesh, mut map: impl FnMut([f64; 3]) -> [f64; 3]) -> Mesh {
    let positions = mesh.positions().iter().map(|at| map(at.to_array()).into()).collect();
    mesh.clone().with_positions(positions).unwrap()
}

pub fn moved(mesh: &Mesh, step: [f64; 3]) -> Mesh {
    mapped(mesh, |at| [0, 1, 2].map(|axis| at[axis] + step[axis]))
}

/// The mesh turned about x, then y, then z. A zero angle changes no bit.
pub fn turned(mesh: &Mesh, angles: [f64; 3]) -> Mesh {
    mapped(mesh, |mut at| {
        for (axis, (sine, cosine)) in angles.map(libm::sincos).into_iter().enumerate() {
            let (i, j) = ((axis + 1) % 3, (axis + 2) % 3);
            (at[i], at[j]) = (cosine * at[i] - sine * at[j], sine * at[i] + cosine * at[j]);
        }
        at
    })
}
