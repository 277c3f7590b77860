//! The Blinn-Phong model, in view axes.

use uvn_kernel::prelude::*;
use uvn_kernel::simd::Lanes;

use super::vector::{add, dot, modulate, scale, splat};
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
    /// Below this squared cosine a highlight is too faint to see, and its power would be a slow subnormal.
    faintest: f32,
}

impl Finish {
    pub(super) fn new(material: &Material) -> Self {
        let shininess = material.shininess.max(1);
        let faintest = libm::exp2f(-60.0 / shininess as f32);
        Self {
            specular: material.specular.rgb(),
            emissive: material.emissive.rgb(),
            shininess,
            faintest,
        }
    }

    /// The power of a cosine, from its square.
    #[inline(always)]
    fn highlight<L: Lanes>(&self, squared: L, lit: L::Mask) -> L {
        let visible = lit & squared.splat(self.faintest).less_or_equal(squared);
        let squared = L::select(visible, squared.at_most(squared.splat(1.0)), squared.splat(0.0));
        let mut power = squared;
        for bit in (1..self.shininess.ilog2()).rev() {
            power = power * power;
            if self.shininess >> bit & 1 == 1 {
                power = power * squared;
            }
        }
        match self.shininess {
            1 => squared.sqrt(),
            odd if odd % 2 == 1 => power * squared.sqrt(),
            _ => power,
        }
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

    /// The light that leaves a surface towards the eye. Neither vector need have length one.
    /// A zero normal catches ambient light only.
    #[inline(always)]
    pub(super) fn shine<L: Lanes>(
        &self,
        finish: &Finish,
        color: [L; 3],
        normal: [L; 3],
        to_eye: [L; 3],
    ) -> [L; 3] {
        let zero = normal[0].splat(0.0);
        let (normal_squared, eye_distance) = (dot(normal, normal), dot(to_eye, to_eye).sqrt());
        let per_length = zero.splat(1.0) / normal_squared.sqrt();
        let (mut diffuse, mut specular) = (splat(zero, self.ambient), [zero; 3]);
        for &(to_light, light) in &self.lights {
            let (to_light, light) = (splat(zero, to_light), splat(zero, light));
            let halfway = add(scale(to_light, eye_distance), to_eye);
            let (incidence, alignment) = (dot(normal, to_light), dot(normal, halfway));
            // Comparing squares spares a square root, on which all the rest would wait.
            let squared = alignment * alignment / (normal_squared * dot(halfway, halfway));
            let highlight = finish.highlight(squared, zero.less(incidence.at_most(alignment)));
            diffuse = add(diffuse, scale(light, (incidence * per_length).at_least(zero)));
            specular = add(specular, scale(light, highlight));
        }
        let reflected =
            add(modulate(color, diffuse), modulate(splat(zero, finish.specular), specular));
        add(reflected, splat(zero, finish.emissive))
    }
}
