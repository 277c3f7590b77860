//! A scene as flat shapes in the order of painting, for vector formats.

use std::num::Wrapping;

use uvn_asset::Color;
use uvn_asset::internal::check_size;
use uvn_kernel::bsp::Bsp;
use uvn_kernel::prelude::*;

use super::Renderer;
use super::depth_range::tightened;
use super::draws::{Goal, Shot};
use crate::draw::Draw;
use crate::error::Result;
use crate::geometry::Primitives;
use crate::scene::Scene;
use crate::setup::{self, Figure, SUBPIXELS};
use crate::shading::{Blending, CornerValues, Fragment, Lighting};

/// A polygon, a line or a point in one colour, in pixels from the top left corner.
pub(crate) struct Mark {
    pub(crate) points: Vec<[f64; 2]>,
    pub(crate) color: Color,
    /// The width of a line or the side of a point; `None` for a polygon.
    pub(crate) stroke: Option<f32>,
}

/// The tree holds only triangles, so a line or a point goes in as one this thin, in pixels.
const HAIR: f64 = 1e-4;

impl Renderer {
    /// What is visible of each primitive, in the colour at its middle, from back to front.
    pub(crate) fn marks(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        [width, height]: [u32; 2],
    ) -> Result<Vec<Mark>> {
        check_size(width, height, super::windows::MAX_SIDE)?;
        scene.place_into(&mut self.placements)?;
        let (camera, background_depth) =
            tightened(scene, &self.placements, camera, [width, height])?;
        let camera = &camera;
        let screen = &setup::Screen::new(width, height, camera, &scene.clip_planes)?;
        self.set_up_lights(scene, camera)?;
        let (mut draws, lighting) = (Vec::new(), &self.lighting);
        Shot {
            scene,
            placements: &self.placements,
            camera,
            whole_lens: camera.lens,
            screen,
            lighting,
            goal: Goal::Picture,
            background_depth,
        }
        .list_draws(&mut draws)?;

        // Perspective keeps planes flat, so the tree can be built on the screen, of what shows there.
        let (mut corners, mut looks) = (Vec::new(), Vec::new());
        for (draw, &vertices) in
            draws.iter().flat_map(|draw| draw.list().iter().map(move |v| (draw, v)))
        {
            let mut add = |triangle: &setup::Triangle<f32>, back| {
                let color = color_at_middle(draw, lighting, screen, vertices, triangle, back);
                let bounds = draw.coverage.reach(triangle, SUBPIXELS / 2);
                if let (Some(color), true) =
                    (color, bounds.left <= bounds.right && bounds.top <= bounds.bottom)
                {
                    corners.extend(on_screen(draw, triangle));
                    looks.push((color, stroke(draw)));
                }
            };
            draw.assemble(screen, vertices, |triangle, _, back| add(triangle, back));
            if looks.len() > Bsp::<World>::MAX_TRIANGLES {
                let limit = Bsp::<World>::MAX_TRIANGLES;
                return Err(Error::TooMany {
                    what: "primitives in view for a vector figure",
                    limit,
                });
            }
        }
        let triangles = (0..looks.len() as u32).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
        let tree = Bsp::new(&Mesh::new(corners, triangles)?)?;
        let marks = tree.back_to_front_along(vector3(0.0, 0.0, -1.0))?.map(|piece| {
            let (color, stroke) = looks[piece.triangle];
            Mark {
                points: piece.corners.iter().map(|corner| [corner.x, corner.y]).collect(),
                color,
                stroke,
            }
        });
        Ok(marks.collect())
    }
}

fn stroke(draw: &Draw) -> Option<f32> {
    match draw.coverage.figure {
        Figure::Triangle => None,
        Figure::Line { half_width: half } | Figure::Point { half_size: half } => {
            Some(2.0 * half as f32 / SUBPIXELS as f32)
        }
    }
}

/// A triangle in pixels and reversed depth that stands for a primitive.
fn on_screen(draw: &Draw, triangle: &setup::Triangle<f32>) -> [Point3; 3] {
    let depth = draw.coverage.shape(triangle).depth;
    let [a, b, c] = triangle.0.map(|corner| {
        let [x, y] = [corner.x, corner.y]
            .map(|subpixels| f64::from(subpixels.0) / f64::from(SUBPIXELS) + 0.5);
        point3(x, y, f64::from(corner.z) + f64::from(depth.anchor[2] - triangle.0[0].z))
    });
    let aside = vector2(b.x - a.x, b.y - a.y)
        .perp()
        .normalize()
        .map_or(vector3(0.0, HAIR, 0.0), |v| vector3(v.x, v.y, 0.0) * HAIR);
    match draw.primitives {
        Primitives::Triangles => [a, b, c],
        Primitives::Edges | Primitives::Lines => [a, b, b + aside],
        Primitives::Points => [a, a + vector3(HAIR, 0.0, 0.0), a + aside],
    }
}

/// `None` where the alpha test drops the primitive.
fn color_at_middle(
    draw: &Draw,
    lighting: &Lighting,
    screen: &setup::Screen,
    vertices: [u32; 3],
    triangle: &setup::Triangle<f32>,
    back: bool,
) -> Option<Color> {
    let weights =
        if draw.primitives == Primitives::Triangles { [1.0 / 3.0; 3] } else { [0.5, 0.5, 0.0] };
    let middle = |values: [f32; 3]| {
        values.iter().zip(weights).map(|(value, weight)| value * weight).sum::<f32>()
    };
    let mut values = CornerValues::default();
    draw.surface.at_corners(
        lighting,
        vertices.map(|v| Wrapping(v.cast_signed())),
        draw.sides(1.0, back),
        &mut values,
    );

    let mut fragments = [Fragment::filled(0.0)];
    fragments[0].pixel = [triangle.0.map(|c| c.x), triangle.0.map(|c| c.y)]
        .map(|all| middle(all.map(|v| v.0 as f32)) / SUBPIXELS as f32);
    fragments[0].varyings =
        values.map(|corners| [0, 1, 2, 3].map(|i| middle(corners.map(|corner| corner[i]))));
    // A texture is averaged over about the primitive's own extent.
    let step = |corner: usize, i: usize| (values[0][corner][i] - values[0][0][i]) * 0.5;
    fragments[0].steps =
        [0, 2].map(|u| [1, 2].map(|corner| [step(corner, u), step(corner, u + 1)]));
    draw.surface.shade(lighting, screen, &mut fragments);
    let color = Color::from(fragments[0].color);
    (draw.alpha.drops(color.a) != Some(true))
        .then_some(Color { a: if draw.alpha.blends() { color.a } else { 1.0 }, ..color })
}
