//! The soft shadow that an even sky casts on the ground under a scene.
//!
//! A patch at some height darkens the ground around the point below it, about as far as it is high.
//! So the underside is sorted into layers by height, and each layer is blurred by its own.

use uvn_asset::Image;
use uvn_kernel::prelude::*;
use uvn_kernel::simd::Lanes;

use super::background::lines_of_sight;
use crate::packet::Texel;
use crate::shading::Ground;
use crate::texture::texel_of;

/// Texels across the shadow, whose middle half the scene takes up.
pub(super) const SIDE: usize = 192;

const LAYERS: usize = 5;
const DARKEST: f32 = 0.85;

pub(super) struct GroundShadow {
    texels: Vec<Texel>,
    /// To the texels across and down, and their size up from the lowest point.
    from_world: Affine3<World, View>,
}

impl GroundShadow {
    /// From the distances that an orthographic camera sees from below, with zero for none.
    pub(super) fn new(distances: &Image<f32>, Camera { pose, lens }: Camera) -> Self {
        let seen = distances.pixels().iter().copied().filter(|&distance| distance != 0.0);
        let lowest = seen.min_by(f32::total_cmp).unwrap_or_default();
        let (window, per_length) = (lens.window(), SIDE as f64 / lens.window().size().x);

        let mut layers = vec![vec![0.0; SIDE * SIDE]; LAYERS];
        for (texel, &distance) in distances.pixels().iter().enumerate().filter(|it| *it.1 != 0.0) {
            let octave = libm::log2f(((distance - lowest) * per_length as f32 / 1.7).at_least(1.0));
            for (number, layer) in layers.iter_mut().enumerate() {
                // The last layer takes all that is higher too, ever more faintly.
                let offset = octave - number as f32;
                let is_above = number == LAYERS - 1 && offset > 0.0;
                layer[texel] = if is_above {
                    libm::exp2f(-offset)
                } else {
                    (1.0 - offset.abs()).at_least(0.0)
                };
            }
        }
        let layers: Vec<_> =
            layers.into_iter().zip(0..).map(|(it, n)| blurred(it, 1 << n)).collect();
        let texel = |index: usize| {
            let blocked: f32 = layers.iter().map(|layer| layer[index]).sum();
            let [x, y] =
                [index % SIDE, index / SIDE].map(|at| at as f32 * 2.0 / (SIDE - 1) as f32 - 1.0);
            let inward = ((1.0 - (x * x + y * y).sqrt()) * 4.0).within(0.0, 1.0);
            [
                blocked.within(0.0, 1.0) * DARKEST * inward * inward * (3.0 - 2.0 * inward),
                0.0,
                0.0,
                0.0,
            ]
        };
        let corner = Vector3::new(-window.min().x, -window.max().y, lowest.into());
        let from_world = (pose.view().then(Affine3::translation(corner)))
            .then(Affine3::scale_axes([per_length, -per_length, -per_length]))
            .then(Affine3::translation(Vector3::new(-0.5, -0.5, 0.0)));
        Self {
            texels: (0..SIDE * SIDE).map(texel).map(texel_of).chain([texel_of([0.0; 4])]).collect(),
            from_world,
        }
    }

    pub(super) fn seen_by(&self, camera: &Camera) -> Ground<'_> {
        let [origins, directions] =
            lines_of_sight(camera.lens, self.from_world * camera.pose.placement());
        Ground { shadow: (&self.texels, SIDE), origins, directions }
    }
}

/// Three boxes each way come near a Gaussian. Each pass blurs the rows, and makes columns of them.
fn blurred(mut square: Vec<f32>, radius: usize) -> Vec<f32> {
    let (mut turned, share) = (square.clone(), 1.0 / (2 * radius + 1) as f32);
    for _ in 0..6 {
        for (y, row) in square.chunks(SIDE).enumerate() {
            let mut sum: f32 = row[..radius].iter().sum();
            for x in 0..SIDE {
                sum += row.get(x + radius).unwrap_or(&0.0);
                turned[x * SIDE + y] = sum * share;
                sum -= x.checked_sub(radius).map_or(0.0, |left| row[left]);
            }
        }
        std::mem::swap(&mut square, &mut turned);
    }
    square
}
