//! The whole state of the view, and the pictures of it.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;
use uvn_raster::import::Key;
use uvn_raster::prelude::*;
use uvn_raster::{Navigator, Rgba};

use super::channel::Channel;
use super::grid::grid;
use super::ink::undo_exposure;
use super::outside::Outside;
use super::painter::{Painter, Sight};
use super::player::Player;
use super::probe::{Hit, Pixel, Probe};
use super::ruler::Ruler;
use super::selection::Selection;
use super::settings::{Settings, paint_back_faces};
use super::stage::Stage;

/// Where antialiasing makes a frame take longer than this, it waits until the user stops moving.
const BRISK: Duration = Duration::from_millis(6);
const PAUSE: Duration = Duration::from_millis(200);
/// How far a click may miss, in pixels of an ordinary screen.
pub(super) const SLACK: f32 = 4.0;

pub(crate) struct Viewer {
    pub(super) stage: Stage,
    pub(super) settings: Settings,
    pub(super) navigator: Navigator,
    pub(super) outside: Option<Outside>,
    pub(super) selection: Selection,
    /// While there is one, clicks measure.
    pub(super) ruler: Option<Ruler>,
    pub(super) player: Player,
    /// The animation and the time that each model is shown at first.
    pub(crate) first_moment: Option<(Key, f64)>,
    pub(super) painter: Painter,
    /// Of the whole window, in pixels.
    pub(super) size: [u32; 2],
    /// What the wheel dollied towards, and its pixel, for as long as nothing else has changed.
    pub(super) anchor: Option<(Pixel, Point3)>,
    grid: Object,
    picture: Picture,
    /// How long the last antialiased frame took.
    smooth_time: Duration,
}

/// How the picture in the window stands to the state.
#[derive(Clone, Copy, PartialEq)]
enum Picture {
    Current,
    /// It lacks its antialiasing, which is due then.
    Rough(Instant),
    Stale {
        is_moving: bool,
    },
}

/// Whether a picture has the marks of the selection and of the ruler.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Marks {
    Shown,
    LeftOut,
}

impl Viewer {
    /// With nothing to show. `environment` is the file of the look's.
    pub(crate) fn new(look: Look, environment: Option<&Path>, renderer: Renderer) -> Result<Self> {
        look.apply(&mut Scene::default())?;
        Ok(Self {
            stage: Stage::empty()?,
            settings: Settings::new(look, environment),
            navigator: Navigator::home(
                &[Point3::origin()],
                Unit3::y(),
                Projection::Perspective,
                1.0,
            )?,
            outside: None,
            selection: Selection::default(),
            ruler: None,
            player: Player::default(),
            first_moment: None,
            painter: Painter::new(renderer),
            size: [1, 1],
            anchor: None,
            grid: Object::group(),
            picture: Picture::Stale { is_moving: false },
            smooth_time: Duration::ZERO,
        })
    }

    /// Shows other models, or the same ones anew from where the camera stands.
    /// If no camera can be fitted to them, the old ones stay. Gives a warning if they cannot be posed.
    pub(crate) fn show(&mut self, mut stage: Stage) -> Result<Option<String>> {
        let is_reload = stage.models == self.stage.models && !self.stage.scene.objects.is_empty();
        let kept = self
            .stage
            .moment
            .clone()
            .filter(|(key, _)| is_reload && stage.scene.animation(key).is_ok());
        let unposed =
            stage.pose(kept.or(self.first_moment.clone())).err().map(|cause| cause.to_string());
        let grid = grid(stage.bounds_at_rest, self.up_of(&stage), 1.0)?;
        if is_reload {
            stage.follow(&self.stage)?;
        } else {
            self.navigator = self.home(&stage)?;
            self.outside =
                self.outside.map(|_| Outside::beside(self.navigator.pose)).transpose()?;
        }
        (self.stage, self.grid, self.selection) = (stage, grid, Selection::default());
        self.ruler = self.ruler.take().map(|_| Ruler::default());
        self.touch(false);
        Ok(unposed)
    }

    /// Lights the scene by a Radiance file.
    pub(crate) fn load_environment(&mut self, file: &Path) -> Result<()> {
        self.touch(false);
        self.settings.load_environment(file)
    }

    /// Stands the models on another axis, or on their own, and shows all of them.
    pub(super) fn set_up(&mut self, up: Option<Unit3>) -> Result<()> {
        self.settings.look.up = up;
        self.grid = grid(self.stage.bounds_at_rest, self.up_of(&self.stage), 1.0)?;
        self.navigator = self.home(&self.stage)?;
        Ok(())
    }

    /// Takes the window's size in pixels, neither side zero, and the display's scale.
    pub(crate) fn resize(&mut self, size: [u32; 2], scale: f32) {
        if (size, scale) != (self.size, self.settings.scale) {
            (self.size, self.settings.scale) = (size, scale);
            self.touch(true);
        }
    }

    /// Redraws `window` if its picture is out of date, and then tells with how many samples.
    pub(crate) fn draw(&mut self, window: &mut [Rgba], now: Instant) -> Result<Option<Samples>> {
        self.animate(now)?;
        let is_hurried = match self.picture {
            Picture::Current => return Ok(None),
            Picture::Rough(due) if now < due => return Ok(None),
            Picture::Stale { is_moving: true } => {
                self.smooth_time > BRISK && self.settings.samples == Samples::Four
            }
            _ => false,
        };
        // Even if drawing fails, as it would again.
        self.picture = Picture::Current;
        let start = Instant::now();
        let mut sight = self.sight(self.camera()?, Marks::Shown)?;
        if is_hurried {
            sight.samples = Samples::One;
        }
        self.painter.paint(&sight, window)?;
        if is_hurried {
            self.picture = Picture::Rough(now + start.elapsed() + PAUSE);
        } else if sight.samples == Samples::Four {
            self.smooth_time = start.elapsed();
        }
        Ok(Some(sight.samples))
    }

    /// When to draw again if there is no input.
    pub(crate) fn due(&self, now: Instant) -> Option<Instant> {
        match self.picture {
            Picture::Current if !self.player.is_running => None,
            Picture::Rough(due) if !self.player.is_running => Some(due),
            _ => Some(now),
        }
    }

    pub(crate) fn models(&self) -> &[PathBuf] {
        &self.stage.models
    }

    /// The sum of a count over all that is shown.
    pub(crate) fn count(&self, of: fn(&Geometry) -> usize) -> usize {
        self.stage.scene.objects.iter().map(|object| of(&object.geometry)).sum()
    }

    /// The selection, in words.
    pub(crate) fn selected(&self) -> Option<String> {
        self.selection.describe(&self.stage)
    }

    /// What the ruler says, while there is one.
    pub(crate) fn measured(&self) -> Option<String> {
        Some(self.ruler.as_ref()?.describe(self.stage.decimals()))
    }

    /// The width and height of the camera's pane, which is the left one of two.
    pub(crate) fn main_size(&self) -> [u32; 2] {
        let [width, height] = self.size;
        [if self.outside.is_some() { width.div_ceil(2) } else { width }, height]
    }

    /// Notes that the picture is out of date, and whether more changes are likely to follow.
    pub(super) fn touch(&mut self, is_moving: bool) {
        (self.picture, self.anchor) = (Picture::Stale { is_moving }, None);
    }

    pub(super) fn viewport(&self) -> Result<Viewport> {
        let [width, height] = self.main_size().map(f64::from);
        Ok(Viewport::new(width, height)?)
    }

    pub(super) fn camera(&self) -> Result<Camera> {
        let grid = self.grid.geometry.bounds().filter(|_| self.shows_grid());
        let corners =
            grid.into_iter().flat_map(|grid| [grid.min().in_space(), grid.max().in_space()]);
        let everything = Aabb::around(corners.chain(self.stage.bounds.corners()))?;
        Ok(self.navigator.camera(self.viewport()?.aspect(), self.stage.bounds, everything)?)
    }

    /// The view that shows all of `stage`.
    pub(super) fn home(&self, stage: &Stage) -> Result<Navigator> {
        let (up, aspect) = (self.up_of(stage), self.viewport()?.aspect());
        Ok(Navigator::home(&stage.copy().outline()?, up, self.navigator.projection, aspect)?)
    }

    /// What `camera` shows.
    pub(super) fn sight(&self, camera: Camera, marks: Marks) -> Result<Sight> {
        let Settings { channel, samples, scale, .. } = self.settings;
        let (mut scene, size) = (self.scene()?, self.main_size());
        let side = self.size[0] - size[0];
        let diagram = self.outside.filter(|_| side > 0).map(|outside| {
            let (model, aspect) = (self.stage.bounds, f64::from(side) / f64::from(size[1]));
            // The grid is not shown there, so neither is the room that it takes.
            let camera = self.navigator.camera(camera.lens.aspect(), model, model)?;
            anyhow::Ok((outside.diagram(&scene, model, camera, aspect, scale)?, side))
        });
        if self.settings.back_faces && channel == Channel::Picture {
            paint_back_faces(&mut scene);
        }
        if self.shows_grid() {
            scene.add(self.grid.clone().with_style(Style { line_width: scale, ..self.grid.style }));
        }
        if marks == Marks::Shown && channel == Channel::Picture {
            self.selection.mark(&self.stage, &mut scene, scale)?;
            scene.objects.extend(self.ruler.as_ref().map(|ruler| ruler.marks(scale)).transpose()?);
        }
        undo_exposure(&mut scene.objects[self.stage.scene.objects.len()..], scene.exposure);
        Ok(Sight { scene, camera, channel, samples, size, diagram: diagram.transpose()? })
    }

    pub(super) fn probe(&mut self) -> Result<Probe<'_>> {
        let (scene, camera, viewport) = (self.scene()?, self.camera()?, self.viewport()?);
        Ok(Probe { renderer: &mut self.painter.renderer, scene, camera, viewport })
    }

    /// What shows at a pixel, or next to it.
    pub(super) fn hit(&mut self, pixel: Pixel) -> Result<Option<Hit>> {
        let slack = (SLACK * self.settings.scale) as u32;
        let hit = self.probe()?.near(pixel, slack)?;
        Ok(hit.map(|hit| match self.stage.owner_of_cap(hit.object) {
            Some(object) => Hit { object, triangle: None, ..hit },
            None => hit,
        }))
    }

    /// The point that shows at a pixel, or a vertex beside it, which a pixel could only come near.
    pub(super) fn snapped_point(&mut self, pixel: Pixel) -> Result<Option<Point3>> {
        let Some(Hit { point, distance, .. }) = self.hit(pixel)? else { return Ok(None) };
        let (camera, viewport, scene) = (self.camera()?, self.viewport()?, self.scene()?);
        let aside = pixel + Vector2::new(f64::from(3.0 * SLACK * self.settings.scale), 0.0);
        let at = |pixel| camera.unproject(pixel, distance, viewport);
        let radius = at(pixel)?.distance_to(at(aside)?);
        let is_kept = |vertex| scene.clip_planes.iter().all(|it| it.signed_distance(vertex) >= 0.0);
        let near = scene
            .outline()?
            .into_iter()
            .filter(|&it| it.distance_to(point) < radius && is_kept(it));
        let nearest = near.min_by(|a, b| a.distance_to(point).total_cmp(&b.distance_to(point)));
        Ok(Some(nearest.unwrap_or(point)))
    }

    fn up_of(&self, stage: &Stage) -> Unit3 {
        self.settings.look.up.unwrap_or(stage.scene.up)
    }

    fn scene(&self) -> Result<Scene> {
        let mut scene = self.stage.copy();
        if self.stage.section.is_some() {
            // A part that gets no cap shows its inside.
            scene.objects.iter_mut().for_each(|object| object.material.cull = Cull::None);
        }
        self.settings.apply(&mut scene)?;
        self.stage.cut(&mut scene)?;
        Ok(scene)
    }

    fn shows_grid(&self) -> bool {
        self.settings.grid && self.settings.channel == Channel::Picture
    }

    /// Plays the animation, or where there is none circles the model.
    fn animate(&mut self, now: Instant) -> Result<()> {
        let Some(seconds) = self.player.tick(now) else { return Ok(()) };
        if !self.stage.advance(seconds)? {
            let Navigator { pose, up, .. } = &mut self.navigator;
            *pose = pose.orbit(*up, degrees(-30.0 * seconds), degrees(0.0))?;
        }
        self.touch(false);
        Ok(())
    }
}
