//! Drawing a scene into a frame.

mod background;
mod casters;
mod depth_range;
mod draws;
mod figure;
mod ground;
mod lights;
mod shadows;
mod windows;

use std::borrow::Cow;
use std::fmt;

use uvn_asset::{Image, Rect};
use uvn_kernel::prelude::{Affine3, Camera, InstructionSet, Model, OneToZero, World};
use uvn_kernel::simd::Lanes;

use self::background::{lines_of_sight, put_behind};
use self::casters::Casters;
use self::draws::{Goal, Shot};
pub(crate) use self::figure::Mark;
use self::ground::GroundShadow;
use self::shadows::ShadowView;
use crate::draw::{Draw, Outputs, Pass};
use crate::error::{Error, RenderError, Result};
use crate::frame::{Frame, Samples};
use crate::reference;
use crate::scene::{Object, Scene};
use crate::setup::Screen;
use crate::shading::{Backdrop, Background, Lighting, premultiplied};
use crate::style::Fill;
use crate::texture::{Content, Mipmaps, is_prepared, prepared};
use crate::tiled::{Threads, Tiled};

/// Draws scenes. Keep one for many frames: after the first, it keeps the shadow maps in which
/// nothing has moved, and a scene of Blinn-Phong materials costs no allocation that grows with it.
/// No setting here changes a byte of the result.
pub struct Renderer {
    pipeline: Pipeline,
    lighting: Lighting,
    placements: Vec<Affine3<Model, World>>,
    /// What the shadow maps show, and the view of each.
    casters: Casters,
    shadow_views: Vec<ShadowView>,
    ground: Option<(ShadowView, GroundShadow)>,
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
        Self {
            pipeline,
            lighting: Lighting::default(),
            placements: Vec::new(),
            casters: Casters::default(),
            shadow_views: Vec::new(),
            ground: None,
        }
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
        self.pipeline.decode_textures(scene);
        self.set_up_lights(scene, &camera)?;
        if scene.objects.iter().any(Object::is_glass) {
            self.draw_backdrop(size, scene, &camera, background_depth)?;
        }
        self.draw(viewport, scene, &camera, background_depth, frame)
    }

    /// Draws all but the glass, for that to show.
    fn draw_backdrop(
        &mut self,
        size: [u32; 2],
        scene: &Scene,
        camera: &Camera,
        background_depth: f32,
    ) -> Result<()> {
        const MOST_SIDE: u32 = 4096;
        let [width, height] =
            size.map(|side| side.div_ceil(size[0].max(size[1]).div_ceil(MOST_SIDE)));
        let mut frame = Frame::new(width, height)?.with_samples(Samples::Four);
        self.lighting.is_for_backdrop = true;
        self.draw(frame.rect(), scene, camera, background_depth, &mut frame)?;
        self.lighting.is_for_backdrop = false;

        let to_clip =
            Affine3::scale(1.0 / self.lighting.scale).then(camera.lens.projection(OneToZero));
        let mipmaps = Mipmaps::new(Cow::Owned(frame.into_color()), Content::Cutout)?;
        self.lighting.backdrop = Some(Backdrop { mipmaps, to_clip: to_clip.cast() });
        Ok(())
    }

    /// Draws each window of a viewport, and then what lies behind them.
    fn draw(
        &mut self,
        viewport: Rect,
        scene: &Scene,
        camera: &Camera,
        background_depth: f32,
        frame: &mut Frame,
    ) -> Result<()> {
        for (rect, crop) in windows::windows(viewport) {
            let lens = crop.map_or(Ok(camera.lens), |crop| windows::cropped(camera.lens, crop))?;
            self.lighting.look_through(lens, crop);
            self.draw_window(
                rect,
                scene,
                [camera, &Camera::new(camera.pose, lens)],
                background_depth,
                frame,
            )?;
        }
        if has_varied_background(scene) {
            self.put_background_behind(&mut frame.color, viewport, scene, camera);
        }
        Ok(())
    }

    fn put_background_behind(
        &self,
        picture: &mut Image,
        viewport: Rect,
        scene: &Scene,
        camera: &Camera,
    ) {
        let Self { pipeline, lighting, ground, .. } = self;
        let [_, directions] = lines_of_sight(camera.lens, Affine3::identity());
        let sky = lighting.sky.as_ref().filter(|_| scene.shows_environment);
        let background = Background {
            color: plain_background(scene, lighting),
            sky: sky.map(|sky| (sky, lighting.tone(true), directions)),
            ground: ground.as_ref().map(|(_, ground)| ground.seen_by(camera)),
        };
        put_behind(
            picture,
            viewport,
            &background,
            &pipeline.threads,
            pipeline.instructions.level(),
        );
    }

    fn draw_window(
        &mut self,
        viewport: Rect,
        scene: &Scene,
        [whole, camera]: [&Camera; 2],
        background_depth: f32,
        frame: &mut Frame,
    ) -> Result<()> {
        let screen = &Screen::new(viewport.width, viewport.height, camera, &scene.clip_planes)?;
        let shot = |goal| Shot {
            scene,
            placements: &self.placements,
            camera,
            whole_lens: whole.lens,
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
}

fn has_varied_background(scene: &Scene) -> bool {
    scene.shows_environment || scene.ground_shadow
}

/// Linear light times alpha.
fn plain_background(scene: &Scene, lighting: &Lighting) -> [f32; 4] {
    let color = scene.background.into();
    premultiplied(if lighting.is_for_backdrop { lighting.tone(false).apply(color) } else { color })
}

impl Pipeline {
    /// Decodes new images side by side. On one thread each waits until a draw needs it, and so do
    /// the largest, of which memory may hold only one.
    fn decode_textures(&self, scene: &Scene) {
        const MOST_PIXELS: u32 = 4096 * 4096;
        if self.threads.count() == 1 {
            return;
        }
        let images = scene.objects.iter().flat_map(Object::drawn_images);
        let mut new: Vec<_> =
            images.filter(|&(image, content)| !is_prepared(image, content)).collect();
        new.retain(|(image, _)| image.size()[0] * image.size()[1] <= MOST_PIXELS);
        new.sort_by_key(|&(image, content)| (std::ptr::from_ref(image.prepared()), content));
        new.dedup_by_key(|&mut (image, content)| (std::ptr::from_ref(image.prepared()), content));
        self.threads.share(new.into_iter(), |(image, content)| _ = prepared(image, content));
    }

    fn run(&mut self, shot: &Shot<'_>, samples: Samples, outputs: Outputs<'_>) -> Result<()> {
        let Shot { scene, screen, lighting, goal, background_depth, .. } = *shot;
        let listed = shot.list_draws(&mut self.draws).and_then(|()| {
            let clear_color = match goal {
                Goal::Picture if has_varied_background(scene) => [0.0; 4],
                Goal::Picture => plain_background(scene, lighting),
                // Grey stands for a normal of zero.
                Goal::Arrays { .. } | Goal::Shadows => [0.5; 4],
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
