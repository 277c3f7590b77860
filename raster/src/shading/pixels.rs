//! What a surface computes at pixels.

use super::lighting::Lighting;
use super::surface::{Lit, MAX_VARYINGS, Purpose, Surface};
use super::vector::{add, dot, modulate, normalize, select, splat, with_w, xyz};
use crate::packet::{Gather, LANES};
use crate::setup::Screen;
use crate::shader::MAX_NUMBERS;

/// One pixel of one primitive, on its way to a colour.
#[derive(Clone, Copy)]
pub(crate) struct Fragment<L> {
    /// Its column and row on the screen.
    pub(crate) pixel: [L; 2],
    pub(crate) varyings: [[L; 4]; MAX_VARYINGS],
    /// How the first varying changes, a pixel across and down, if the surface is textured.
    pub(crate) steps: [[L; 4]; 2],
    /// The colour so far.
    pub(crate) color: [L; 4],
    pub(crate) emission: [L; 3],
}

impl<L: Copy> Fragment<L> {
    #[inline(always)]
    pub(crate) fn filled(value: L) -> Self {
        Self {
            pixel: [value; 2],
            varyings: [[value; 4]; MAX_VARYINGS],
            steps: [[value; 4]; 2],
            color: [value; 4],
            emission: [value; 3],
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
        let layout = &self.layout;
        self.start_colors(fragments);
        for (pair, texture) in self.textures.iter().enumerate() {
            let Some(texture) = texture else { continue };
            for fragment in fragments.iter_mut() {
                let ([across, down], uv, [u, v]) =
                    (&fragment.steps, &fragment.varyings[0], [2 * pair, 2 * pair + 1]);
                let texel =
                    texture.read([uv[u], uv[v]], [[across[u], across[v]], [down[u], down[v]]]);
                match pair {
                    0 => {
                        fragment.color = with_w(
                            modulate(xyz(fragment.color), xyz(texel)),
                            fragment.color[3] * texel[3],
                        )
                    }
                    _ => fragment.emission = xyz(texel),
                }
            }
        }
        if let (Lit::AtPixels, Some(normal)) = (self.lit, layout.normal) {
            for Fragment { pixel, varyings, color, .. } in fragments.iter_mut() {
                let to_eye = lighting.to_eye_at(screen.to_ndc(*pixel));
                let point = xyz(varyings[layout.position.unwrap_or(normal)]);
                *color = with_w(
                    lighting.shine(&self.finish, xyz(*color), xyz(varyings[normal]), point, to_eye),
                    color[3],
                );
            }
        }
        if self.lit != Lit::Nowhere && self.finish.emissive != [0.0; 3] {
            for Fragment { color, emission, .. } in fragments.iter_mut() {
                let own = splat(color[0], self.finish.emissive);
                let own = if self.textures[1].is_some() { modulate(own, *emission) } else { own };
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

    #[inline(always)]
    fn start_colors<L: Gather>(&self, fragments: &mut [Fragment<L>]) {
        if let (Some((shader, _)), Some(side)) = (&self.custom, self.layout.side) {
            let (mut numbers, mut color) = ([[0.0; LANES]; MAX_NUMBERS], [[0.0; LANES]; 4]);
            for fragment in fragments {
                for (columns, [a, b, c, d]) in
                    numbers.as_chunks_mut().0.iter_mut().zip(&fragment.varyings[..side])
                {
                    *columns = [a.to_column(), b.to_column(), c.to_column(), d.to_column()];
                }
                let [x, y] = fragment.pixel;
                let pixels = [
                    (x + 0.5).to_column(),
                    (y + 0.5).to_column(),
                    fragment.varyings[side][0].to_column(),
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
