//! Overlays, booleans and sections.

use uvn_book::Result;
use uvn_kernel::overlay::{FillRule, Join, Operation, fill, overlay};
use uvn_kernel::prelude::*;
use uvn_kernel::shapes::{cuboid, sphere, torus};
use uvn_kernel::solid::Expression;

use crate::sketch::*;

fn draw(sketch: &mut Sketch, region: &MultiPolygon, pen: Pen) {
    for polygon in region.polygons() {
        // One path, which goes to each hole and back.
        let closed =
            polygon.rings().flat_map(|ring| ring.iter().chain([&ring[0], &polygon.outline()[0]]));
        sketch.fill(closed.copied(), pen.faded(0.25));
        polygon.rings().for_each(|ring| sketch.outline(ring.iter().copied(), pen));
    }
}

#[test]
fn overlays() -> Result {
    let star: Vec<_> =
        (0..5).map(|tip| point2(0.0, 0.0) + heading(90.0 + 144.0 * f64::from(tip))).collect();
    let square = rectangle([0.0, 1.0], [-0.6, 0.6]);
    let mut sketch = Sketch::new(4, 190.0);
    for (title, operation, rule) in [
        ("Union, non-zero", Operation::Union, FillRule::NonZero),
        ("Union, even-odd", Operation::Union, FillRule::EvenOdd),
        ("Difference", Operation::Difference, FillRule::NonZero),
        ("Xor", Operation::Xor, FillRule::NonZero),
    ] {
        sketch.panel(title, [-1.05, 1.1], [-0.9, 1.05])?;
        sketch.outline(star.iter().copied(), FAINT);
        sketch.outline(square, FAINT);
        let region = overlay([&star], operation, [square], rule)?;
        draw(&mut sketch, &region, BLUE);
    }
    sketch.check("overlays")
}

#[test]
fn offsets() -> Result {
    let corners =
        [[0.0, 0.0], [6.0, 0.0], [6.0, 4.0], [4.0, 4.0], [3.0, 1.0], [2.0, 3.0], [0.0, 3.0]];
    let region = fill([corners.map(Point2::from)], FillRule::NonZero)?;
    let mut sketch = Sketch::new(3, 200.0);
    for (title, join) in [
        ("Mitre", Join::Mitre { limit: 4.0 }),
        ("Round", Join::Round { tolerance: 0.01 }),
        ("Bevel", Join::Bevel),
    ] {
        sketch.panel(title, [-1.0, 7.0], [-0.8, 4.8])?;
        draw(&mut sketch, &region.offset(0.6, join)?, BLUE);
        sketch.outline(corners, INK);
        draw(&mut sketch, &region.offset(-0.6, join)?, CLAY);
    }
    sketch.check("offsets")
}

fn camera(eye: Point3, target: Point3, half_height: f64) -> Result<Camera> {
    let lens = Lens::orthographic_2d([-half_height, half_height], [-half_height, half_height])?;
    Ok(Camera::new(Pose::look_at(eye, target, Unit3::y())?, lens))
}

#[test]
fn booleans() -> Result {
    let corner = point3(0.8, 0.8, 0.8);
    let cube = cuboid([2.0; 3])?.without_attributes();
    let ball = sphere(1.1, [12, 8])?.transformed(Affine3::translation(corner.to_vector()))?;
    let mut sketch = Sketch::new(2, 300.0);
    // Neither result hides any of its own front from here.
    for (title, operation, toward, target, half_height) in [
        (
            "The cube less the ball",
            Operation::Difference,
            vector3(5.0, 4.0, 6.0),
            Point3::origin(),
            1.65,
        ),
        (
            "What they share, from behind",
            Operation::Intersection,
            vector3(4.0, 3.0, -5.0),
            point3(0.4, 0.4, 0.4),
            0.9,
        ),
    ] {
        sketch.view(title, camera(target + toward, target, half_height)?)?;
        let solid = Expression::new(operation, [&cube, &ball]).evaluate()?;
        for (corners @ [a, b, c], source) in solid.mesh.corners().zip(&solid.sources) {
            let (normal, pen) = ((b - a).cross(c - a).normalize()?, TINTS[source.operand as usize]);
            if normal.dot(toward) > 0.0 {
                sketch.fill(corners, pen.faded(0.3 - 0.2 * normal.y + 0.08 * normal.x));
                sketch.outline(corners, pen.wide(0.7));
            }
        }
    }
    sketch.check("booleans")
}

#[test]
fn layers() -> Result {
    let ring = torus(1.0, 0.4, [48, 24])?.transformed(Affine3::rotation_x(degrees(35.0)))?;
    let heights: Vec<_> = steps(-0.9, 0.9, 12).collect();
    let layers = ring.layers(Unit3::y(), &heights)?;
    let mut sketch = Sketch::new(3, 220.0);
    sketch.view("Thirteen layers", camera(point3(6.0, 2.0, 2.0), Point3::origin(), 1.35)?)?;
    for (number, layer) in layers.iter().enumerate() {
        let pen =
            [(6, CLAY), (8, JADE)].iter().find(|own| own.0 == number).map_or(FAINT, |own| own.1);
        for ring in layer.polygons.polygons().iter().flat_map(Polygon::rings) {
            sketch.outline(ring.iter().map(|&corner| layer.place(corner)), pen);
        }
    }
    for (title, number, pen) in [("The middle one", 6, CLAY), ("Two above it", 8, JADE)] {
        sketch.panel(title, [-1.5, 1.5], [-1.5, 1.5])?;
        draw(&mut sketch, &layers[number].polygons, pen);
    }
    sketch.check("layers")
}
