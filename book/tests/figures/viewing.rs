//! Cameras, projection and clipping.

use uvn_book::Result;
use uvn_kernel::shapes::extrude;
use uvn_raster::prelude::*;

use crate::pixels::squares;
use crate::sketch::*;

/// The corners of what a camera sees at one distance.
fn window(camera: Camera, distance: f64) -> Result<Vec<Point3>> {
    let corners = rectangle([0.0, 1.0], [0.0, 1.0]).into_iter();
    corners
        .map(|at| Ok(camera.unproject(at.in_space(), distance, Viewport::new(1.0, 1.0)?)?))
        .collect()
}

fn pyramid(sketch: &mut Sketch, apex: Point3, base: Vec<Point3>, pen: Pen) {
    base.iter().for_each(|&corner| sketch.line([apex, corner], pen));
    sketch.outline(base, pen);
}

/// The faces of a convex mesh that face an eye, each in the colour for its normal in `colored`.
fn solid(sketch: &mut Sketch, mesh: &Mesh, colored: &Mesh, eye: Point3) -> Result {
    for (corners, original) in mesh.corners().zip(colored.corners()) {
        if Plane::through(corners)?.side(eye)? == Sign::Positive {
            sketch.fill(corners, tint(original)?.faded(0.9));
            sketch.outline(corners, tint(original)?.wide(0.7));
        }
    }
    Ok(())
}

fn tint(face: [Point3; 3]) -> Result<Pen> {
    let normal = Triangle::new(face)?.normal();
    Ok(match normal.to_array().map(Sign::of) {
        [_, Sign::Positive, _] => CLAY,
        [Sign::Zero, ..] => GOLD,
        _ => BLUE,
    })
}

fn tripod(sketch: &mut Sketch, length: f64) {
    for axis in Affine3::scale(length).axes() {
        sketch.arrow(Point3::origin(), Point3::origin() + axis, INK.wide(1.0));
    }
}

#[test]
fn pipeline() -> Result {
    let gable = Polygon::new([[-0.5, 0.0], [0.5, 0.0], [0.5, 0.7], [0.0, 1.2], [-0.5, 0.7]])?;
    let house = extrude(&gable, 1.0, degrees(0.0))?;
    let placement =
        Affine3::translation(vector3(0.0, 0.0, -1.0)) * Affine3::rotation_y(degrees(-10.0));
    let placed = house.transformed(placement)?;
    let pose = Pose::look_at(point3(1.9, 1.7, 2.3), point3(0.0, 0.5, -0.5), Unit3::y())?;
    let camera = Camera::new(pose, Lens::perspective(degrees(30.0), 1.0, 2.2, 4.5)?);

    let mut sketch = Sketch::new(5, 170.0);
    let onlooker =
        |sketch: &mut Sketch, title, from: [f64; 3], points: &[Point3]| -> Result<Point3> {
            let eye = Point3::centroid(points)? + Vector3::from(from) * 4.0;
            let framing = Framing { eye: Some(eye), ..Framing::default() };
            sketch.view(title, framing.fit(points.iter().copied(), 1.05)?).map(|()| eye)
        };
    let tips = |length| Affine3::scale(length).axes().map(|axis| Point3::origin() + axis);

    let eye =
        onlooker(&mut sketch, "Model", [4.0, 3.0, 6.0], &[house.positions(), &tips(1.7)].concat())?;
    tripod(&mut sketch, 1.7);
    solid(&mut sketch, &house, &house, eye)?;

    for (title, to_space) in [("World", Affine3::identity()), ("View", pose.view().with_target())] {
        let mesh = placed.transformed(to_space)?;
        let base: Vec<_> =
            window(camera, 4.5)?.into_iter().map(|corner| to_space * corner).collect();
        let apex = to_space * pose.eye();
        let from = if title == "View" { [6.0, 2.5, 2.5] } else { [-3.0, 3.0, 6.0] };
        let eye = onlooker(&mut sketch, title, from, &[&base[..], &[apex], &tips(1.5)].concat())?;
        tripod(&mut sketch, 1.5);
        solid(&mut sketch, &mesh, &house, eye)?;
        pyramid(&mut sketch, apex, base, JADE.wide(0.9));
        sketch.dot(apex, JADE.wide(1.5));
    }

    // Reversed depth grows towards the eye, which keeps the axes right-handed.
    let to_box =
        |&point: &Point3| Ok((camera.view_projection(OneToZero) * point).to_ndc()?.in_space());
    let divided = placed.positions().iter().map(to_box).collect::<Result<_>>()?;
    let cube = Aabb::around([point3(-1.0, -1.0, 0.0), point3(1.0, 1.0, 1.0)])?.corners();
    let eye = onlooker(&mut sketch, "Ndc", [3.0, 2.0, 7.0], &cube)?;
    for (corner, axis) in (0..8).flat_map(|corner| [1, 2, 4].map(|axis| (corner, axis))) {
        if corner & axis == 0 {
            sketch.line([cube[corner], cube[corner | axis]], JADE.wide(0.9));
        }
    }
    solid(&mut sketch, &Mesh::new(divided, house.triangles().to_vec())?, &house, eye)?;

    sketch.panel("Screen", [-1.5, 21.5], [-1.5, 21.5])?;
    let mut frame = Frame::new(20, 20)?.with_ids();
    Renderer::new().render(&Scene::from(&placed), &camera, &mut frame)?;
    let pens = house.corners().map(tint).collect::<Result<Vec<_>>>()?;
    squares(&mut sketch, frame.ids().ok_or("the frame keeps ids")?, |triangle| pens[triangle]);
    sketch.outline(rectangle([0.0, 20.0], [0.0, 20.0]), JADE.wide(0.9));
    sketch.check("pipeline")
}

#[test]
fn uvn() -> Result {
    let pose = Pose::look_at(point3(-2.0, 2.2, -1.0), point3(3.0, 0.0, -1.0), Unit3::y())?;
    let camera = Camera::new(pose, Lens::perspective(degrees(30.0), 1.4, 0.1, 9.0)?);
    let onlooker = Pose::look_at(point3(7.0, 7.0, 14.0), point3(0.3, 1.5, -0.5), Unit3::y())?;
    let mut sketch = Sketch::new(1, 320.0);
    sketch.view("", Camera::new(onlooker, Lens::perspective(degrees(18.5), 1.0, 1.0, 50.0)?))?;
    steps(-3.0, 4.0, 7).for_each(|x| sketch.line([-2.0, 1.0].map(|z| point3(x, 0.0, z)), FAINT));
    steps(-2.0, 1.0, 3).for_each(|z| sketch.line([-3.0, 4.0].map(|x| point3(x, 0.0, z)), FAINT));

    let (eye, target) = (pose.eye(), pose.target());
    sketch.line([target, eye, point3(eye.x, 0.0, eye.z)], INK.dashed());
    sketch.fill(window(camera, 1.7)?, GOLD.faded(0.2));
    pyramid(&mut sketch, eye, window(camera, 1.7)?, GOLD.wide(1.0));
    sketch.arrow(eye, eye + Unit3::y() * 1.6, INK);
    sketch.note(eye + Unit3::y() * 1.6, [-16, 0], "up", INK);
    for (axis, name, pen) in [(pose.u(), "u", CLAY), (pose.v(), "v", JADE), (pose.n(), "n", BLUE)] {
        sketch.arrow(eye, eye + axis * 1.4, pen.wide(2.5));
        sketch.symbol(eye + axis * 1.65, [0, 0], name, pen);
    }
    for (point, name, offset) in [(eye, "eye", [20, 12]), (target, "target", [30, 8])] {
        sketch.dot(point, INK.wide(2.0));
        sketch.note(point, offset, name, INK);
    }
    sketch.check("uvn")
}

#[test]
fn pinhole() -> Result {
    let (eye, point) = (point2(0.0, 0.0), point2(3.0, 1.2));
    let image = point2(1.0, Homogeneous2::<World>::new(0.0, point.y, point.x).to_point()?.y);
    let mut sketch = Sketch::new(1, 250.0);
    sketch.panel("", [-0.3, 3.5], [-0.5, 1.35])?;
    sketch.fill([eye, point2(point.x, 0.0), point], BLUE.faded(0.14));
    sketch.fill([eye, point2(1.0, 0.0), image], CLAY.faded(0.25));
    sketch.arrow(eye, point2(3.5, 0.0), INK);
    sketch.line([eye, point], INK);
    sketch.line([[1.0, -0.1], [1.0, 0.9]], INK.dashed());
    for (top, name, length, below, pen) in
        [(image, "y / d", "1", -0.16, CLAY), (point, "y", "d", -0.38, BLUE)]
    {
        sketch.line([point2(top.x, 0.0), top], pen.wide(3.0));
        sketch.dot(top, pen);
        sketch.symbol([top.x, top.y / 2.0], [10 + 3 * name.len() as i8, 0], name, pen);
        sketch.symbol([top.x / 2.0, below], [0, 0], length, pen);
        for (from, to) in [(-0.1, 0.0), (0.1, top.x)] {
            sketch.arrow([top.x / 2.0 + from, below], [to, below], pen.wide(1.0));
        }
    }
    sketch.dot(eye, INK.wide(2.0));
    sketch.note(eye, [-24, 0], "eye", INK);
    sketch.note([1.0, 0.9], [0, 12], "pane", INK);
    sketch.symbol([3.5, 0.0], [16, 0], "−z", INK);
    sketch.check("pinhole")
}

#[test]
fn frustum() -> Result {
    let lens = Lens::perspective(degrees(50.0), 1.0, 2.0, 7.0)?;
    let slope = lens.window().max().y;
    let divided = |point: Point2| {
        let [_, y, z, w] =
            (lens.projection(ZeroToOne) * Point3::new(0.0, point.y, -point.x)).to_array();
        point2(2.0 * z / w, y / w)
    };
    let mut sketch = Sketch::new(2, 290.0);
    for is_divided in [false, true] {
        let map = |point| if is_divided { divided(point) } else { point };
        if is_divided {
            sketch.panel("normalized device coordinates", [0.0, 2.0], [-1.03, 1.03])?;
        } else {
            sketch.panel("view space", [-0.8, 7.2], [-3.36, 3.36])?;
            sketch.line([[2.0, 2.0 * slope], [0.0, 0.0], [2.0, -2.0 * slope]], INK.dashed());
            sketch.dot([0.0, 0.0], INK.wide(2.0));
            sketch.note([0.0, 0.0], [-22, 0], "eye", INK);
        }
        let at = |distance: f64, share: f64| map(point2(distance, distance * slope * share));
        steps(2.0, 7.0, 10)
            .for_each(|distance| sketch.line([at(distance, -1.0), at(distance, 1.0)], FAINT));
        steps(-1.0, 1.0, 6).for_each(|share| sketch.line([at(2.0, share), at(7.0, share)], FAINT));
        sketch.outline([at(2.0, -1.0), at(7.0, -1.0), at(7.0, 1.0), at(2.0, 1.0)], INK);
        for (distance, pen) in [2.5, 4.0, 5.5].into_iter().zip(TINTS) {
            sketch.shape(rectangle([distance, distance + 1.0], [0.0, 1.0]).map(map), pen);
        }
    }
    sketch.check("frustum")
}

#[test]
fn pseudodepth() -> Result {
    const HEIGHT: f64 = 4.0;
    let mut sketch = Sketch::new(1, 270.0);
    sketch.panel("", [-1.0, 11.0], [-1.0, HEIGHT + 0.3])?;
    for depth in steps(0.0, 1.0, 2) {
        sketch.line([[0.0, depth * HEIGHT], [10.0, depth * HEIGHT]], FAINT);
        sketch.note([0.0, depth * HEIGHT], [-18, 0], &depth.to_string(), INK);
    }
    steps(0.0, 10.0, 5)
        .for_each(|distance| sketch.note([distance, 0.0], [0, -14], &distance.to_string(), INK));
    sketch.line([[0.0, HEIGHT], [0.0, 0.0], [10.0, 0.0]], INK);
    sketch.note([5.0, 0.0], [0, -34], "distance", INK);
    sketch.note([0.0, HEIGHT * 0.75], [-28, 0], "depth", INK);
    for (near, pen) in [0.1, 1.0, 3.0].into_iter().zip(TINTS) {
        let lens = Lens::perspective(degrees(60.0), 1.0, near, 10.0)?;
        let on_curve = |distance| Ok([distance, lens.depth_at(distance, ZeroToOne)? * HEIGHT]);
        let distances = steps(0.0, 1.0, 80).map(|t| near.lerp(10.0, t * t * t));
        sketch.line(distances.map(on_curve).collect::<Result<Vec<_>>>()?, pen);
        sketch.note(
            on_curve(lens.distance_at(0.78, ZeroToOne)?)?,
            [44, -8],
            &format!("near = {near}"),
            pen,
        );
    }
    sketch.check("pseudodepth")
}

fn in_clip([x, y]: [f64; 2]) -> Homogeneous3<Clip<ZeroToOne>> {
    Homogeneous3::new(x, y, 0.5, 1.0)
}

fn flat(point: Homogeneous3<Clip<ZeroToOne>>) -> [f64; 2] {
    [point.scaled.x, point.scaled.y]
}

#[test]
fn outcodes() -> Result {
    let (volume, mut sketch) = (ClipVolume::new(), Sketch::new(1, 330.0));
    sketch.panel("", [-3.2, 3.2], [-2.1, 2.1])?;
    for side in [-1.0, 1.0] {
        sketch.line([[side, -2.1], [side, 2.1]], INK.dashed());
        sketch.line([[-3.2, side], [3.2, side]], INK.dashed());
    }
    sketch.fill(rectangle([-1.0, 1.0], [-1.0, 1.0]), INK.faded(0.12));
    sketch.outline(rectangle([-1.0, 1.0], [-1.0, 1.0]), INK);
    for place in [-2.7, 0.0, 2.7].into_iter().flat_map(|x| [-1.85, 0.0, 1.85].map(|y| [x, y])) {
        let sides = volume.outcode(in_clip(place)).bits() >> 2;
        sketch.note(place, [0, 0], &format!("{sides:04b}"), INK);
    }
    for (ends, offset) in [
        ([[-0.75, 0.3], [0.3, 0.8]], [22, -12]),
        ([[1.5, -0.2], [2.3, 1.5]], [28, -4]),
        ([[-1.9, -0.3], [1.7, -0.85]], [-90, -4]),
        ([[-2.3, 0.5], [-0.6, 1.8]], [-14, 14]),
    ] {
        let [from, to] = ends.map(in_clip);
        let (name, pen) = match Outcode::verdict([from, to].map(|end| volume.outcode(end))) {
            Verdict::Accept => ("accept", JADE),
            Verdict::Reject => ("reject", CLAY),
            Verdict::Clip => ("clip", BLUE),
        };
        sketch.line(ends, pen.wide(1.2));
        ends.into_iter().for_each(|end| sketch.dot(end, pen.wide(1.6)));
        if let Some(kept) = volume.clip_segment(from, to)? {
            sketch.line(kept.ends.map(flat), pen.wide(3.5));
        }
        sketch.note(ends[0].lerp(ends[1], 0.5), offset, name, pen);
    }
    sketch.check("outcodes")
}

#[test]
fn clip_polygon() -> Result {
    let mut corners = vec![[-1.6, -0.5], [1.6, -1.45], [0.3, 1.6]];
    let mut sketch = Sketch::new(4, 200.0);
    for (title, [x, y]) in
        [("left", [1.0, 0.0]), ("right", [-1.0, 0.0]), ("bottom", [0.0, 1.0]), ("top", [0.0, -1.0])]
    {
        sketch.panel(title, [-1.8, 1.8], [-1.75, 1.75])?;
        sketch.outline(rectangle([-1.0, 1.0], [-1.0, 1.0]), INK);
        sketch.outline(corners.clone(), BLUE.dashed());
        let kept =
            ClipPlane::new([x, y, 0.0, 1.0])?.clip_polygon(corners.iter().copied().map(in_clip))?;
        let kept: Vec<_> = kept.iter().map(|corner| flat(corner.position)).collect();
        sketch.shape(kept.clone(), BLUE);
        sketch.line([-1.7, 1.7].map(|along| [along * y - x, along * x - y]), CLAY.wide(1.5));
        kept.iter()
            .filter(|new| !corners.contains(new))
            .for_each(|&new| sketch.dot(new, CLAY.wide(1.7)));
        corners = kept;
    }
    sketch.check("clip-polygon")
}

#[test]
fn trackball() -> Result {
    let viewport = Viewport::bottom_left(-1.0, -1.0, 2.0, 2.0)?;
    let lifted = |x: f64| -> Result<Point2> {
        let turn = viewport.trackball(viewport.center(), Point2::new(x, 0.0))?;
        let direction = turn * Unit3::z();
        Ok(point2(x, x * direction.z / direction.x))
    };
    let (middle, mut sketch) = (point2(0.0, 0.0), Sketch::new(1, 230.0));
    sketch.panel("", [-2.2, 2.2], [-0.25, 1.2])?;
    sketch.shape(arc(middle, 1.0, [0.0, 180.0]), INK.dashed());
    sketch.line([[-2.2, 0.0], [2.2, 0.0]], INK);
    sketch.line(steps(-2.2, 2.2, 121).map(lifted).collect::<Result<Vec<_>>>()?, BLUE.wide(2.5));
    for (x, name) in [(-0.35, "p"), (0.6, "q")] {
        sketch.line([point2(x, 0.0), lifted(x)?], CLAY.dashed());
        sketch.arrow(middle, lifted(x)?, CLAY);
        sketch.dot([x, 0.0], CLAY.wide(1.6));
        sketch.symbol(lifted(x)?, [(x * 20.0) as i8, 16], name, CLAY);
    }
    sketch.arrow([-0.35, -0.13], [0.6, -0.13], CLAY.wide(1.2));
    sketch.note([0.6, -0.13], [22, 0], "drag", CLAY);
    sketch.note([-1.8, -0.13], [0, 0], "the screen", INK);
    sketch.symbol(lifted(1.6)?, [10, 20], "1 / 2r", BLUE);
    sketch.check("trackball")
}
