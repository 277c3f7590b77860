//! The specification: one triangle and one pixel at a time. `tiled` must give the same bytes.

use std::num::Wrapping;

use crate::color::pack;
use crate::draw::{Draw, Pass};
use crate::frame::Frame;
use crate::setup::{Edge, Interpolator, SUBPIXEL_BITS, Triangle, at_places, clip_triangle};
use crate::shading::MAX_VARYINGS;

/// What a pixel shows so far.
#[derive(Clone, Copy)]
struct Pixel {
    color: [u8; 4],
    z: f32,
    id: u32,
}

/// The triangle of a mesh that is being drawn, whole or in pieces.
struct Source<'a> {
    draw: &'a Draw,
    corners: [u32; 3],
    id: u32,
}

pub(crate) fn render(pass: &Pass<'_>, frame: &mut Frame) {
    let mut image = frame.color.filled_like(Pixel { color: pass.background, z: 0.0, id: 0 });
    for draw in pass.draws {
        draw_object(pass, draw, image.pixels_mut());
    }
    frame.color = image.map(|pixel| pixel.color);
    frame.depth = frame.depth.take().map(|_| image.map(|pixel| pass.screen.distance(pixel.z)));
    frame.ids = frame.ids.take().map(|_| image.map(|pixel| pixel.id));
}

fn draw_object(pass: &Pass<'_>, draw: &Draw, pixels: &mut [Pixel]) {
    let geometry = &*draw.shader.geometry.0;
    let in_clip: Vec<_> = geometry.positions.iter().map(|&p| draw.shader.to_clip(p)).collect();
    for (&corners, id) in geometry.triangles.iter().zip(draw.first_id..) {
        let source = Source { draw, corners, id };
        let in_clip = corners.map(|index| in_clip[index as usize]);
        let vertices = in_clip.map(|corner| pass.screen.project(corner));
        if vertices.iter().all(|vertex| vertex.outcode.0 == 0) {
            fill(pass, &source, Triangle(vertices), None, pixels);
        } else {
            clip_triangle(&pass.screen, in_clip, |piece| {
                fill(pass, &source, piece.triangle, Some(piece.places), pixels);
            });
        }
    }
}

fn fill(
    pass: &Pass<'_>,
    source: &Source<'_>,
    triangle: Triangle<f32>,
    places: Option<[[f32; 2]; 3]>,
    pixels: &mut [Pixel],
) {
    let area = triangle.area();
    let (drawn, back) = source.draw.facing(area);
    if !drawn {
        return;
    }
    let edges = [0, 1, 2].map(|index| triangle.edge(index, area));
    let depth = triangle.depth_plane(area);
    let bounds = triangle.bounds(&pass.screen);
    let (shader, side) = (&source.draw.shader, if back { -1.0 } else { 1.0 });
    let interpolator = Interpolator::new(&triangle, area);
    let varying = |&attribute| {
        let whole = shader.at_corners(attribute, pass.lighting, &source.corners, side);
        interpolator.varying(places.map_or(whole, |places| at_places(whole, places)))
    };
    let varyings: Vec<_> = shader.attributes.iter().map(varying).collect();

    for y in bounds.top.0..=bounds.bottom.0 {
        for x in bounds.left.0..=bounds.right.0 {
            let pixel = &mut pixels[(y * pass.screen.width + x) as usize];
            let center = [x as f32, y as f32];
            let z = depth.at(center);
            if z > pixel.z && edges.iter().all(|edge| covers(edge, x, y)) {
                let offset = interpolator.perspective.offset(center);
                let mut values = [[0.0; 4]; MAX_VARYINGS];
                values
                    .iter_mut()
                    .zip(&varyings)
                    .for_each(|(value, varying)| *value = varying.at(offset));
                let color = pack(shader.shade(pass.lighting, &values, pass.screen.to_ndc(center)))
                    .0
                    .to_le_bytes();
                *pixel = Pixel { color, z, id: source.id };
            }
        }
    }
}

/// Whether the centre of a pixel is on the inner side of an edge, in exact integers.
fn covers(edge: &Edge<Wrapping<i32>>, x: i32, y: i32) -> bool {
    let [start_x, start_y, a, b, bias] =
        [edge.start_x, edge.start_y, edge.a, edge.b, edge.bias].map(|term| i64::from(term.0));
    let [x, y] = [x, y].map(|pixel| i64::from(pixel) << SUBPIXEL_BITS);
    a * (x - start_x) + b * (y - start_y) + bias >= 0
}
