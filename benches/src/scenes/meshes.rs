//! What the scenes are built of.

use std::f64::consts::{PI, TAU};

use anyhow::Result;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use uvn_raster::prelude::*;

/// Points and the triangles between them, as they are collected.
#[derive(Default)]
pub(super) struct Soup {
    pub(super) points: Vec<Point3>,
    pub(super) triangles: Vec<[u32; 3]>,
}

impl Soup {
    /// Adds a grid of `rows` × `columns` points whose rows close into rings.
    pub(super) fn add_rings(
        &mut self,
        rows: u32,
        columns: u32,
        mut point: impl FnMut(f64, f64) -> Point3,
    ) {
        let first = self.points.len() as u32;
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)))
        {
            let along = f64::from(row) / f64::from(rows - 1);
            self.points.push(point(along, TAU * f64::from(column) / f64::from(columns)));
            if row + 1 < rows {
                let [a, b] = [column, (column + 1) % columns].map(|i| first + row * columns + i);
                self.triangles.extend([[a, b, b + columns], [a, b + columns, a + columns]]);
            }
        }
    }

    pub(super) fn into_mesh(self) -> Result<Mesh> {
        Ok(Mesh::new(self.points, self.triangles)?.with_smooth_normals(degrees(60.0))?)
    }
}

pub(super) fn random_vector(rng: &mut Pcg64, reach: f64) -> Vector3 {
    [(); 3].map(|()| rng.random_range(-reach..reach)).into()
}

pub(super) fn random_turn(rng: &mut Pcg64) -> Result<Affine3> {
    let axis = random_vector(rng, 1.0).normalize()?;
    Ok(Affine3::rotation(axis, radians(rng.random_range(0.0..TAU))))
}

/// A closed, lumpy surface of about so many triangles, with `roughness` of noise at each vertex.
pub fn blob(seed: u64, triangles: u32, roughness: f64) -> Result<Mesh> {
    let mut rng = Pcg64::seed_from_u64(seed);
    let waves = [(); 6].map(|()| (random_vector(&mut rng, 5.0), rng.random_range(0.0..TAU)));
    let rows = (triangles / 4).isqrt();
    let mut soup = Soup::default();
    soup.add_rings(rows + 1, triangles / 2 / rows, |along, around| {
        let ((ring, height), (sin, cos)) =
            (radians(PI * along).sin_cos(), radians(around).sin_cos());
        let direction = vector3(ring * sin, -height, ring * cos);
        let swell: f64 =
            waves.iter().map(|(wave, phase)| libm::sin(wave.dot(direction) + phase)).sum();
        let noise = ring * roughness * rng.random_range(-1.0..1.0);
        Affine3::scale_axes([1.6, 1.0, 1.2])
            * (Point3::origin() + direction * (1.0 + 0.06 * swell + noise))
    });
    soup.into_mesh()
}
