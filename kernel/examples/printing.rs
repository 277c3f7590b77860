//! Prepares a faulty model for a 3D printer: mends it, checks it, weighs it and lightens it.
//!
//! `cargo run -p uvn-kernel --example printing`

use uvn_kernel::bvh::RayQuery;
use uvn_kernel::mesh::face_normal;
use uvn_kernel::prelude::*;
use uvn_kernel::shapes::sphere;
use uvn_kernel::simplify::Simplification;

/// Grams of PLA in a cubic millimetre.
const DENSITY: f64 = 1.24e-3;

/// A hollow ball, in millimetres, whose cavity is off centre and faces the wrong way, and whose
/// skin has a hole.
fn faulty_model() -> Result<Mesh, Error> {
    let skin = sphere(20.0, [96, 48])?;
    let mut triangles = skin.triangles().to_vec();
    triangles.drain(4000..4006);
    let cavity =
        sphere(17.0, [96, 48])?.transformed(Affine3::translation(vector3(0.0, 2.0, 0.0)))?;
    Mesh::merged([&Mesh::new(skin.positions().to_vec(), triangles)?, &cavity])
}

// ANCHOR: mend
fn mend(model: Mesh) -> Result<Mesh, Error> {
    let welded = model.without_attributes().welded_within(1e-4)?;
    // Filling needs neighbours to agree, and only closed shells can be told to be cavities.
    welded.oriented()?.with_holes_filled(100)?.oriented()
}
// ANCHOR_END: mend

// ANCHOR: walls
/// The shortest way through the material, straight in from the middle of a triangle.
fn thinnest_wall(solid: &Mesh, bvh: &Bvh) -> Result<f64, Error> {
    let mut thinnest = f64::INFINITY;
    for corners @ [a, b, c] in solid.corners() {
        let Ok(normal) = face_normal(&corners) else { continue };
        let inward = Ray::new(a.lerp(b.lerp(c, 0.5), 2.0 / 3.0), -normal)?;
        // The ray may meet its own triangle first, from the front. It leaves from a back.
        let hits = bvh.all_hits(RayQuery::within(inward, ..thinnest)?);
        if let Some(exit) = hits.iter().find(|hit| !hit.front) {
            thinnest = exit.t;
        }
    }
    Ok(thinnest)
}
// ANCHOR_END: walls

fn main() -> Result<(), Error> {
    let model = faulty_model()?;
    if let Err(fault) = model.volume() {
        println!("as it came: {fault}");
    }
    // ANCHOR: report
    let solid = mend(model)?;
    let bvh = Bvh::new(&solid);
    let mass = solid.mass_properties()?;
    let wall = thinnest_wall(&solid, &bvh)?;
    println!("{} shells", solid.topology().components);
    println!("{} self-intersections", bvh.self_intersections().len());
    println!("{:.1} g, centred at {:.2?}", mass.volume * DENSITY, mass.center_of_mass);
    println!("fits in {:.1?} mm", solid.oriented_bounds()?.size());
    println!("thinnest wall {wall:.2} mm");
    // ANCHOR_END: report

    // ANCHOR: lighten
    let light = solid.simplified(Simplification::within(0.2))?;
    let is_sound = light.topology().is_closed && Bvh::new(&light).self_intersections().is_empty();
    println!("{} of {} triangles are enough", light.triangles().len(), solid.triangles().len());
    // ANCHOR_END: lighten

    assert!(is_sound && (wall - 1.0).abs() < 0.01 && (mass.volume / 12_931.0 - 1.0).abs() < 0.01);
    Ok(())
}

#[test]
fn runs() -> Result<(), Error> {
    main()
}
