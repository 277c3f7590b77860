//! Sample files, and what holds of reading any bytes at all.

use uvn_kernel::formats::*;
use uvn_kernel::prelude::*;
use uvn_kernel::shapes::torus;

/// The bytes that a writer gives.
pub fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(&mut bytes).unwrap();
    bytes
}

/// A ring at survey coordinates, with everything that a mesh can have in a file.
pub fn dressed(steps: usize) -> Mesh<Model> {
    let ring = torus(2.0, 0.7, [steps; 2]).unwrap();
    let ring =
        ring.transformed(Affine3::translation(vector3(512_000.01, 5_403_000.01, 0.0))).unwrap();
    let colors =
        (0..ring.positions().len()).map(|i| [1.0 / (i + 1) as f32, 0.2, 1.0, 0.5]).collect();
    let ring = ring.with_colors(colors, ColorEncoding::Srgb).unwrap().in_space();
    ring.with_lines(vec![[0, 5], [5, 2]]).unwrap().with_points(vec![3, 1]).unwrap()
}

/// The mesh in every format and encoding.
pub fn files(mesh: &Mesh<Model>) -> [Vec<u8>; 5] {
    let contents = Contents { parts: vec![mesh.clone().into()], ..Contents::default() };
    [
        written(|out| write_obj(&contents, out)),
        written(|out| write_ply(mesh, Encoding::Text, out)),
        written(|out| write_stl(mesh, Encoding::Text, out)),
        written(|out| write_ply(mesh, Encoding::Binary, out)),
        written(|out| write_stl(mesh, Encoding::Binary, out)),
    ]
}

/// Panics unless the bytes are refused, or give sound meshes that keep their shape when written.
pub fn check_reading(format: Format, bytes: &[u8]) {
    const LIMIT: usize = 1000;
    let contents = match format.read(bytes, LIMIT) {
        Ok(contents) => contents,
        Err(refusal) => return assert!(!refusal.to_string().contains(char::is_control)),
    };
    let (mut primitives, encoding) = (0, Encoding::Exact);
    for Part { mesh, smoothing_groups, .. } in &contents.parts {
        check_mesh(mesh);
        let (triangles, others) =
            (mesh.triangles().len(), mesh.lines().len() + mesh.points().len());
        assert!(triangles + others > 0, "a part is empty");
        assert!(smoothing_groups.as_ref().is_none_or(|groups| groups.len() == triangles));
        primitives += triangles + others;
    }
    assert!(primitives <= LIMIT);

    let files = match format {
        Format::Obj => vec![written(|out| write_obj(&contents, out))],
        _ => Vec::from_iter(contents.parts.iter().map(|part| match format {
            Format::Ply => written(|out| write_ply(&part.mesh, encoding, out)),
            _ => written(|out| write_stl(&part.mesh, encoding, out)),
        })),
    };
    let again = files.iter().flat_map(|file| format.read(file, MAX_PRIMITIVES).unwrap().parts);
    assert_eq!(shape(again), shape(contents.parts));
}

/// The corners of the triangles, of the lines and of the points.
fn shape(parts: impl IntoIterator<Item = Part>) -> [Vec<Point3<Model>>; 3] {
    let mut shape = [const { Vec::new() }; 3];
    for Part { mesh, .. } in parts {
        let indices = [mesh.triangles().as_flattened(), mesh.lines().as_flattened(), mesh.points()];
        for (corners, indices) in shape.iter_mut().zip(indices) {
            corners.extend(indices.iter().map(|&index| mesh.positions()[index as usize]));
        }
    }
    shape
}

/// Panics unless the mesh is as [`Mesh`] guarantees.
pub fn check_mesh(mesh: &Mesh<Model>) {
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

/// Panics unless writing the materials gives them back, but for names that the writer mends.
pub fn check_mtl(bytes: &[u8]) {
    let (materials, _) = read_mtl(bytes);
    let (again, faults) = read_mtl(&written(|out| write_mtl(&materials, out)));
    assert_eq!((again.len(), faults), (materials.len(), vec![]));
    for (material, again) in materials.iter().zip(&again) {
        let maps = [&material.diffuse_map, &material.emissive_map, &material.opacity_map];
        let mut names = maps.into_iter().flatten().map(|map| &map.path).chain([&material.name]);
        if !names.any(|name| name.ends_with(b"\\") || name.iter().any(u8::is_ascii_control)) {
            assert_eq!(material, again);
        }
    }
}
