//! Surfaces where a function is zero.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::array::from_fn;

use super::lattice::{Vertices, count_samples};
use crate::algebra::scalar::ensure_finite;
use crate::algebra::{Lerp, Point3, Vector3};
use crate::error::{Error, Result, ensure};
use crate::mesh::{Mesh, fan_triangles};
use crate::primitives::Aabb3;

/// Six positively oriented tetrahedra that fill a cell. Bit `i` of a corner is its step along axis `i`.
const TETRAHEDRA: [[usize; 4]; 6] =
    [[0, 1, 3, 7], [0, 3, 2, 7], [0, 2, 6, 7], [0, 6, 4, 7], [0, 4, 5, 7], [0, 5, 1, 7]];

/// The surface of the region where `field` is negative, by marching tetrahedra over a box cut into
/// so many cells along each axis. Normals follow the gradient, and the texture is projected along z.
///
/// It is a manifold, and closed unless the region reaches the box. What is thinner than a cell may be
/// missed, and the mesh may be empty. Fails if the box is flat.
pub fn implicit_surface(
    field: impl Fn(Point3) -> f64,
    bounds: Aabb3,
    steps: [usize; 3],
) -> Result<Mesh> {
    let samples = count_samples(steps, [1; 3])?;
    ensure((0..3).all(|i| bounds.size()[i] > 0.0), Error::EmptyRange("box"))?;
    let strides = [1, steps[0] + 1, (steps[0] + 1) * (steps[1] + 1)];
    let place = |sample: usize, i: usize| sample / strides[i] % (steps[i] + 1);
    let point = |sample| -> Point3 {
        from_fn(|i| {
            bounds.min()[i].lerp(bounds.max()[i], place(sample, i) as f64 / steps[i] as f64)
        })
        .into()
    };
    let is_inside = |sample| {
        let value = field(point(sample));
        ensure_finite(&[value], "value of the field").map(|()| value < 0.0)
    };
    let inside = (0..samples).map(is_inside).collect::<Result<Vec<_>>>()?;

    let (mut vertices, mut crossings, mut triangles) =
        (Vertices::default(), BTreeMap::new(), Vec::new());
    let mut crossing = |from: usize, to: usize| {
        *crossings.entry((from, to)).or_insert_with(|| {
            let (from, to) = (point(from), point(to));
            let position = bisect(&field, from, to);
            let uv = [0, 1].map(|i| (position[i] - bounds.min()[i]) / bounds.size()[i]);
            vertices.push(position, gradient(&field, position, from.distance_to(to) / 1024.0), uv)
        })
    };
    for cell in (0..samples).filter(|&sample| (0..3).all(|i| place(sample, i) < steps[i])) {
        let corners: [usize; 8] =
            from_fn(|c| cell + (0..3).map(|i| (c >> i & 1) * strides[i]).sum::<usize>());
        if corners.iter().all(|&corner| inside[corner] == inside[cell]) {
            continue;
        }
        for tetrahedron in TETRAHEDRA.map(|tetrahedron| tetrahedron.map(|corner| corners[corner])) {
            let [a, b, c, d] = inside_first(tetrahedron, &inside);
            let edges: &[_] = match tetrahedron.iter().filter(|&&corner| inside[corner]).count() {
                1 => &[(a, b), (a, c), (a, d)],
                2 => &[(a, c), (a, d), (b, d), (b, c)],
                3 => &[(a, d), (b, d), (c, d)],
                _ => &[],
            };
            let face: Vec<_> = edges.iter().map(|&(from, to)| crossing(from, to)).collect();
            triangles.extend(fan_triangles(&face));
        }
    }
    vertices.into_mesh(triangles)
}

/// The same tetrahedron with the same orientation, listed with its inside corners first.
fn inside_first(mut corners: [usize; 4], inside: &[bool]) -> [usize; 4] {
    let mut is_mirrored = false;
    for at in [0, 1, 2, 0, 1, 0] {
        if !inside[corners[at]] && inside[corners[at + 1]] {
            corners.swap(at, at + 1);
            is_mirrored = !is_mirrored;
        }
    }
    if is_mirrored {
        let alike = if inside[corners[1]] { 0 } else { 2 };
        corners.swap(alike, alike + 1);
    }
    corners
}

/// A zero between two points, and never at either, so that no two edges give the same vertex.
fn bisect(field: impl Fn(Point3) -> f64, mut inside: Point3, mut outside: Point3) -> Point3 {
    for _ in 0..14 {
        let middle = inside.lerp(outside, 0.5);
        *(if field(middle) < 0.0 { &mut inside } else { &mut outside }) = middle;
    }
    inside.lerp(outside, 0.5)
}

/// Up to its length.
fn gradient(field: impl Fn(Point3) -> f64, point: Point3, step: f64) -> Vector3 {
    let along = |axis| Vector3::from(from_fn(|i| if i == axis { step } else { 0.0 }));
    from_fn(|axis| field(point + along(axis)) - field(point - along(axis))).into()
}
