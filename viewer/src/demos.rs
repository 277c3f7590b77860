//! The models that `demo:NAME` stands for.

use anyhow::{Context, Result};
use uvn_raster::kernel::primitives::Polygon;
use uvn_raster::kernel::shapes::{self, Ends, Platonic};
use uvn_raster::prelude::*;

use crate::rigs;

/// A name, and how to build the model.
type Demo = (&'static str, fn() -> Result<Asset>);

const CLAY: [u8; 3] = [214, 120, 70];
const GOLD: [u8; 3] = [226, 178, 74];
const JADE: [u8; 3] = [84, 172, 142];
const SKY: [u8; 3] = [92, 148, 214];
const PLUM: [u8; 3] = [170, 104, 176];

pub(crate) const DEMOS: &[Demo] = &[
    ("teapot", || glazed(shapes::teapot(12)?, SKY)),
    ("lamp", rigs::lamp),
    ("carousel", rigs::carousel),
    ("tetrahedron", || glazed(Platonic::Tetrahedron.mesh(1.0)?, CLAY)),
    ("cube", || glazed(shapes::cuboid([1.0; 3])?, GOLD)),
    ("octahedron", || glazed(Platonic::Octahedron.mesh(1.0)?, JADE)),
    ("dodecahedron", || glazed(Platonic::Dodecahedron.mesh(1.0)?, PLUM)),
    ("icosahedron", || glazed(Platonic::Icosahedron.mesh(1.0)?, SKY)),
    ("sphere", || glazed(shapes::sphere(1.0, [96, 48])?, JADE)),
    ("torus", || glazed(shapes::torus(1.0, 0.4, [96, 48])?, CLAY)),
    ("cone", || glazed(shapes::cone(1.0, 2.0, 192)?, GOLD)),
    ("cylinder", || glazed(shapes::cylinder(1.0, 2.0, 96)?, SKY)),
    ("tapered-cylinder", || glazed(shapes::tapered_cylinder(1.0, 0.6, 1.6, 96)?, PLUM)),
    ("grid", || glazed(laid_flat(&shapes::grid([2.0; 2], [16; 2])?)?, JADE)),
    ("ripple", || glazed(ripple()?, SKY)),
    ("mobius", || glazed(mobius()?, GOLD)),
    ("patch", || glazed(patch()?, PLUM)),
    ("blob", || glazed(blob()?, JADE)),
    ("gear", || glazed(gear()?, GOLD)),
    ("vase", || glazed(vase()?, CLAY)),
    ("helix", || glazed(helix()?, SKY)),
    ("knot", || glazed(knot()?, PLUM)),
];

pub(crate) fn find(name: &str) -> Result<&'static Demo> {
    DEMOS.iter().find(|(known, _)| *known == name).with_context(|| {
        let names: Vec<_> = DEMOS.iter().map(|&(name, _)| name).collect();
        format!("there is no demo:{name}; there are {}", names.join(", "))
    })
}

pub(crate) fn build(name: &str) -> Result<Asset> {
    let mut asset = find(name)?.1()?;
    if let [only] = &mut asset.parts[..] {
        only.name = name.into();
    }
    Ok(asset)
}

fn glazed(mesh: Mesh, [r, g, b]: [u8; 3]) -> Result<Asset> {
    Ok(Asset { default_material: Some(rigs::enamel("glaze", r, g, b)), ..mesh.into() })
}

/// Turns a shape that faces +z to face up.
fn laid_flat(mesh: &Mesh) -> Result<Mesh> {
    Ok(mesh.transformed(Affine3::rotation_x(degrees(-90.0)))?)
}

/// The sine and cosine of so many full turns.
fn turns(count: f64) -> (f64, f64) {
    degrees(360.0 * count).sin_cos()
}

/// A height field.
fn ripple() -> Result<Mesh> {
    let height = |x: f64, y: f64| {
        let radius = vector2(x, y).length();
        0.3 * turns(2.5 * radius).1 / (1.0 + 14.0 * radius * radius)
    };
    laid_flat(&shapes::height_field([-1.0, 1.0], [-1.0, 1.0], height, [128; 2])?)
}

/// A parametric surface.
fn mobius() -> Result<Mesh> {
    let point = |u: f64, v: f64| {
        let ((sin, cos), (rise, out), across) = (turns(u), turns(u / 2.0), 0.7 * (v - 0.5));
        point3((1.0 + across * out) * sin, across * rise, (1.0 + across * out) * cos)
    };
    Ok(shapes::parametric(point, [192, 12])?)
}

fn patch() -> Result<Mesh> {
    let heights = [
        [0.0, 0.9, -0.6, 0.2],
        [0.4, 1.6, 0.2, -0.5],
        [-0.4, 0.3, 1.4, 0.8],
        [0.5, -0.2, 0.9, 0.3],
    ];
    let row = |j: usize| [0, 1, 2, 3].map(|i| point3(i as f64, j as f64, heights[j][i]));
    Ok(shapes::bezier_patch([0, 1, 2, 3].map(row), [48; 2])?)
}

/// An implicit surface: four balls that melt into each other.
fn blob() -> Result<Mesh> {
    let balls = [
        ([-0.6, -0.3, 0.3], 0.42),
        ([0.6, -0.3, 0.2], 0.36),
        ([0.0, 0.6, 0.0], 0.33),
        ([0.1, -0.3, -0.7], 0.3),
    ];
    let field = |point: Point3| {
        let pull = |(center, size): ([f64; 3], f64)| {
            size * size / ((point - Point3::from(center)).length_squared() + 0.01)
        };
        1.0 - balls.map(pull).iter().sum::<f64>()
    };
    let bounds = Aabb::around([point3(-1.3, -1.3, -1.3), point3(1.3, 1.3, 1.3)])?;
    Ok(shapes::implicit_surface(field, bounds, [56; 3])?)
}

/// An extrusion with a hole.
fn gear() -> Result<Mesh> {
    let polar = |radius: f64, turn: f64| point2(radius * turns(turn).1, radius * turns(turn).0);
    let tooth = [(0.8, 0.0), (1.0, 0.18), (1.0, 0.42), (0.8, 0.6)];
    let teeth =
        (0..14).flat_map(|i| tooth.map(|(radius, at)| polar(radius, (f64::from(i) + at) / 14.0)));
    let bore = (0..64).map(|i| polar(0.35, f64::from(i) / 64.0));
    let plan = Polygon::from_rings([teeth.collect::<Vec<_>>(), bore.collect()])?;
    laid_flat(&shapes::extrude(&plan, 0.3, degrees(30.0))?)
}

/// A surface of revolution, with an inside.
fn vase() -> Result<Mesh> {
    let control = [[0.35, 0.0], [1.0, 0.5], [1.1, 1.2], [-0.25, 1.4], [0.2, 1.8], [0.42, 2.0]]
        .map(Point2::from);
    let outside = (0..=64_u8).map(|step| shapes::bezier(control, f64::from(step) / 64.0));
    let inside = outside.clone().skip(2).rev().map(|point: Point2| point - vector2(0.04, 0.0));
    let mut outline: Vec<_> = [point2(0.0, 0.0)].into_iter().chain(outside).chain(inside).collect();
    outline.push(point2(0.0, outline[outline.len() - 1].y));
    Ok(shapes::revolve(&outline, 96, degrees(35.0))?)
}

/// A tube by Frenet frames.
fn helix() -> Result<Mesh> {
    let curve = |t: f64| point3(turns(4.0 * t).0, 2.4 * t, turns(4.0 * t).1);
    Ok(shapes::tube(&shapes::frenet_frames(curve, 320)?, |_| 0.16, 24, Ends::Capped)?)
}

/// A trefoil, as a tube by rotation-minimizing frames.
fn knot() -> Result<Mesh> {
    let curve = |t: f64| {
        let (once, twice) = (turns(t), turns(2.0 * t));
        point3(once.0 + 2.0 * twice.0, once.1 - 2.0 * twice.1, -turns(3.0 * t).0)
    };
    Ok(shapes::tube(&shapes::rotation_minimizing_frames(curve, 320)?, |_| 0.5, 32, Ends::Capped)?)
}
