//! Points, vectors and transforms.

use uvn_book::Result;
use uvn_kernel::prelude::*;

use crate::sketch::*;

const O: Point2 = point2(0.0, 0.0);

#[test]
fn products() -> Result {
    let mut sketch = Sketch::new(2, 240.0);
    sketch.panel("", [-0.5, 6.0], [-0.7, 4.0])?;
    let (a, b) = (vector2(2.6, 3.4), vector2(5.5, 1.0));
    let foot = O + a.project_onto(b)?;
    sketch.line(arc(O, 0.9, [10.3, 52.6]), INK);
    sketch.arrow(O, O + b, CLAY);
    sketch.arrow(O, O + a, BLUE);
    sketch.arrow(O, foot, JADE.wide(3.5));
    sketch.arrow(foot, O + a, JADE.dashed());
    sketch.symbol(O + a * 0.6, [-14, 8], "a", BLUE);
    sketch.symbol(O + b, [0, -16], "b", CLAY);
    sketch.symbol(O + heading(31.0) * 1.2, [0, 0], "θ", INK);
    sketch.note(O.lerp(foot, 0.55), [4, -18], "along b", JADE);
    sketch.note(foot.lerp(O + a, 0.5), [36, 4], "across b", JADE);

    let (origin, a, b) = (Point3::origin(), vector3(0.6, 0.0, 1.2), vector3(1.5, 0.0, 0.0));
    let pose = Pose::look_at(point3(1.5, 4.5, 8.0), point3(0.9, 0.55, 0.0), Unit3::y())?;
    sketch.view("", Camera::new(pose, Lens::perspective(degrees(17.5), 1.0, 1.0, 20.0)?))?;
    sketch.shape([origin, origin + a, origin + a + b, origin + b], JADE.dashed());
    for (vector, name, offset, pen) in
        [(a, "a", [-18, 0], BLUE), (b, "b", [4, 14], CLAY), (a.cross(b), "a × b", [36, -8], JADE)]
    {
        sketch.arrow(origin, origin + vector, pen);
        sketch.symbol(origin + vector, offset, name, pen);
    }
    sketch.check("products")
}

#[test]
fn barycentric() -> Result {
    let corners = [O, point2(8.0, 0.0), point2(2.0, 4.0)];
    let point = point2(2.5, 1.0);
    let weights = point.barycentric_on_triangle(corners)?;
    let mut sketch = Sketch::new(1, 260.0);
    sketch.panel("", [-0.5, 8.5], [-0.4, 4.5])?;
    let names = [("A", "α", [-14, -4]), ("B", "β", [16, -4]), ("C", "γ", [0, 16])];
    for (i, (corner, weight, offset)) in names.into_iter().enumerate() {
        let opposite = [point, corners[(i + 1) % 3], corners[(i + 2) % 3]];
        sketch.fill(opposite, TINTS[i].faded(0.22));
        sketch.outline(opposite, INK);
        let middle = Point2::centroid(&opposite)?;
        sketch.symbol(middle, [-16, 0], weight, TINTS[i]);
        sketch.note(middle, [10, 0], &weights[i].to_string(), TINTS[i]);
        sketch.symbol(corners[i], offset, corner, TINTS[i]);
    }
    corners.into_iter().zip(TINTS).for_each(|(corner, pen)| sketch.dot(corner, pen));
    sketch.dot(point, INK.wide(2.0));
    sketch.symbol(point, [12, 12], "P", INK);
    sketch.check("barycentric")
}

/// It has no symmetry, so every transform shows.
fn letter(transform: Affine2) -> [Point2; 10] {
    [[0, 0], [2, 0], [2, 4], [5, 4], [5, 6], [2, 6], [2, 8], [7, 8], [7, 10], [0, 10]]
        .map(|corner| transform * Point2::from(corner.map(|tenths| f64::from(tenths) / 10.0)))
}

fn axes(sketch: &mut Sketch, x: [f64; 2], y: [f64; 2]) {
    sketch.line(x.map(|x| [x, 0.0]), FAINT);
    sketch.line(y.map(|y| [0.0, y]), FAINT);
}

#[test]
fn elementary() -> Result {
    let mut sketch = Sketch::new(5, 190.0);
    for (title, transform) in [
        ("translate", Affine2::translation(vector2(0.5, 0.55))),
        ("scale", Affine2::scale_axes([1.5, 0.6])),
        ("rotate", Affine2::rotation(degrees(35.0))),
        ("shear", Affine2::shear_x(0.7)),
        ("reflect", Affine2::reflection(Normal2::x())),
    ] {
        let (x, y) = (if title == "reflect" { [-1.25, 1.25] } else { [-0.8, 1.7] }, [-0.4, 2.0]);
        sketch.panel(title, x, y)?;
        axes(&mut sketch, [x[0] + 0.1, x[1] - 0.1], y);
        sketch.fill(letter(Affine2::identity()), FAINT);
        sketch.shape(letter(transform), BLUE.wide(1.2));
        for (axis, pen) in transform.axes().into_iter().zip([CLAY, JADE]) {
            sketch.arrow(transform.origin(), transform.origin() + axis, pen);
        }
    }
    sketch.check("elementary")
}

#[test]
fn order() -> Result {
    let (turn, slide) = (Affine2::rotation(degrees(45.0)), Affine2::translation(vector2(2.2, 0.0)));
    let mut sketch = Sketch::new(2, 250.0);
    for (title, first, second) in
        [("turn.then(slide)", turn, slide), ("slide.then(turn)", slide, turn)]
    {
        sketch.panel(title, [-1.0, 3.3], [-0.3, 3.0])?;
        axes(&mut sketch, [-0.9, 3.2], [-0.3, 2.8]);
        let way = if second == turn { arc(O, 2.2, [0.0, 45.0]) } else { vec![] };
        sketch.line([vec![O, slide.origin()], way].concat(), INK.dashed());
        sketch.fill(letter(Affine2::identity()), FAINT);
        sketch.outline(letter(first), BLUE.dashed());
        sketch.shape(letter(first.then(second)), BLUE);
    }
    sketch.check("order")
}

#[test]
fn normals() -> Result {
    let squash = Affine2::scale_axes([1.5, 0.55]);
    let mut sketch = Sketch::new(3, 210.0);
    for (title, of_points, of_normals, pen) in [
        ("a circle", Affine2::identity(), Affine2::identity(), JADE),
        ("normals moved as vectors", squash, squash, CLAY),
        ("by the inverse transpose", squash, inverse_transpose(squash)?, JADE),
    ] {
        sketch.panel(title, [-2.1, 2.1], [-1.6, 1.6])?;
        sketch.shape(arc(O, 1.0, [0.0, 360.0]).into_iter().map(|point| of_points * point), BLUE);
        for outward in steps(0.0, 337.5, 15).map(heading) {
            let foot = of_points * (O + outward);
            sketch.arrow(foot, foot + (of_normals * outward).normalize()? * 0.52, pen.wide(1.3));
        }
    }
    sketch.check("normals")
}

fn inverse_transpose(linear: Affine2) -> Result<Affine2> {
    Ok(Affine2::from_columns(linear.inverse()?.to_rows())?)
}
