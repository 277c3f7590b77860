//! Drawing a scene into a frame.

mod depth_range;
mod draws;
mod figure;
mod shadows;

use std::fmt;

use uvn_kernel::prelude::{Affine3, Camera, InstructionSet, Model, World};
use uvn_kernel::simd::Lanes;

use self::draws::{Goal, Shot};
pub(crate) use self::figure::Mark;
use crate::draw::{Draw, Outputs, Pass};
use crate::error::{Error, RenderError, Result};
use crate::frame::{Frame, Samples};
use crate::reference;
use crate::scene::{Object, Scene};
use crate::setup::Screen;
use crate::shading::{Lighting, premultiplied};
use crate::style::Fill;
use crate::texture::prepared;
use crate::tiled::{Threads, Tiled};
use uvn_asset::Rect;

/// Draws scenes. Keep one for many frames: after the first, it allocates nothing that grows with
/// the scene. No setting here changes a byte of the result.
pub struct Renderer {
    pipeline: Pipeline,
    lighting: Lighting,
    placements: Vec<Affine3<Model, World>>,
}

struct Pipeline {
    /// `None` for the reference.
    tiled: Option<Tiled>,
    threads: Threads,
    instructions: InstructionSet,
    draws: Vec<Draw>,
}

impl Renderer {
    /// The most threads that can be asked for.
    pub const MAX_THREADS: usize = 1024;

    /// The tiled rasterizer, with the widest SIMD instructions. It starts no thread: it uses those of
    /// the rayon pool that the caller is in, and outside any only the caller's own.
    pub fn new() -> Self {
        Self::on(Some(Tiled::default()))
    }

    /// The slow, scalar rasterizer that defines the result. It allocates on each frame.
    pub fn reference() -> Self {
        Self::on(None)
    }

    fn on(tiled: Option<Tiled>) -> Self {
        let pipeline = Pipeline {
            tiled,
            threads: Threads::Callers,
            instructions: InstructionSet::best(),
            draws: Vec::new(),
        };
        Self { pipeline, lighting: Lighting::default(), placements: Vec::new() }
    }

    /// The renderer on this many threads, the caller's among them.
    /// Fails for none or too many, or if the system will not start them.
    pub fn with_threads(mut self, count: usize) -> Result<Self> {
        match count {
            0 => Err(Error::NotPositive("number of threads")),
            1..=Self::MAX_THREADS => {
                self.pipeline.threads = Threads::own(count)?;
                Ok(self)
            }
            _ => Err(Error::TooMany { what: "threads", limit: Self::MAX_THREADS }),
        }
    }

    /// The renderer on a thread for each core. Fails if the system will not start them.
    pub fn with_all_cores(self) -> Result<Self> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        self.with_threads(cores.min(Self::MAX_THREADS))
    }

    /// The renderer on these SIMD instructions.
    pub fn with_instructions(mut self, instructions: InstructionSet) -> Self {
        self.pipeline.instructions = instructions;
        self
    }

    /// Clears `frame` and draws `scene` as `camera` sees it, stretched over the whole frame.
    ///
    /// Fails, and leaves the frame as it was, if a transform, light or style is not valid, there are
    /// more than eight clip planes, or the objects together have over 2²⁹ primitives or vertices.
    pub fn render(&mut self, scene: &Scene, camera: &Camera, frame: &mut Frame) -> Result<()> {
        self.render_in(frame.rect(), scene, camera, frame)
    }

    /// As [`render`](Self::render), within a viewport. The rest of the frame stays as it is.
    /// Also fails if the viewport is empty or not wholly in the frame.
    pub fn render_in(
        &mut self,
        viewport: Rect,
        scene: &Scene,
        camera: &Camera,
        frame: &mut Frame,
    ) -> Result<()> {
        if viewport.width == 0
            || viewport.height == 0
            || viewport.intersection(frame.rect()) != viewport
        {
            return Err(RenderError::Viewport.into());
        }
        scene.place_into(&mut self.placements)?;
        let size = [viewport.width, viewport.height];
        let (camera, background_depth) =
            depth_range::tightened(scene, &self.placements, camera, size)?;
        let camera = &camera;
        let screen = &Screen::new(viewport.width, viewport.height, camera, &scene.clip_planes)?;
        self.pipeline.decode_textures(scene);
        self.set_up_lights(scene, camera)?;
        let shot = |goal| Shot {
            scene,
            placements: &self.placements,
            camera,
            screen,
            lighting: &self.lighting,
            goal,
            background_depth,
        };

        let Frame { samples, color, depth, normals, ids, objects } = frame;
        let goal = Goal::Arrays { normals: normals.is_some() };
        let arrays = Outputs {
            rect: viewport,
            normals: normals.as_mut(),
            distance: depth.as_mut(),
            ids: ids.as_mut(),
            objects: objects.as_mut(),
            ..Outputs::default()
        };
        let looks_differ = || {
            scene
                .objects
                .iter()
                .any(|o| o.material.alpha.blends() || matches!(o.style.fill, Fill::Outlined(_)))
        };
        if !arrays.has_arrays()
            || (*samples == Samples::One && arrays.normals.is_none() && !looks_differ())
        {
            return self.pipeline.run(
                &shot(Goal::Picture),
                *samples,
                Outputs { color: Some(color), ..arrays },
            );
        }
        let picture = Outputs { rect: viewport, color: Some(color), ..Outputs::default() };
        self.pipeline.run(&shot(Goal::Picture), *samples, picture)?;
        self.pipeline.run(&shot(goal), Samples::One, arrays)
    }

    /// Places the lights before the camera, and draws their shadow maps.
    fn set_up_lights(&mut self, scene: &Scene, camera: &Camera) -> Result<()> {
        let Self { pipeline, lighting, placements } = self;
        let mut old_maps = std::mem::take(&mut lighting.shadow_maps).into_iter();
        lighting.reset(scene.ambient, camera);
        for light in &scene.lights {
            let first = lighting.shadow_maps.len();
            for shadow in shadows::views(light, scene, placements, camera.pose)? {
                let mut map = shadow.map(camera.pose, lighting.scale, old_maps.next())?;
                let screen =
                    &Screen::new(shadow.side, shadow.side, &shadow.camera, &scene.clip_planes)?;
                let shot = Shot {
                    scene,
                    placements,
                    camera: &shadow.camera,
                    screen,
                    lighting,
                    goal: Goal::Shadows,
                    background_depth: 1.0,
                };
                let outputs = Outputs {
                    rect: map.depths.rect(),
                    reversed_depth: Some(&mut map.depths),
                    ..Outputs::default()
                };
                pipeline.run(&shot, Samples::One, outputs)?;
                lighting.shadow_maps.push(map);
            }
            lighting.add(light, camera.pose, first..lighting.shadow_maps.len())?;
        }
        Ok(())
    }
}

impl Pipeline {
    /// Decodes new images side by side. On one thread each waits until a draw needs it, and so do
    /// the largest, of which memory may hold only one.
    fn decode_textures(&self, scene: &Scene) {
        const MOST_PIXELS: u32 = 4096 * 4096;
        if self.threads.count() == 1 {
            return;
        }
        let textures = scene.objects.iter().flat_map(Object::drawn_textures);
        let images = textures.map(|texture| &texture.image);
        let mut new: Vec<_> = images.filter(|image| image.prepared().get().is_none()).collect();
        new.retain(|image| image.size()[0] * image.size()[1] <= MOST_PIXELS);
        new.sort_by_key(|image| std::ptr::from_ref(image.prepared()));
        new.dedup_by_key(|image| std::ptr::from_ref(image.prepared()));
        self.threads.share(new.into_iter(), |image| _ = prepared(image));
    }

    fn run(&mut self, shot: &Shot<'_>, samples: Samples, outputs: Outputs<'_>) -> Result<()> {
        let Shot { scene, screen, lighting, goal, background_depth, .. } = *shot;
        let listed = shot.list_draws(&mut self.draws).and_then(|()| {
            // Grey stands for a normal of zero.
            let clear_color = if goal == Goal::Picture {
                premultiplied(scene.background.into())
            } else {
                [0.5; 4]
            };
            let clear_depth = (1.0 - background_depth).within(0.0, 1.0);
            let pass = Pass {
                screen,
                lighting,
                draws: &self.draws,
                sorts_blended: scene.sort_blended,
                samples: samples.offsets(),
                clear_color,
                clear_depth,
            };
            match &mut self.tiled {
                Some(tiled) => tiled.render(&pass, outputs, &self.threads, self.instructions),
                None => {
                    reference::render(&pass, outputs);
                    Ok(())
                }
            }
        });
        // The draws would keep the scene's geometry alive.
        self.draws.clear();
        listed
    }
}

impl Default for Renderer {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Renderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Renderer")
            .field("tiled", &self.pipeline.tiled.is_some())
            .field("instructions", &self.pipeline.instructions.name())
            .finish_non_exhaustive()
    }
}
