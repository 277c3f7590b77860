//! Demo models whose parts hang on one another.

use anyhow::Result;
use uvn_raster::import::{Asset, Node, Part};
use uvn_raster::kernel::shapes;
use uvn_raster::prelude::*;

/// An asset in the making, with a node for each part.
struct Rig(Asset);

impl Rig {
    fn new() -> Self {
        Self(Vec::new().into())
    }

    /// Hangs `mesh` on `parent` at a joint, which is the mesh's origin.
    fn hang(
        &mut self,
        parent: Option<usize>,
        name: &str,
        joint: Affine3,
        mesh: &Mesh,
        material: &Material,
    ) -> usize {
        let Asset { nodes, parts, .. } = &mut self.0;
        let above = parent.map_or(Affine3::identity(), |p| nodes[p].transform.with_source());
        let (node, transform) = (nodes.len(), (above * joint).with_source());
        nodes.push(Node { name: name.into(), parent, transform });
        parts.push(Part {
            name: name.into(),
            transform,
            node: Some(node),
            material: material.clone(),
            ..mesh.clone().into()
        });
        node
    }
}

fn lift(height: f64) -> Affine3 {
    Affine3::translation(vector3(0.0, height, 0.0))
}

/// A cylinder that stands on the origin.
fn post(radius: f64, height: f64) -> Result<Mesh> {
    Ok(shapes::cylinder(radius, height, 48)?.transformed(lift(height / 2.0))?)
}

fn enamel(r: u8, g: u8, b: u8) -> Material {
    Material { specular: Color::gray(0.3), shininess: 64, ..Color::srgb(r, g, b).into() }
}

/// A desk lamp: a base, two arms, a shade and a bulb, each turning about its joint with the one before.
pub(crate) fn lamp() -> Result<Asset> {
    let (red, steel) = (enamel(200, 62, 52), enamel(176, 182, 190));
    let glow = Material { emissive: Color::linear(1.0, 0.85, 0.5), ..Color::gray(0.2).into() };
    let outline = |points: &[[f64; 2]]| {
        shapes::revolve(
            &points.iter().map(|&point| point.into()).collect::<Vec<_>>(),
            64,
            degrees(40.0),
        )
    };
    let base = outline(&[
        [0.0, 0.0],
        [5.0, 0.0],
        [5.0, 0.7],
        [4.2, 1.2],
        [1.2, 1.7],
        [0.9, 2.5],
        [0.0, 2.5],
    ])?;
    let shade = outline(&[
        [0.0, -1.6],
        [1.1, -1.3],
        [1.6, -0.4],
        [1.7, 1.2],
        [3.0, 2.6],
        [3.9, 4.4],
        [4.3, 6.4],
        [4.1, 6.4],
        [3.7, 4.5],
        [2.8, 2.8],
        [1.5, 1.6],
        [0.0, 1.6],
    ])?;
    let hinge = shapes::cylinder(1.0, 2.0, 48)?.transformed(Affine3::rotation_x(degrees(90.0)))?;
    let arm = Mesh::merged([&hinge, &post(0.45, 12.0)?])?;
    let bend = |height, angle| lift(height) * Affine3::rotation_z(degrees(angle));

    let mut rig = Rig::new();
    let base = rig.hang(None, "base", Affine3::rotation_y(degrees(10.0)), &base, &red);
    let lower = rig.hang(Some(base), "lower arm", bend(2.5, -25.0), &arm, &steel);
    let upper = rig.hang(Some(lower), "upper arm", bend(12.0, 80.0), &arm, &steel);
    let head = rig.hang(
        Some(upper),
        "shade",
        bend(12.0, 85.0) * Affine3::rotation_x(degrees(50.0)),
        &shade,
        &red,
    );
    rig.hang(Some(head), "bulb", lift(3.6), &shapes::sphere(1.7, [48, 24])?, &glow);
    Ok(rig.0)
}

/// A turning platform that carries turning platforms, which carry turning cups.
pub(crate) fn carousel() -> Result<Asset> {
    let colors =
        [enamel(214, 92, 76), enamel(226, 178, 74), enamel(84, 172, 142), enamel(92, 148, 214)];
    let cream = enamel(232, 224, 204);
    let around = |turn: f64, radius, height| {
        Affine3::rotation_y(degrees(360.0 * turn))
            * Affine3::translation(vector3(radius, height, 0.0))
    };
    let cup = shapes::tapered_cylinder(0.55, 0.85, 1.3, 32)?.transformed(lift(0.65))?;

    let mut rig = Rig::new();
    let floor = rig.hang(None, "floor", Affine3::identity(), &post(10.0, 0.6)?, &cream);
    let mast = rig.hang(Some(floor), "mast", lift(0.6), &post(0.6, 8.0)?, &cream);
    rig.hang(Some(mast), "roof", lift(9.0), &shapes::cone(5.0, 2.4, 96)?, &colors[0]);
    for (table, color) in (0..4).zip(&colors) {
        let place = around(f64::from(table) / 4.0 + 0.06, 6.0, 0.6);
        let platform = rig.hang(
            Some(floor),
            &format!("platform {}", table + 1),
            place,
            &post(3.2, 0.5)?,
            color,
        );
        for seat in 0..3 {
            let (name, color) = (
                format!("cup {}.{}", table + 1, seat + 1),
                &colors[((table + seat + 1) % 4) as usize],
            );
            rig.hang(Some(platform), &name, around(f64::from(seat) / 3.0, 1.9, 0.5), &cup, color);
        }
    }
    Ok(rig.0)
}
