//! Sample files, and what holds of reading any bytes at all.

use uvn_asset::{Asset, Encoding, Format, Limits, LoadError, Smoothing};
use uvn_kernel::prelude::*;
use uvn_kernel::shapes::torus;

use crate::samples::png;

/// The bytes that a writer gives.
pub fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(&mut bytes).unwrap();
    bytes
}

/// A ring at survey coordinates, with everything that a mesh can have in a file.
pub fn dressed(steps: usize) -> Mesh {
    let ring = torus(2.0, 0.7, [steps; 2]).unwrap();
    let ring =
        ring.transformed(Affine3::translation(vector3(512_000.01, 5_403_000.01, 0.0))).unwrap();
    let colors =
        (0..ring.positions().len()).map(|i| [(i % 256) as f32 / 255.0, 0.2, 1.0, 0.4]).collect();
    let ring = ring.with_colors(colors, ColorEncoding::Srgb).unwrap();
    ring.with_lines(vec![[0, 5], [5, 2]]).unwrap().with_points(vec![3, 1]).unwrap()
}

/// The asset as a file.
pub fn file_of(asset: &Asset, format: Format, encoding: Encoding) -> Vec<u8> {
    let mut bytes = Vec::new();
    asset.write(format, encoding, &mut bytes).unwrap();
    bytes
}

/// The mesh as OBJ, as PLY and STL in text, and as those two in binary.
pub fn files(mesh: &Mesh) -> [Vec<u8>; 5] {
    let asset = mesh.clone().into();
    let surface = if mesh.triangles().is_empty() { &Asset::default() } else { &asset };
    [
        file_of(&asset, Format::Obj, Encoding::Text),
        file_of(&asset, Format::Ply, Encoding::Text),
        file_of(surface, Format::Stl, Encoding::Text),
        file_of(&asset, Format::Ply, Encoding::Binary),
        file_of(surface, Format::Stl, Encoding::Binary),
    ]
}

/// Reads the bytes as a file with this extension and at most so many primitives.
pub fn read_as(extension: &str, bytes: &[u8], primitives: usize) -> Result<Asset, LoadError> {
    let name = format!("a.{extension}");
    Asset::from_files(&name, &[(&name, bytes)], Limits { primitives, ..Limits::default() })
}

/// Panics unless the bytes are refused, or give sound meshes that keep their shape when written.
pub fn check_reading(extension: &str, bytes: &[u8]) {
    const LIMIT: usize = 1000;
    let asset = match read_as(extension, bytes, LIMIT) {
        Ok(asset) => asset,
        Err(refusal) => return assert!(!refusal.to_string().contains(char::is_control)),
    };
    let mut primitives = 0;
    for part in &asset.parts {
        let mesh = &part.mesh;
        check_mesh(mesh);
        let (triangles, others) =
            (mesh.triangles().len(), mesh.lines().len() + mesh.points().len());
        assert!(triangles + others > 0, "a part is empty");
        assert!(!matches!(&part.smoothing, Smoothing::Groups(groups) if groups.len() != triangles));
        assert!(part.materials.iter().flatten().all(|&index| index < asset.materials.len()));
        primitives += triangles + others;
    }
    assert!(primitives <= LIMIT || !asset.nodes.is_empty());

    let format = Format::from_extension(format!("a.{extension}").as_ref()).unwrap_or(Format::Obj);
    let mut file = Vec::new();
    if asset.write(format, Encoding::Exact, &mut file).is_ok() {
        let [again, original] =
            [&read_as(extension, &file, usize::MAX).unwrap(), &asset].map(shape);
        let kinds = if format == Format::Stl { 1 } else { 3 };
        assert_eq!(again[..kinds], original[..kinds]);
    }
}

/// The corners of the triangles, of the lines and of the points.
fn shape(asset: &Asset) -> [Vec<Point3>; 3] {
    let mesh = asset.to_mesh().unwrap();
    [mesh.triangles().as_flattened(), mesh.lines().as_flattened(), mesh.points()]
        .map(|indices| indices.iter().map(|&index| mesh.positions()[index as usize]).collect())
}

/// Panics unless the mesh is as [`Mesh`] guarantees.
pub fn check_mesh(mesh: &Mesh) {
    let vertices = mesh.positions().len();
    assert!(mesh.positions().iter().all(|position| position.is_finite()));
    let indices = [mesh.triangles().as_flattened(), mesh.lines().as_flattened(), mesh.points()];
    assert!(indices.concat().iter().all(|&index| (index as usize) < vertices));
    let colors = mesh.colors().map(|colors| &colors.values[..]);
    let lengths =
        [mesh.normals().map(<[_]>::len), mesh.uvs().map(<[_]>::len), colors.map(<[_]>::len)];
    assert!(lengths.into_iter().flatten().all(|length| length == vertices));
    let mut normals = mesh.normals().into_iter().flatten();
    assert!(normals.all(|normal| (Vector3::from(*normal).length() - 1.0).abs() < 1e-6));
    assert!(mesh.uvs().into_iter().flatten().flatten().all(|value| value.is_finite()));
    assert!(colors.into_iter().flatten().flatten().all(|value| value.is_finite()));
}

/// Panics unless the first material of an MTL file, however faulty, has numbers that can be drawn.
pub fn check_mtl(bytes: &[u8]) {
    let library = [b"newmtl a\n", bytes].concat();
    let files = [
        ("a.obj", &b"mtllib a.mtl\nusemtl a\nv 0 0 0"[..]),
        ("a.mtl", &library),
        ("a.png", &png()),
    ];
    let asset = Asset::from_files("a.obj", &files, Limits::default()).unwrap();
    let material = &asset.materials[0];
    let colors = [material.color, material.specular, material.emissive].map(<[f32; 4]>::from);
    assert!(colors.as_flattened().iter().all(|&channel| channel.is_finite() && channel >= 0.0));
    assert!(material.color.a <= 1.0 && material.textures().all(|it| it.transform.is_finite()));
    assert!(asset.warnings.iter().all(|warning| !warning.contains(char::is_control)));
}
