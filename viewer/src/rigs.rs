//! Demo models whose parts hang on one another.

use anyhow::Result;
use uvn_raster::import::{Animation, Channel, Interpolation, Keyframes, Node, Part, Target};
use uvn_raster::kernel::shapes;
use uvn_raster::prelude::*;

/// An asset in the making, with a node for each part.
#[derive(Default)]
struct Rig(Asset);

impl Rig {
    /// Hangs `mesh` on `parent` at a joint, which is the mesh's origin.
    fn hang(
        &mut self,
        parent: Option<usize>,
        name: &str,
        joint: Affine3,
        mesh: &Mesh,
        material: &Material,
    ) -> usize {
        let Asset { nodes, parts, materials, .. } = &mut self.0;
        if !materials.contains(material) {
            materials.push(material.clone());
        }
        let (index, materials) =
            (nodes.len(), vec![materials.iter().position(|it| it == material)]);
        let transform = joint.into();
        nodes.push(Node {
            name: name.into(),
            parent,
            transform,
            parts: index..index + 1,
            ..Node::default()
        });
        parts.push(Part { name: name.into(), materials, ..mesh.clone().into() });
        index
    }

    /// The asset, with an animation of a demo's hinges that comes round after so many seconds.
    fn animated(mut self, demo: &str, seconds: u16) -> Result<Asset> {
        const KEYS_A_SECOND: u16 = 16;
        let times =
            (0..=seconds * KEYS_A_SECOND).map(|key| f32::from(key) / f32::from(KEYS_A_SECOND));
        let mut channels = Vec::new();
        for (index, node) in self.0.nodes.iter().enumerate() {
            let Some((axis, motion)) = hinge(demo, &node.name) else { continue };
            let mut values = Vec::new();
            for time in times.clone() {
                let turn = Rotation::new(axis, motion.angle_at(time.into()))?;
                values.extend(
                    turn.then(node.transform.trs().rotation).to_quaternion().map(|it| it as f32),
                );
            }
            let (times, values) = (times.clone().collect(), values.into());
            let keyframes = Keyframes { interpolation: Interpolation::Linear, times, values };
            channels.push(Channel { node: index, target: Target::Rotation, keyframes });
        }
        self.0.animations.push(Animation { name: "hinges".into(), channels });
        Ok(self.0)
    }
}

#[derive(Clone, Copy)]
enum Motion {
    Spin { degrees_a_second: f64 },
    Sway { degrees: f64, seconds: f64 },
}

impl Motion {
    fn angle_at(self, time: f64) -> Angle {
        degrees(match self {
            Self::Spin { degrees_a_second } => degrees_a_second * time,
            Self::Sway { degrees: most, seconds } => {
                most * degrees(360.0 * time / seconds).sin_cos().0
            }
        })
    }
}

/// The axis and the motion of a demo's node, if it turns about only one.
fn hinge<S: Space>(demo: &str, node: &str) -> Option<(Unit3<S>, Motion)> {
    let spin = |degrees_a_second| Motion::Spin { degrees_a_second };
    let sway = |degrees, seconds| Motion::Sway { degrees, seconds };
    Some(match (demo, node.split(' ').next()?) {
        ("lamp", "base") => (Unit3::y(), sway(35.0, 9.0)),
        ("lamp", "lower") => (Unit3::z(), sway(12.0, 4.5)),
        ("lamp", "upper") => (Unit3::z(), sway(-16.0, 3.0)),
        ("carousel", "floor") => (Unit3::y(), spin(20.0)),
        ("carousel", "platform") => (Unit3::y(), spin(-70.0)),
        ("carousel", "cup") => (Unit3::y(), spin(160.0)),
        _ => return None,
    })
}

#[cfg(feature = "window")]
pub(crate) fn hinge_axis(demo: &str, node: &str) -> Option<Unit3<Model>> {
    hinge(demo, node).map(|(axis, _)| axis)
}

fn lift(height: f64) -> Affine3 {
    Affine3::translation(vector3(0.0, height, 0.0))
}

/// A cylinder that stands on the origin.
fn post(radius: f64, height: f64) -> Result<Mesh> {
    Ok(shapes::cylinder(radius, height, 48)?.transformed(lift(height / 2.0))?)
}

pub(crate) fn enamel(name: &str, r: u8, g: u8, b: u8) -> Material {
    Material {
        name: Some(name.into()),
        specular: Color::gray(0.3),
        shininess: 64,
        ..Color::srgb(r, g, b).into()
    }
}

/// A desk lamp: a base, two arms, a shade and a bulb, each turning about its joint with the one before.
pub(crate) fn lamp() -> Result<Asset> {
    let (red, steel) = (enamel("red", 200, 62, 52), enamel("steel", 176, 182, 190));
    let glow = Material {
        name: Some("glow".into()),
        emissive: Color::linear(1.0, 0.85, 0.5),
        ..Color::gray(0.2).into()
    };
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

    let mut rig = Rig::default();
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
    rig.animated("lamp", 9)
}

/// A turning platform that carries turning platforms, which carry turning cups.
pub(crate) fn carousel() -> Result<Asset> {
    let colors = [
        enamel("coral", 214, 92, 76),
        enamel("gold", 226, 178, 74),
        enamel("jade", 84, 172, 142),
        enamel("sky", 92, 148, 214),
    ];
    let cream = enamel("cream", 232, 224, 204);
    let around = |turn: f64, radius, height| {
        Affine3::rotation_y(degrees(360.0 * turn))
            * Affine3::translation(vector3(radius, height, 0.0))
    };
    let cup = shapes::tapered_cylinder(0.55, 0.85, 1.3, 32)?.transformed(lift(0.65))?;

    let mut rig = Rig::default();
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
    rig.animated("carousel", 36)
}
