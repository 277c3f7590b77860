//! Coverage, as the rasterizer decides it, and hidden surfaces.

use uvn_book::Result;
use uvn_book::hidden::{Patch, Pinwheel, SIDE, scan_line, warnock};
use uvn_kernel::bsp::Bsp;
use uvn_raster::prelude::*;

use crate::sketch::*;

/// A picture of a flat mesh whose coordinates are pixels from the bottom left.
fn rasterized(topology: Topology, vertices: &[[f64; 2]], mut frame: Frame) -> Result<Frame> {
    let mesh = Builder::default()
        .begin(topology)
        .vertices(vertices.iter().map(|at| at.in_world()))
        .build()?;
    let scene = Scene { background: Color::TRANSPARENT, ..Scene::from(&mesh) };
    let [x, y] = [frame.width(), frame.height()].map(|side| [0.0, side.into()]);
    let pose = Pose::look_at(Point3::origin(), point3(0.0, 0.0, -1.0), Unit3::y())?;
    Renderer::new().render(&scene, &Camera::new(pose, Lens::orthographic_2d(x, y)?), &mut frame)?;
    Ok(frame)
}

/// Each pixel with its centre, counted from the bottom left.
fn centers<P: Copy>(image: &Image<P>) -> impl Iterator<Item = (Point2, P)> {
    let (width, height) = (image.width(), f64::from(image.height()));
    let center =
        move |i: u32| point2(f64::from(i % width) + 0.5, height - f64::from(i / width) - 0.5);
    (0..).map(center).zip(image.pixels().iter().copied())
}

fn square(center: Point2) -> [Point2; 4] {
    rectangle([-0.47, 0.47], [-0.47, 0.47]).map(|corner| center + corner.to_vector())
}

/// Fills each pixel that has an id, with the pen for that triangle's index.
pub(crate) fn squares(sketch: &mut Sketch, ids: &Image<u32>, pen: impl Fn(usize) -> Pen) {
    for (center, id) in centers(ids).filter(|&(_, id)| id > 0) {
        sketch.fill(square(center), pen(id as usize - 1));
    }
}

/// Begins a panel with the grid of a picture's pixels, each shaded by its alpha.
fn pixel_panel(sketch: &mut Sketch, title: &str, image: &Image, most: f64) -> Result {
    let [width, height] = [image.width(), image.height()].map(f64::from);
    sketch.panel(title, [-0.2, width + 0.2], [-0.1, height + 0.1])?;
    steps(0.0, width, width as u8).for_each(|x| sketch.line([[x, 0.0], [x, height]], FAINT));
    steps(0.0, height, height as u8).for_each(|y| sketch.line([[0.0, y], [width, y]], FAINT));
    for (center, [.., alpha]) in centers(image).filter(|(_, pixel)| pixel[3] > 0 && most > 0.0) {
        sketch.fill(square(center), BLUE.faded(most * f64::from(alpha) / 255.0));
    }
    Ok(())
}

#[test]
fn coverage() -> Result {
    let corners = [[1.3, 2.2], [16.6, 0.7], [10.2, 8.4]];
    let frame = rasterized(Topology::Triangles, &corners, Frame::new(18, 9)?)?;
    let mut sketch = Sketch::new(1, 280.0);
    pixel_panel(&mut sketch, "", frame.color(), 0.35)?;
    for (center, pixel) in centers(frame.color()) {
        sketch.dot(center, if pixel[3] > 0 { BLUE.wide(1.4) } else { INK.wide(0.7) });
    }
    sketch.outline(corners, CLAY);
    sketch.check("coverage")
}

#[test]
fn top_left() -> Result {
    let rim = [[0, 0], [1, 0], [2, 0], [2, 1], [2, 2], [1, 2], [0, 2], [0, 1], [0, 0]];
    let rim = rim.map(|[x, y]| [1.5 + 6.0 * f64::from(x), 1.5 + 3.0 * f64::from(y)]);
    let fan = [&[[7.5, 4.5]], &rim[..]].concat();
    let frame = rasterized(Topology::TriangleFan, &fan, Frame::new(15, 9)?.with_ids())?;
    let ids = frame.ids().ok_or("the frame keeps ids")?;
    let mut sketch = Sketch::new(1, 280.0);
    pixel_panel(&mut sketch, "", frame.color(), 0.0)?;
    squares(&mut sketch, ids, |triangle| TINTS[triangle % 4].faded(0.35));
    rim.windows(2).for_each(|side| sketch.line([fan[0], side[0], side[1]], INK.wide(1.5)));
    for (center, id) in centers(ids) {
        sketch.dot(center, if id > 0 { TINTS[(id as usize - 1) % 4] } else { INK.wide(0.7) });
    }
    sketch.check("top-left")
}

#[test]
fn diamonds() -> Result {
    let ends = [[0.6, 0.6], [12.45, 3.4]];
    let frame = rasterized(Topology::Lines, &ends, Frame::new(14, 4)?)?;
    let mut sketch = Sketch::new(1, 180.0);
    pixel_panel(&mut sketch, "", frame.color(), 0.3)?;
    for (center, pixel) in centers(frame.color()) {
        let diamond = steps(0.0, 270.0, 3).map(|angle| center + heading(angle) * 0.5);
        sketch.outline(diamond, if pixel[3] > 0 { BLUE.wide(1.3) } else { FAINT });
    }
    sketch.arrow(ends[0], ends[1], CLAY);
    sketch.dot(ends[0], CLAY.wide(1.6));
    sketch.check("diamonds")
}

#[test]
fn samples() -> Result {
    let edge = [[0.0, 0.9], [7.0, 2.15]];
    let below = [[0.0, 0.0], [7.0, 0.0], edge[1], edge[0]];
    let four = [[3.0, 7.0], [7.0, 5.0], [1.0, 3.0], [5.0, 1.0]];
    let mut sketch = Sketch::new(2, 185.0);
    for (title, samples, eighths) in
        [("one sample", Samples::One, &[[4.0; 2]][..]), ("four samples", Samples::Four, &four)]
    {
        let frame = rasterized(Topology::Polygon, &below, Frame::new(7, 3)?.with_samples(samples))?;
        pixel_panel(&mut sketch, title, frame.color(), 0.6)?;
        let line = Line::through(Point2::from(edge[0]), edge[1].into())?;
        for (center, _) in centers(frame.color()) {
            for place in eighths.iter().map(|&[x, y]| center + vector2(x - 4.0, y - 4.0) / 8.0) {
                let is_covered = line.side(place)? == Sign::Negative;
                sketch.dot(place, if is_covered { BLUE.wide(1.5) } else { INK.wide(0.8) });
            }
        }
        sketch.line(edge, CLAY);
    }
    sketch.check("samples")
}

#[test]
fn hidden() -> Result {
    let (woven, side) = (Pinwheel::woven()?, f64::from(SIDE));
    let facets = woven.facets()?;
    let outline = |(Rect { x, y, width, height }, _): Patch| {
        rectangle([x, x + width].map(f64::from), [y + height, y].map(|row| side - f64::from(row)))
    };
    let mut sketch = Sketch::new(3, 265.0);

    sketch.panel("BSP pieces", [0.0, side], [0.0, side])?;
    for piece in Bsp::new(&woven.mesh)?.back_to_front(woven.camera.pose.eye())? {
        let viewport = Viewport::bottom_left(0.0, 0.0, side, side)?;
        let pixel = |&corner| Ok(woven.camera.project(corner, viewport)?.pixel);
        let corners = piece.corners.iter().map(pixel).collect::<Result<Vec<_>>>()?;
        let middle = Point2::centroid(&corners)?;
        sketch.fill(
            corners.into_iter().map(|corner| corner.lerp(middle, 0.07)),
            TINTS[piece.triangle],
        );
    }

    sketch.panel("spans, on every third scan line", [0.0, side], [0.0, side])?;
    for span in scan_line(&facets).into_iter().filter(|(rect, _)| rect.y % 3 == 0) {
        let [left, right, ..] = outline(span);
        let ends = [left + vector2(0.9, 0.0), right - vector2(0.9, 0.0)];
        sketch.line(ends, TINTS[span.1 as usize - 1].wide(2.2));
    }

    sketch.panel("Warnock's squares", [0.0, side], [0.0, side])?;
    for patch in warnock(&facets, [0, 0], SIDE) {
        match patch.1.checked_sub(1) {
            Some(blade) => sketch.shape(outline(patch), TINTS[blade as usize].wide(0.7)),
            None => sketch.outline(outline(patch), FAINT.wide(0.6)),
        }
    }
    sketch.check("hidden")
}
