//! Vertex normals against the surfaces that they stand for.

use approx::assert_abs_diff_eq;
use uvn_kernel::prelude::*;

/// The side of a prism, each of whose quads is cut along the diagonal that `rises` chooses.
fn prism(rises: fn(u32) -> bool) -> Mesh {
    let corner = |index: u32| {
        let (sin, cos) = degrees(f64::from(index / 2 * 30)).sin_cos();
        point3(cos, sin, f64::from(index % 2 * 2))
    };
    let triangles = (0..12).flat_map(|side| {
        let [a, b, c, d] = [0, 2, 3, 1].map(|step| (2 * side + step) % 24);
        if rises(side) { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] }
    });
    Mesh::new((0..24).map(corner).collect(), triangles.collect()).unwrap()
}

#[test]
fn normals_do_not_depend_on_how_polygons_were_cut() -> Result<(), Error> {
    for mesh in [prism(|_| true), prism(|side| side % 3 == 0)] {
        let by_group = mesh.clone().with_smoothing_groups(&[1; 24])?;
        for smooth in [mesh.with_smooth_normals(degrees(35.0))?, by_group] {
            for (position, normal) in smooth.positions().iter().zip(smooth.normals().unwrap()) {
                assert_abs_diff_eq!(**normal, vector3(position.x, position.y, 0.0), epsilon = 1e-7);
            }
        }
    }
    Ok(())
}

#[test]
fn each_face_weighs_by_its_angle() -> Result<(), Error> {
    for angle in 1..180 {
        // A right angle that faces +y, beside this one that faces +z.
        let (sin, cos) = degrees(f64::from(angle)).sin_cos();
        let corners = [[0.0; 3], [5.0, 0.0, 0.0], [cos, sin, 0.0], [0.0, 0.0, 3.0]];
        let fold: Mesh = Mesh::new(corners.map(Point3::from).into(), vec![[0, 1, 2], [0, 3, 1]])?;
        let normal = fold.with_smooth_normals(degrees(180.0))?.normals().unwrap()[0];
        assert_abs_diff_eq!(normal.z / normal.y, f64::from(angle) / 90.0, epsilon = 1e-7);
    }
    Ok(())
}

#[test]
fn normals_behind_their_faces_are_brought_to_the_front() -> Result<(), Error> {
    let smooth = prism(|_| true).with_smooth_normals(degrees(35.0))?;
    assert!(!smooth.has_normals_behind());
    let mut triangles = smooth.triangles().to_vec();
    triangles[..6].iter_mut().for_each(|triangle| triangle.reverse());
    let normals = smooth.normals().unwrap().to_vec();
    let mixed = Mesh::new(smooth.positions().to_vec(), triangles)?.with_normals(normals)?;
    assert!(mixed.has_normals_behind());

    let mended = mixed.clone().with_normals_in_front()?;
    assert!(!mended.has_normals_behind() && mended.corners().eq(mixed.corners()));
    assert_eq!(mended.positions().len(), 24 + 4, "only the two seams are copied");
    Ok(())
}
