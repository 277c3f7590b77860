//! Scans, which store their colours twice: in a texture, and again at the vertices.

use std::collections::HashMap;
use std::sync::Arc;

use uvn_kernel::Result;
use uvn_kernel::prelude::*;

use super::asset::Asset;
use super::part::{Part, Smoothing};
use crate::material::Material;
use crate::texture::{Texture, TextureImage};

/// About so many of a part's triangles are looked at.
const MOST_PROBES: usize = 1024;

/// A vertex's colour in sRGB, and where its texture is read.
struct Probe {
    part: usize,
    color: [f32; 4],
    uv: Point2,
}

/// The colours of some vertices, each with the texel there.
type Pairs = Vec<[[f32; 4]; 2]>;

impl Asset {
    /// Makes the vertex colours white where they only repeat the texture, which they would darken.
    /// Other colours stay, as do all of glTF's, which multiply by its specification.
    #[doc(hidden)]
    pub fn whiten_repeated_colors(&mut self) -> Result<()> {
        let pairs = self.colors_and_texels();
        for (part, pairs) in self.parts.iter_mut().zip(pairs) {
            if repeat_texels(&pairs) {
                whiten(part, &self.materials)?;
            }
        }
        Ok(())
    }

    /// For each part. An image is decoded once, and one that is damaged gives no pairs.
    fn colors_and_texels(&self) -> Vec<Pairs> {
        let (mut images, mut places) = (Vec::<(&TextureImage, Vec<_>)>::new(), HashMap::new());
        for (index, part) in self.parts.iter().enumerate() {
            for (image, probe) in probes(index, part, &self.materials) {
                let place = *places.entry(image.identity()).or_insert_with(|| {
                    images.push((image, Vec::new()));
                    images.len() - 1
                });
                images[place].1.push(probe);
            }
        }
        let mut pairs = vec![Pairs::new(); self.parts.len()];
        for (image, probes) in images {
            let Ok(image) = image.decode() else { continue };
            let nearest = |at: f64, side: u32| ((at * f64::from(side)) as u32).min(side - 1);
            for Probe { part, color, uv } in probes {
                let [u, v] = uv.to_array().map(wrapped);
                let texel = image.get(nearest(u, image.width()), nearest(1.0 - v, image.height()));
                let texel = texel.map(|texel| texel.map(|code| f32::from(code) / 255.0));
                pairs[part].extend(texel.map(|texel| [color, texel]));
            }
        }
        pairs
    }
}

/// A coordinate of 1 stays at the image's far edge.
fn wrapped(coordinate: f64) -> f64 {
    if coordinate == 1.0 { 1.0 } else { coordinate.rem_euclid(1.0) }
}

/// The corners of some of a part's textured triangles, unless its colours are all white.
fn probes<'a>(
    index: usize,
    part: &Part,
    materials: &'a [Material],
) -> Vec<(&'a TextureImage, Probe)> {
    let mesh = &*part.mesh;
    let (Some(colors), Some(uvs)) = (mesh.colors(), mesh.uvs()) else { return Vec::new() };
    if part.smoothing == Smoothing::Flat || colors.values.iter().all(|&color| color == [1.0; 4]) {
        return Vec::new();
    }
    let (colors, mut probes) = (colors.to_srgb(), Vec::new());
    let stride = mesh.triangles().len() / MOST_PROBES + 1;
    for (triangle, corners) in mesh.triangles().iter().enumerate().step_by(stride) {
        let Some(texture) = texture_of(part, triangle, materials) else { continue };
        for &vertex in corners {
            let uv = texture.transform * Point2::from(uvs[vertex as usize].map(f64::from));
            let probe = Probe { part: index, color: colors[vertex as usize], uv };
            probes.push((&texture.image, probe));
        }
    }
    probes
}

fn texture_of<'a>(part: &Part, triangle: usize, materials: &'a [Material]) -> Option<&'a Texture> {
    let group = part.mesh.materials().map_or(0, |groups| groups[triangle]);
    materials.get(part.material(group)?)?.texture.as_ref()
}

/// Whether the colours are a copy of the texels, which may be blurred, and no shade over them.
fn repeat_texels(pairs: &Pairs) -> bool {
    /// The square of what compression and rounding may change, over three channels.
    const NOISE: f32 = 3.0 * 0.04 * 0.04;
    let mean = |of: &dyn Fn(&[[f32; 4]; 2]) -> f32| {
        pairs.iter().map(of).sum::<f32>() / pairs.len().max(1) as f32
    };
    let distance = |a: [f32; 4], b: [f32; 4]| (0..3).map(|i| (a[i] - b[i]) * (a[i] - b[i])).sum();
    let mean_texel = [0, 1, 2, 3].map(|channel| mean(&|[_, texel]| texel[channel]));
    let variance = mean(&|&[_, texel]| distance(texel, mean_texel));
    let error = mean(&|&[color, texel]| distance(color, texel));
    let darkness = mean(&|&[color, _]| distance(color, [1.0; 4]));
    error <= NOISE + variance / 2.0 && error < darkness / 4.0
}

/// Triangles without a texture keep their colours, and every vertex its alpha.
fn whiten(part: &mut Part, materials: &[Material]) -> Result<()> {
    let Some(mut colors) = part.mesh.colors().cloned() else { return Ok(()) };
    for (triangle, corners) in part.mesh.triangles().iter().enumerate() {
        if texture_of(part, triangle, materials).is_some() {
            corners.iter().for_each(|&vertex| colors.values[vertex as usize][..3].fill(1.0));
        }
    }
    let mesh = Arc::unwrap_or_clone(std::mem::take(&mut part.mesh));
    part.mesh = mesh.with_colors(colors.values, colors.encoding)?.into();
    Ok(())
}
