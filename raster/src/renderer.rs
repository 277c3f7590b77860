//! Drawing a scene into a frame.

use std::fmt;

use uvn_kernel::prelude::{Camera, InstructionSet, Mesh};

use crate::draw::{Draw, Pass};
use crate::error::{Error, Result};
use crate::frame::Frame;
use crate::reference;
use crate::scene::{Object, Scene};
use crate::setup::Screen;
use crate::shading::{Lighting, Shader};
use crate::tiled::{Threads, Tiled};

/// Draws scenes. Keep one for many frames: after the first, it allocates nothing that grows with
/// the scene. No setting here changes a byte of the result.
pub struct Renderer {
    /// `None` for the reference.
    tiled: Option<Tiled>,
    threads: Threads,
    instructions: InstructionSet,
    lighting: Lighting,
    draws: Vec<Draw>,
}

impl Renderer {
    /// The most threads that can be asked for.
    pub const MAX_THREADS: usize = 1024;

    /// The tiled rasterizer, with the widest SIMD instructions and the threads of rayon's pool.
    pub fn new() -> Self {
        Self { tiled: Some(Tiled::default()), ..Self::reference() }
    }

    /// The slow, scalar rasterizer that defines the result. It allocates on each frame.
    pub fn reference() -> Self {
        Self {
            tiled: None,
            threads: Threads::Shared,
            instructions: InstructionSet::best(),
            lighting: Lighting::default(),
            draws: Vec::new(),
        }
    }

    /// The renderer on this many threads, the caller's among them.
    /// Fails for none or too many, or if the system will not start them.
    pub fn with_threads(self, count: usize) -> Result<Self> {
        match count {
            0 => Err(uvn_kernel::Error::NotPositive("number of threads").into()),
            1..=Self::MAX_THREADS => Ok(Self { threads: Threads::own(count)?, ..self }),
            _ => {
                Err(uvn_kernel::Error::TooMany { what: "threads", limit: Self::MAX_THREADS }.into())
            }
        }
    }

    /// The renderer on these SIMD instructions.
    pub fn with_instructions(self, instructions: InstructionSet) -> Self {
        Self { instructions, ..self }
    }

    /// Clears `frame` and draws `scene` as `camera` sees it, stretched over the whole frame.
    ///
    /// Fails, and leaves the frame as it was, if an object's transform is singular or not finite,
    /// or the objects together have more triangles or vertices than one [`Mesh`] can.
    pub fn render(&mut self, scene: &Scene, camera: &Camera, frame: &mut Frame) -> Result<()> {
        let screen = Screen::new(frame.width(), frame.height(), camera.lens)?;
        self.lighting.set(&scene.lights, scene.ambient, camera);
        let outcome = list_draws(scene, camera, &mut self.draws).map(|()| {
            let background = scene.background.to_srgba();
            let pass = Pass { screen, lighting: &self.lighting, background, draws: &self.draws };
            match &mut self.tiled {
                Some(tiled) => tiled.render(&pass, frame, &self.threads, self.instructions),
                None => reference::render(&pass, frame),
            }
        });
        // The draws would keep the scene's geometry alive.
        self.draws.clear();
        outcome
    }
}

fn list_draws(scene: &Scene, camera: &Camera, draws: &mut Vec<Draw>) -> Result<()> {
    let limit = <Mesh>::MAX_ELEMENTS;
    let (mut triangles, mut vertices) = (0, 0);
    for (index, object) in scene.objects.iter().enumerate() {
        let draw = draw_of(object, camera, triangles as u32 + 1);
        draws.push(draw.map_err(|cause| Error::Object { index, cause })?);
        triangles += object.geometry.triangle_count();
        vertices += object.geometry.0.positions.len();
        if triangles.max(vertices) >= limit {
            return Err(uvn_kernel::Error::TooMany {
                what: "triangles or vertices",
                limit: limit - 1,
            }
            .into());
        }
    }
    Ok(())
}

fn draw_of(object: &Object, camera: &Camera, first_id: u32) -> uvn_kernel::Result<Draw> {
    let Object { geometry, transform, material, .. } = object;
    Ok(Draw {
        mirrored: transform.flips_winding()?,
        shader: Shader::new(geometry, *transform, material, camera)?,
        cull: material.cull,
        first_id,
    })
}

impl Default for Renderer {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Renderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Renderer")
            .field("tiled", &self.tiled.is_some())
            .field("instructions", &self.instructions.name())
            .finish_non_exhaustive()
    }
}
