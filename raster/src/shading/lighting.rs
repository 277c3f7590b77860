//! The Blinn-Phong model, in view axes.

use uvn_kernel::prelude::*;
use uvn_kernel::simd::Lanes;

use super::vector::{add, dot, modulate, normalize, scale, splat};
use crate::color::Color;
use crate::light::{Direction, Light};
use crate::material::Material;

/// The lights of a frame, as its camera sees them.
#[derive(Default)]
pub(crate) struct Lighting {
    ambient: [f32; 3],
    /// The direction towards each light, and its colour.
    lights: Vec<([f32; 3], [f32; 3])>,
    /// The middle and half the size of the lens's window; `None` if lines of sight are parallel.
    window: Option<([f32; 2], [f32; 2])>,
}

/// What a material does with light, apart from its base colour.
pub(super) struct Finish {
    specular: [f32; 3],
    emissive: [f32; 3],
    shininess: u32,
    /// Below this cosine a highlight is too faint to see, and its power would be a slow subnormal.
    faintest: f32,
}

/// A point to light.
#[derive(Clone, Copy)]
pub(crate) struct Surface<L> {
    pub(super) color: [L; 3],
    /// In view axes, on the side that shows, and of any length.
    pub(super) normal: [L; 3],
    /// In view axes, and of any length.
    pub(super) to_eye: [L; 3],
}

impl Finish {
    pub(super) fn new(material: &Material) -> Self {
        let shininess = material.shininess.max(1);
        let faintest = libm::exp2f(-30.0 / shininess as f32);
        Self {
            specular: material.specular.rgb(),
            emissive: material.emissive.rgb(),
            shininess,
            faintest,
        }
    }

    #[inline(always)]
    fn highlight<L: Lanes>(&self, cosine: L, lit: L::Mask) -> L {
        let visible = lit & cosine.splat(self.faintest).less_or_equal(cosine);
        let cosine = L::select(visible, cosine.at_most(cosine.splat(1.0)), cosine.splat(0.0));
        let mut power = cosine;
        for bit in (0..self.shininess.ilog2()).rev() {
            power = power * power;
            if self.shininess >> bit & 1 == 1 {
                power = power * cosine;
            }
        }
        power
    }
}

impl Lighting {
    pub(crate) fn set(&mut self, lights: &[Light], ambient: Color, camera: &Camera) {
        let in_view = |from| match from {
            Direction::World(direction) => camera.pose.view() * direction.to_vector(),
            Direction::View(direction) => direction.to_vector(),
        };
        self.ambient = ambient.rgb();
        self.lights.clear();
        self.lights.extend(
            lights.iter().map(|light| (in_view(light.from).cast().into(), light.color.rgb())),
        );
        let window = camera.lens.window();
        let (middle, reach) = (window.center().cast().into(), (window.size() / 2.0).cast().into());
        self.window = camera.lens.is_perspective().then_some((middle, reach));
    }

    /// The way to the eye from the point with these clip coordinates.
    #[inline(always)]
    pub(super) fn to_eye<L: Lanes>(&self, [x, y]: [L; 2], w: L) -> [L; 3] {
        match self.window {
            Some((middle, reach)) => {
                [x * -reach[0] - w * middle[0], y * -reach[1] - w * middle[1], w]
            }
            None => splat(w, [0.0, 0.0, 1.0]),
        }
    }

    /// The light that leaves a surface towards the eye. A zero normal catches ambient light only.
    #[inline(always)]
    pub(super) fn shine<L: Lanes>(&self, finish: &Finish, surface: &Surface<L>) -> [L; 3] {
        let zero = surface.normal[0].splat(0.0);
        let (normal, to_eye) = (normalize(surface.normal), normalize(surface.to_eye));
        let (mut diffuse, mut specular) = (splat(zero, self.ambient), [zero; 3]);
        for &(to_light, color) in &self.lights {
            let (to_light, color) = (splat(zero, to_light), splat(zero, color));
            let incidence = dot(normal, to_light);
            let halfway = add(to_light, to_eye);
            let cosine = dot(normal, halfway) / dot(halfway, halfway).sqrt();
            diffuse = add(diffuse, scale(color, incidence.at_least(zero)));
            specular = add(specular, scale(color, finish.highlight(cosine, zero.less(incidence))));
        }
        let reflected =
            add(modulate(surface.color, diffuse), modulate(splat(zero, finish.specular), specular));
        add(reflected, splat(zero, finish.emissive))
    }
}
