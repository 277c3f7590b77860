//! Meshes, and the files that exporters would write for them.

use std::fmt::Write;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use uvn_kernel::prelude::*;
use uvn_kernel::shapes::torus;
use uvn_raster::import::{Asset, Encoding, Format, Options};

/// A closed, rough surface of about so many triangles, with `f32` positions and no attributes.
pub fn scan(triangles: usize, seed: u64) -> Mesh {
    let steps = (triangles / 4).isqrt();
    let ring = torus(3.0, 1.0, [2 * steps, steps]).unwrap().without_attributes().welded();
    let mut random = Pcg64::seed_from_u64(seed);
    let rough = |point: &Point3| {
        point.to_array().map(|x| f64::from(x as f32 + random.random_range(-1e-3..1e-3))).into()
    };
    Mesh::new(ring.positions().iter().map(rough).collect(), ring.triangles().to_vec()).unwrap()
}

/// OBJ with six decimals, as Blender and MeshLab write it. If `is_dressed`, each vertex also has
/// texture coordinates and a normal.
pub fn obj(mesh: &Mesh, is_dressed: bool) -> Vec<u8> {
    let mut text = String::new();
    for point in mesh.positions() {
        writeln!(text, "v {:.6} {:.6} {:.6}", point.x, point.y, point.z).unwrap();
    }
    if is_dressed {
        for point in mesh.positions() {
            writeln!(text, "vt {:.6} {:.6}", point.x / 8.0 + 0.5, point.z / 8.0 + 0.5).unwrap();
        }
        for normal in mesh.clone().with_smooth_normals(degrees(180.0)).unwrap().normals().unwrap() {
            writeln!(text, "vn {:.6} {:.6} {:.6}", normal.x, normal.y, normal.z).unwrap();
        }
    }
    for [a, b, c] in mesh.triangles().iter().map(|triangle| triangle.map(|vertex| vertex + 1)) {
        match is_dressed {
            true => writeln!(text, "f {a}/{a}/{a} {b}/{b}/{b} {c}/{c}/{c}").unwrap(),
            false => writeln!(text, "f {a} {b} {c}").unwrap(),
        }
    }
    text.into_bytes()
}

/// The mesh as an STL file.
pub fn stl(mesh: &Mesh, encoding: Encoding) -> Vec<u8> {
    file(mesh, Format::Stl, encoding)
}

/// The mesh as a PLY file.
pub fn ply(mesh: &Mesh, encoding: Encoding) -> Vec<u8> {
    file(mesh, Format::Ply, encoding)
}

fn file(mesh: &Mesh, format: Format, encoding: Encoding) -> Vec<u8> {
    let mut bytes = Vec::new();
    Asset::from(mesh.clone()).write(format, encoding, &mut bytes).unwrap();
    bytes
}

/// The model that a file holds.
pub fn read(bytes: &[u8]) -> Asset {
    Asset::from_bytes(bytes, &Options::default()).unwrap()
}
