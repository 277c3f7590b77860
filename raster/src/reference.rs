//! The specification: one primitive and one sample at a time. `tiled` must give the same bytes.
//!
//! The book prints what lies between the anchors.

use std::num::Wrapping;
use std::ops::RangeInclusive;

use uvn_asset::{AlphaMode, Image, Rect};

use crate::draw::{Draw, Outputs, Pass};
use crate::setup::{
    Coverage, Edge, Interpolator, SUBPIXEL_BITS, SUBPIXELS, Shape, Triangle, at_places,
};
use crate::shading::{Blending, CornerValues, Fragment, finish_color, finish_normal};

#[derive(Clone, Copy)]
struct Sample {
    /// Linear light times alpha.
    color: [f32; 4],
    /// Reversed: 1 at the near plane and 0 at the far one.
    depth: f32,
    /// The triangle's and the object's, of what wrote the depth.
    ids: [u32; 2],
}

/// A blended fragment that waits for the others at its sample.
struct Layer {
    /// The index of that sample.
    sample: usize,
    depth: f32,
    color: [f32; 4],
    alpha: AlphaMode,
}

/// So many rows' layers are kept at a time.
const BAND: i32 = 8;

/// A primitive, or a piece of one, that is ready to fill.
struct Primitive<'a> {
    draw: &'a Draw,
    /// The draw's, within some rows.
    coverage: Coverage,
    corners: Triangle<f32>,
    values: CornerValues<f32>,
    ids: [u32; 2],
}

pub(crate) fn render(pass: &Pass<'_>, outputs: Outputs<'_>) {
    let Outputs { rect, color, normals, reversed_depth, distance, ids, objects } = outputs;
    let clear = Sample { color: pass.clear_color, depth: pass.clear_depth, ids: [0; 2] };
    let mut samples = vec![clear; rect.width as usize * rect.height as usize * pass.samples.len()];
    let (unsorted, sorted) = pass.draws.split_at(pass.first_sorted());
    for draw in unsorted {
        draw_rows(pass, draw, 0..=pass.screen.height - 1, &mut samples, None);
    }
    for top in (0..pass.screen.height).step_by(BAND as usize) {
        let mut layers = Vec::new();
        for draw in sorted {
            draw_rows(pass, draw, top..=top + BAND - 1, &mut samples, Some(&mut layers));
        }
        composite(layers, &mut samples);
    }

    let pixels = samples.chunks(pass.samples.len());
    let colors = |pixel: &[Sample]| pixel.iter().map(|sample| sample.color).collect::<Vec<_>>();
    write(color, rect, pixels.map(|pixel| finish_color(&colors(pixel)).0.to_le_bytes()));
    write(normals, rect, samples.iter().map(|sample| finish_normal(sample.color)));
    write(reversed_depth, rect, samples.iter().map(|sample| sample.depth));
    write(
        distance,
        rect,
        samples.iter().map(|s| if s.ids[1] == 0 { 0.0 } else { pass.screen.distance(s.depth) }),
    );
    write(ids, rect, samples.iter().map(|sample| sample.ids[0]));
    write(objects, rect, samples.iter().map(|sample| sample.ids[1]));
}

/// Draws on some rows of the screen. Fragments go to the list of `layers`, if there is one.
fn draw_rows(
    pass: &Pass<'_>,
    draw: &Draw,
    rows: RangeInclusive<i32>,
    samples: &mut [Sample],
    mut layers: Option<&mut Vec<Layer>>,
) {
    let mut coverage = draw.coverage;
    coverage.scissor.top = coverage.scissor.top.max(*rows.start());
    coverage.scissor.bottom = coverage.scissor.bottom.min(*rows.end());
    for (index, &vertices) in draw.list().iter().enumerate() {
        draw.assemble(pass.screen, vertices, |&corners, places, back| {
            let bounds = coverage.reach(&corners, SUBPIXELS / 2);
            if bounds.top > bounds.bottom {
                return;
            }
            let mut values = CornerValues::default();
            let vertices = vertices.map(|vertex| Wrapping(vertex.cast_signed()));
            draw.surface.at_corners(pass.lighting, vertices, draw.sides(1.0, back), &mut values);
            let values =
                places.map_or(values, |places| values.map(|whole| at_places(whole, places)));
            let primitive = Primitive { draw, coverage, corners, values, ids: draw.ids(index) };
            fill(pass, &primitive, samples, layers.as_deref_mut());
        });
    }
}

// ANCHOR: composite
/// Blends from far to near. The sort is stable, so at equal depths the later lies over the earlier.
fn composite(mut layers: Vec<Layer>, samples: &mut [Sample]) {
    layers.sort_by(|a, b| a.depth.total_cmp(&b.depth));
    for Layer { sample, color, alpha, .. } in layers {
        samples[sample].color = alpha.blend(color, &samples[sample].color);
    }
}
// ANCHOR_END: composite

fn fill(
    pass: &Pass<'_>,
    primitive: &Primitive<'_>,
    samples: &mut [Sample],
    mut layers: Option<&mut Vec<Layer>>,
) {
    let Primitive { draw, coverage, corners, values, ids } = primitive;
    let interpolator = Interpolator::new(corners, coverage.slopes(corners));
    let varyings = values.map(|values| interpolator.varying(values));
    let color_at = |pixel| {
        let mut fragments = [Fragment { pixel, ..Fragment::filled(0.0) }];
        let (offset, scale) = interpolator.perspective.offset(pixel);
        fragments[0].varyings = varyings.map(|varying| varying.at(offset));
        fragments[0].steps =
            [0, 1].map(|pair| varyings[0].steps(pair, &interpolator.perspective, offset, scale));
        draw.surface.shade(pass.lighting, pass.screen, &mut fragments);
        fragments[0].color
    };

    // ANCHOR: fill
    for (index, &offset) in pass.samples.iter().enumerate() {
        let Shape { edges, bounds, depth } = coverage.shape(&corners.seen_from(offset));
        for y in bounds.top.0..=bounds.bottom.0 {
            for x in (bounds.left.0..=bounds.right.0)
                .filter(|&x| edges.iter().all(|edge| covers(edge, x, y)))
            {
                let at = (y * pass.screen.width + x) as usize * pass.samples.len() + index;
                let sample = &mut samples[at];
                let (pixel, depth) = ([x as f32, y as f32], depth.at([x as f32, y as f32]));
                if !draw.depth_test.passes(depth, sample.depth) {
                    continue;
                }
                let color = color_at(pixel);
                if let Some(layers) = &mut layers {
                    let depth = draw.layer_depth(depth);
                    layers.push(Layer { sample: at, depth, color, alpha: draw.alpha });
                } else if draw.alpha.drops(color[3]) != Some(true) {
                    sample.color = draw.alpha.blend(color, &sample.color);
                    if draw.depth_write {
                        (sample.depth, sample.ids) = (depth, *ids);
                    }
                }
            }
        }
    }
    // ANCHOR_END: fill
}

// ANCHOR: covers
/// Whether the centre of a pixel is on the inner side of an edge, in exact integers.
fn covers(edge: &Edge<Wrapping<i32>>, x: i32, y: i32) -> bool {
    let [start_x, start_y, a, b, bias] =
        [edge.start_x, edge.start_y, edge.a, edge.b, edge.bias].map(|term| i64::from(term.0));
    let [x, y] = [x, y].map(|pixel| i64::from(pixel) << SUBPIXEL_BITS);
    a * (x - start_x) + b * (y - start_y) + bias >= 0
}
// ANCHOR_END: covers

fn write<P: Copy>(image: Option<&mut Image<P>>, rect: Rect, values: impl Iterator<Item = P>) {
    let pixels = image.into_iter().flat_map(|image| image.rows_mut(rect)).flatten();
    pixels.zip(values).for_each(|(pixel, value)| *pixel = value);
}
