//! The caps of a scene that a plane cuts.

use uvn_raster::kernel::shapes::{cuboid, torus};
use uvn_raster::prelude::*;

fn areas(scene: &Scene, height: f64) -> Result<Vec<(usize, f64)>, Error> {
    let caps = scene.caps(Plane::new(point3(0.0, height, 0.0), vector3(0.0, -1.0, 0.0))?)?;
    for (_, cap) in &caps {
        assert!(cap.corners().all(|[a, b, c]| (b - a).cross(c - a).y > 0.0), "it faces outward");
    }
    Ok(caps.iter().map(|(object, cap)| (*object, cap.area())).collect())
}

#[test]
fn each_solid_that_is_cut_gets_a_cap_even_if_it_is_mirrored() -> Result<(), Error> {
    let cube = Object::new(&cuboid([2.0; 3])?);
    let mut scene = Scene::from(cube.clone());
    scene.add(cube.clone().moved(Affine3::translation(vector3(0.0, 5.0, 0.0))));
    scene.add(cube.moved(Affine3::scale_axes([-2.0, 1.0, 1.0])));
    assert_eq!(areas(&scene, 0.5)?, [(0, 4.0), (2, 8.0)]);
    assert_eq!(areas(&scene, 4.0)?, [(1, 4.0)]);
    assert_eq!(areas(&scene, 2.0)?, []);
    Ok(())
}

#[test]
fn open_pieces_get_a_cap_only_where_they_close_each_other() -> Result<(), Error> {
    let ring = torus(2.0, 0.5, [16, 8])?;
    let every_other = |first: usize| {
        let triangles = ring.triangles()[first..].iter().step_by(2).copied();
        Mesh::new(ring.positions().to_vec(), triangles.collect())
    };
    let mut scene = Scene::from(every_other(0)?);
    assert_eq!(areas(&scene, 0.1)?, []);
    scene.add(Object::new(&every_other(1)?));
    let (pieces, whole) = (areas(&scene, 0.1)?, areas(&Scene::from(&ring), 0.1)?);
    assert!(pieces.len() == 1 && (pieces[0].1 - whole[0].1).abs() < 1e-12);
    Ok(())
}
