//! Meetings, hulls and triangulations.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use uvn_book::Result;
use uvn_kernel::delaunay::{Delaunay, Quality, Triangulation};
use uvn_kernel::hull::convex_hull_2d;
use uvn_kernel::mesh::fan_triangles;
use uvn_kernel::prelude::*;
use uvn_kernel::primitives::{Circle, ConvexPolygon, Overlap, SegmentMeeting};
use uvn_kernel::triangulate::triangulate_polygon;

use crate::sketch::*;

fn picked(points: &[Point2], indices: &[u32]) -> Vec<Point2> {
    indices.iter().map(|&index| points[index as usize]).collect()
}

/// Points within an ellipse of 10 by 7 that keep their distance.
fn scattered(count: usize, spacing: f64) -> Vec<Point2> {
    let (mut random, mut points) = (Pcg32::seed_from_u64(3), Vec::<Point2>::new());
    while points.len() < count {
        let offset = vector2(random.random_range(-1.0..1.0), random.random_range(-1.0..1.0));
        let point = point2(5.0 * offset.x, 3.5 * offset.y);
        if offset.length() < 1.1 && points.iter().all(|other| other.distance_to(point) > spacing) {
            points.push(point);
        }
    }
    points
}

#[test]
fn fence() -> Result {
    let trees = [[1., 1.], [5., 0.], [7., 2.], [5., 4.], [1., 3.], [3., 1.5], [4., 3.], [5., 1.]]
        .map(Point2::from);
    let posts = picked(&trees, &convex_hull_2d(&trees)?);
    let path = Segment::new(point2(0.0, 2.0), point2(8.0, 2.0))?;
    let mut sketch = Sketch::new(1, 230.0);
    sketch.panel("", [0.0, 8.0], [-0.3, 4.3])?;
    sketch.shape(posts.clone(), JADE);
    sketch.arrow(path.start(), path.end(), CLAY.dashed());
    if let Overlap::Between { enter, exit } =
        ConvexPolygon::new(&Polygon::new(posts)?)?.clip_segment(path)
    {
        sketch.line([path.at(enter), path.at(exit)], CLAY.wide(3.0));
    }
    for (index, tree) in trees.into_iter().enumerate() {
        sketch.dot(tree, JADE.wide(2.3));
        sketch.note(
            tree,
            [if tree.x < 2.0 { -14 } else { 14 }, if tree.y < 2.0 { -7 } else { 8 }],
            &index.to_string(),
            INK,
        );
    }
    sketch.check("fence")
}

#[test]
fn segments() -> Result {
    let road = Segment::new(point2(0.0, 0.0), point2(3.0, 1.5))?;
    let mut sketch = Sketch::new(4, 140.0);
    for [from, to] in [
        [[0.5, 2.0], [1.5, 1.25]],
        [[1.0, 2.0], [2.0, 1.0]],
        [[1.0, 2.0], [2.0, 0.0]],
        [[1.5, 0.75], [4.0, 2.0]],
    ] {
        let lane = Segment::new(Point2::from(from), to.into())?;
        let (title, common) = match road.intersect(lane) {
            SegmentMeeting::Apart => ("Apart", vec![]),
            SegmentMeeting::Touching(point) => ("Touching", vec![point]),
            SegmentMeeting::Crossing(point) => ("Crossing", vec![point]),
            SegmentMeeting::Overlapping(part) => ("Overlapping", vec![part.start(), part.end()]),
        };
        sketch.panel(title, [-0.7, 4.2], [-0.2, 2.2])?;
        sketch.line([road.start(), road.end()], BLUE);
        sketch.line([from, to], JADE);
        if let [start, .., end] = common[..] {
            sketch.line([start, end], CLAY.wide(4.0));
        }
        common.into_iter().for_each(|point| sketch.dot(point, CLAY));
    }
    sketch.check("segments")
}

#[test]
fn gift_wrapping() -> Result {
    let points = scattered(18, 1.2);
    let hull = picked(&points, &convex_hull_2d(&points)?);
    let mut sketch = Sketch::new(2, 240.0);
    sketch.panel("", [-5.4, 5.4], [-3.7, 3.7])?;
    points.iter().for_each(|&point| sketch.line([hull[2], point], FAINT));
    sketch.line(hull[..3].to_vec(), BLUE);
    points.iter().for_each(|&point| sketch.dot(point, INK.wide(1.6)));
    sketch.arrow(hull[2], hull[3], CLAY.wide(2.5));
    hull[..3].iter().for_each(|&corner| sketch.dot(corner, BLUE));

    sketch.panel("", [-5.4, 5.4], [-3.7, 3.7])?;
    sketch.shape(hull.clone(), BLUE);
    points.iter().for_each(|&point| sketch.dot(point, INK.wide(1.6)));
    hull.iter().for_each(|&corner| sketch.dot(corner, BLUE));
    sketch.check("gift-wrapping")
}

#[test]
fn polygon() -> Result {
    let outline = vec![[0., 0.], [6., 0.], [6., 4.], [4., 2.], [3., 5.], [0., 4.]];
    let polygon: Polygon = Polygon::from_rings([outline, vec![[1., 1.], [3., 1.], [2., 3.]]])?;
    let mut sketch = Sketch::new(2, 250.0);
    for (title, triangles, pen) in [
        ("a fan", fan_triangles(&[0, 1, 2, 3, 4, 5]).collect(), CLAY),
        ("triangulate_polygon", triangulate_polygon(&polygon)?, BLUE),
    ] {
        sketch.panel(title, [0.0, 6.0], [-0.1, 5.1])?;
        triangles
            .iter()
            .for_each(|corners| sketch.shape(picked(polygon.corners(), corners), pen.wide(1.0)));
        polygon.rings().for_each(|ring| sketch.outline(ring.to_vec(), INK.wide(2.5)));
    }
    sketch.check("polygon")
}

#[test]
fn delaunay() -> Result {
    let points = scattered(24, 1.1);
    let hull = convex_hull_2d(&points)?;
    let across = [hull[0], hull[hull.len() / 2]];
    let mut sketch = Sketch::new(2, 250.0);
    for constraints in [&[][..], &[across]] {
        sketch.panel("", [-5.4, 5.4], [-3.7, 3.7])?;
        let mesh = Delaunay::constrained(&points, constraints)?;
        sketch.fill(picked(&points, mesh.boundary()), BLUE.faded(0.12));
        for corners in mesh.triangles().iter().map(|corners| corners.map(|i| points[i as usize])) {
            sketch.outline(corners, BLUE.wide(1.0));
            if constraints.is_empty()
                && Triangle::new(corners)?.locate(point2(0.0, 0.0))? == Location::Inside
            {
                let circle = Circle::through(corners)?;
                sketch.fill(corners, CLAY.faded(0.35));
                sketch.outline(arc(circle.center(), circle.radius(), [0.0, 360.0]), CLAY.wide(1.6));
            }
        }
        constraints.iter().for_each(|ends| sketch.line(picked(&points, ends), CLAY.wide(3.0)));
        points.iter().for_each(|&point| sketch.dot(point, BLUE.wide(1.6)));
    }
    sketch.check("delaunay")
}

#[test]
fn refinement() -> Result {
    let fence = [[0., 0.], [100., 10.], [95., 90.], [40., 100.], [5., 60.]];
    let pond = [[15., 15.], [30., 12.], [36., 24.], [28., 33.], [17., 28.]];
    let site: Polygon = Polygon::from_rings([fence, pond])?;
    let coarse = Triangulation::within(&site, &[], &[])?;
    let thin = Quality { least_angle: degrees(28.0), ..Quality::default() };
    let mut sketch = Sketch::new(3, 230.0);
    for (title, mesh) in [
        ("within", &coarse),
        ("at least 28°", &coarse.refined(thin)?),
        ("and at most 20 m²", &coarse.refined(Quality { greatest_area: 20.0, ..thin })?),
    ] {
        sketch.panel(title, [-4.0, 104.0], [-2.0, 102.0])?;
        for corners in mesh.triangles() {
            sketch.shape(picked(mesh.points(), corners), BLUE.wide(0.7));
        }
        site.rings().for_each(|ring| sketch.outline(ring.to_vec(), INK.wide(2.0)));
    }
    sketch.check("refinement")
}
