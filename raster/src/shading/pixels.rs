//! What a surface computes at pixels.

use super::lighting::{Lighting, Reflection};
use super::surface::{Lit, MAX_VARYINGS, Purpose, Surface};
use super::vector::{add, dot, modulate, normalize, select, splat, with_w, xyz};
use crate::packet::{Gather, LANES};
use crate::setup::Screen;
use crate::shader::MAX_NUMBERS;
use crate::texture::{BoundTexture, Lookup};

/// One pixel of one primitive, on its way to a colour.
#[derive(Clone, Copy)]
pub(crate) struct Fragment<L: Gather> {
    /// Its column and row on the screen.
    pub(crate) pixel: [L; 2],
    pub(crate) varyings: [[L; 4]; MAX_VARYINGS],
    /// How each texture's coordinates change, a pixel across and down.
    pub(crate) steps: [[[L; 2]; 2]; 2],
    pub(crate) lookup: Lookup<L>,
    pub(crate) reflection: Reflection<L>,
    /// The colour so far.
    pub(crate) color: [L; 4],
}

impl<L: Gather> Fragment<L> {
    #[inline(always)]
    pub(crate) fn filled(value: L) -> Self {
        Self {
            pixel: [value; 2],
            varyings: [[value; 4]; MAX_VARYINGS],
            steps: [[[value; 2]; 2]; 2],
            lookup: Lookup::filled(value),
            reflection: Reflection::new([value; 3], [value; 3], [0.0; 3]),
            color: [value; 4],
        }
    }
}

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
        let ([texture, emissive_texture], layout) = (&self.textures, &self.layout);
        if let Some(texture) = texture {
            look_up(texture, 0, fragments);
        }
        self.start_colors(fragments);
        let lit = layout.normal.filter(|_| self.lit == Lit::AtPixels);
        // The light comes before the texels, which gives those time to arrive.
        if let Some(normal) = lit {
            self.reflect(lighting, screen, normal, fragments);
        }
        if texture.is_some() || lit.is_some() {
            let mipmaps = texture.as_ref().map(|texture| &*texture.mipmaps);
            for Fragment { lookup, reflection, color, .. } in fragments.iter_mut() {
                let mut base = *color;
                if let Some(mipmaps) = mipmaps {
                    let texel = lookup.fetch(mipmaps);
                    base = with_w(modulate(xyz(base), xyz(texel)), base[3] * texel[3]);
                }
                *color = if lit.is_some() { reflection.of(&self.finish, base) } else { base };
            }
        }
        if self.lit != Lit::Nowhere && self.finish.emissive != [0.0; 3] {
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
    }

    #[inline(always)]
    fn start_colors<L: Gather>(&self, fragments: &mut [Fragment<L>]) {
        if let (Some((shader, _)), Some(own)) = (&self.custom, self.layout.own) {
            let (mut numbers, mut color) = ([[0.0; LANES]; MAX_NUMBERS], [[0.0; LANES]; 4]);
            for fragment in fragments {
                for (columns, [a, b, c, d]) in
                    numbers.as_chunks_mut().0.iter_mut().zip(&fragment.varyings[..own])
                {
                    *columns = [a.to_column(), b.to_column(), c.to_column(), d.to_column()];
                }
                let [x, y] = fragment.pixel;
                let pixels = [
                    (x + 0.5).to_column(),
                    (y + 0.5).to_column(),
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
        lookup.aim(mipmaps, sampler, [uv[u], uv[v]], steps[pair]);
    }
    for fragment in fragments.iter_mut() {
        fragment.lookup.weigh(mipmaps, sampler);
    }
}
