//! What a surface computes at pixels.

use super::blinn_phong::Reflection;
use super::fragment::Fragment;
use super::lighting::Lighting;
use super::maps::{CHUNK, Maps, Texels};
use super::surface::{Lit, Purpose, Surface, Texturing};
use super::tone::Tone;
use super::vector::{add, dot, modulate, normalize, select, splat, with_w, xyz};
use crate::packet::{Gather, LANES};
use crate::setup::Screen;
use crate::shader::MAX_NUMBERS;
use crate::texture::{BoundTexture, Footprint};

impl Surface {
    /// Gives each fragment its linear colour, from its pixel and its varyings.
    ///
    /// Each step runs over all of them before the next starts. The loops are then short enough for
    /// the processor to overlap their turns.
    #[inline(always)]
    pub(crate) fn shade<L: Gather>(
        &self,
        lighting: &Lighting,
        screen: &Screen,
        fragments: &mut [Fragment<L>],
    ) {
        let ([texture, emissive_texture], layout) = match &self.texturing {
            Texturing::Direct(textures) => (textures.each_ref().map(Option::as_ref), &self.layout),
            Texturing::Filtered(_) | Texturing::Physical(_) => ([None; 2], &self.layout),
        };
        if let Some(texture) = texture {
            look_up(texture, 0, fragments);
        }
        self.start_colors(fragments);
        let mut lit = layout.normal.filter(|_| self.lit == Lit::AtPixels);
        match &self.texturing {
            Texturing::Direct(_) => {}
            Texturing::Filtered(maps) => self.tint(&maps[0], fragments),
            Texturing::Physical(factors) => {
                if self.dithers {
                    factors.maps.dither_alpha(fragments);
                }
                factors.shade(lighting, screen, layout, fragments);
                lit = None;
            }
        }
        // The light comes before the texels, which gives those time to arrive.
        if let Some(normal) = lit {
            self.reflect(lighting, screen, normal, fragments);
        }
        if texture.is_some() || lit.is_some() {
            let mipmaps = texture.map(|texture| &*texture.mipmaps);
            for Fragment { lookup, reflection, color, .. } in fragments.iter_mut() {
                let mut base = *color;
                if let Some(mipmaps) = mipmaps {
                    let texel = lookup.fetch(mipmaps);
                    base = with_w(modulate(xyz(base), xyz(texel)), base[3] * texel[3]);
                }
                *color = if lit.is_some() { reflection.of(&self.finish, base) } else { base };
            }
        }
        if let (true, Texturing::Filtered(maps)) = (self.emits, &self.texturing) {
            self.glow(&maps[1], fragments);
        } else if self.emits {
            if let Some(texture) = emissive_texture {
                look_up(texture, 1, fragments);
            }
            for Fragment { lookup, color, .. } in fragments.iter_mut() {
                let mut own = splat(color[0], self.finish.emissive);
                if let Some(texture) = emissive_texture {
                    own = modulate(own, xyz(lookup.fetch(&texture.mipmaps)));
                }
                *color = with_w(add(xyz(*color), own), color[3]);
            }
        }
        if self.tone != Tone::UNCHANGED {
            for Fragment { color, .. } in fragments.iter_mut() {
                *color = self.tone.apply(*color);
            }
        }
        if self.purpose == Purpose::Normals {
            for Fragment { varyings, color, .. } in fragments {
                let zero = color[0].splat(0.0);
                let normal = if let Some(at) = layout.normal {
                    normalize(xyz(varyings[at]))
                } else {
                    [zero; 3]
                };
                let [x, y, z] = select(zero.less(dot(normal, normal)), normal, [zero; 3]);
                *color = [x * 0.5 + 0.5, y * 0.5 + 0.5, z * 0.5 + 0.5, color[3]];
            }
        }
    }

    /// Multiplies each colour by a map, if there is one.
    #[inline(always)]
    fn tint<L: Gather>(&self, map: &Maps, fragments: &mut [Fragment<L>]) {
        if self.dithers {
            map.dither_alpha(fragments);
        }
        with_texels(
            map,
            fragments,
            #[inline(always)]
            |color, texel| {
                let alpha = if self.dithers { color[3] } else { color[3] * texel[3] };
                with_w(modulate(xyz(color), xyz(texel)), alpha)
            },
        );
    }

    /// Adds the emission, times its map if there is one.
    #[inline(always)]
    fn glow<L: Gather>(&self, map: &Maps, fragments: &mut [Fragment<L>]) {
        with_texels(
            map,
            fragments,
            #[inline(always)]
            |color, texel| {
                let own = modulate(splat(color[0], self.finish.emissive), xyz(texel));
                with_w(add(xyz(color), own), color[3])
            },
        );
    }

    /// Gathers the light on each fragment, whose normal is this one of its varyings.
    #[inline(always)]
    fn reflect<L: Gather>(
        &self,
        lighting: &Lighting,
        screen: &Screen,
        normal: usize,
        fragments: &mut [Fragment<L>],
    ) {
        let (finish, position) = (&self.finish, self.layout.position.unwrap_or(normal));
        let ambient = lighting.ambient_on(finish);
        for Fragment { pixel, varyings, reflection, .. } in fragments.iter_mut() {
            let to_eye = lighting.to_eye_at(screen.to_ndc(*pixel));
            *reflection = Reflection::new(xyz(varyings[normal]), to_eye, ambient);
        }
        for lamp in &lighting.lamps {
            for Fragment { varyings, reflection, .. } in fragments.iter_mut() {
                let (normal, point) = (xyz(varyings[normal]), xyz(varyings[position]));
                lighting.shine(lamp, finish, normal, point, reflection);
            }
        }
        if lighting.varies_all_around() {
            for Fragment { varyings, reflection, .. } in fragments {
                lighting.surround(
                    finish,
                    xyz(varyings[normal]),
                    xyz(varyings[position]),
                    reflection,
                );
            }
        }
    }

    #[inline(always)]
    fn start_colors<L: Gather>(&self, fragments: &mut [Fragment<L>]) {
        if let (Some((shader, _)), Some(own)) = (&self.custom, self.layout.own) {
            let (mut numbers, mut color) = ([[0.0; LANES]; MAX_NUMBERS], [[0.0; LANES]; 4]);
            let [left, top] = self.crop.map_or([0; 2], |crop| crop.origin);
            for fragment in fragments {
                for (columns, [a, b, c, d]) in
                    numbers.as_chunks_mut().0.iter_mut().zip(&fragment.varyings[..own])
                {
                    *columns = [a.to_column(), b.to_column(), c.to_column(), d.to_column()];
                }
                let [x, y] = fragment.pixel;
                let pixels = [
                    (x + (left as f32 + 0.5)).to_column(),
                    (y + (top as f32 + 0.5)).to_column(),
                    if let Some(at) = self.layout.side {
                        fragment.varyings[at][0].to_column()
                    } else {
                        [1.0; LANES]
                    },
                ];
                shader.0.colors(x.width(), &numbers, &pixels, &mut color);
                fragment.color = x.of_columns(&color);
            }
            return;
        }
        for Fragment { pixel: [x, _], varyings, color, .. } in fragments {
            *color = match self.layout.color {
                Some(at) => varyings[at],
                None => with_w(splat(*x, xyz(self.colors[0])), x.splat(self.colors[0][3])),
            };
        }
    }
}

/// Starts to read the colour's texture at the first pair of coordinates, or the emission's at the second.
#[inline(always)]
fn look_up<L: Gather>(texture: &BoundTexture, pair: usize, fragments: &mut [Fragment<L>]) {
    let (mipmaps, sampler, [u, v]) = (&*texture.mipmaps, texture.sampler, [2 * pair, 2 * pair + 1]);
    for Fragment { lookup, varyings: [uv, ..], steps, .. } in fragments.iter_mut() {
        lookup.aim(mipmaps, sampler, Footprint { uv: [uv[u], uv[v]], steps: steps[pair] });
    }
    for fragment in fragments.iter_mut() {
        fragment.lookup.weigh(mipmaps, sampler);
    }
}

/// Gives each fragment a new colour from its own and a map's, which is white if there is none.
#[inline(always)]
fn with_texels<L: Gather>(
    map: &Maps,
    fragments: &mut [Fragment<L>],
    combine: impl Fn([L; 4], [L; 4]) -> [L; 4],
) {
    let mut texels = Texels::new();
    texels.push([[fragments[0].pixel[0].splat(1.0); 4]; CHUNK]);
    for chunk in fragments.chunks_mut(CHUNK) {
        map.read(chunk, &mut texels);
        for (fragment, &texel) in chunk.iter_mut().zip(&texels[0]) {
            fragment.color = combine(fragment.color, texel);
        }
    }
}
