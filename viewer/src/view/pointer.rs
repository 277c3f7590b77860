//! What the mouse does to the view.

use std::time::{Duration, Instant};

use anyhow::Result;
use uvn_raster::prelude::*;

use super::probe::Pixel;
use super::selection::Selection;
use super::viewer::{SLACK, Viewer};

const DOUBLE_CLICK: Duration = Duration::from_millis(350);
/// How much one notch of the wheel magnifies.
const NOTCH: f64 = 1.15;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Button {
    Left,
    Middle,
    Right,
}

/// The modifier key that is down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Held {
    Nothing,
    Shift,
    Control,
}

/// What a release asks of the window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Click {
    Done,
    OpenMenu,
}

/// Tells clicks from drags, and follows each drag from its press.
pub(crate) struct Pointer {
    at: Pixel,
    press: Option<Press>,
    last_click: Option<(Instant, Pixel)>,
}

#[derive(Clone, Copy)]
struct Press {
    button: Button,
    held: Held,
    at: Pixel,
    /// Once the pointer has gone far enough.
    drag: Option<Drag>,
}

#[derive(Clone, Copy, PartialEq)]
enum Drag {
    Orbit,
    Roll,
    /// What was grabbed lies at this distance.
    Pan(f64),
    Move(f64),
    /// The selection was grabbed by this point.
    Turn(Point3),
    Sweep,
    OrbitOutside,
}

impl Pointer {
    pub(crate) fn new() -> Self {
        Self { at: Pixel::origin(), press: None, last_click: None }
    }

    /// A second button does nothing while one is down.
    pub(crate) fn press(&mut self, button: Button, held: Held) {
        self.press.get_or_insert(Press { button, held, at: self.at, drag: None });
    }

    pub(crate) fn move_to(&mut self, viewer: &mut Viewer, to: Pixel) -> Result<()> {
        let last = std::mem::replace(&mut self.at, to);
        let Some(press) = &mut self.press else { return Ok(()) };
        press.drag = Some(match press.drag {
            Some(drag) => drag.follow(viewer, last, to)?,
            None if is_close(viewer, press.at, to) => return Ok(()),
            None => press.begin(viewer)?.follow(viewer, press.at, to)?,
        });
        Ok(())
    }

    pub(crate) fn release(
        &mut self,
        viewer: &mut Viewer,
        button: Button,
        now: Instant,
    ) -> Result<Click> {
        let Some(Press { held, at, drag, .. }) = self.press.take_if(|press| press.button == button)
        else {
            return Ok(Click::Done);
        };
        match (button, drag) {
            (Button::Right, None) => return Ok(Click::OpenMenu),
            (Button::Left, None) if is_outside(viewer, at) => {}
            (Button::Left, None) if viewer.ruler.is_some() => measure_to(viewer, at)?,
            (Button::Left, None) => self.click(viewer, at, held, now)?,
            (_, Some(Drag::Sweep)) => {
                let objects = viewer.probe()?.within([at, self.at])?;
                let stage = &viewer.stage;
                let joint = |object| stage.joint_of(stage.owner_of_cap(object).unwrap_or(object));
                viewer.selection = Selection::of_joints(objects.into_iter().map(joint));
                viewer.touch(false);
            }
            _ => {}
        }
        Ok(Click::Done)
    }

    /// Forgets a press whose release will not come.
    pub(crate) fn cancel(&mut self) {
        self.press = None;
    }

    /// Positive notches, away from the user, bring things closer.
    pub(crate) fn wheel(&self, viewer: &mut Viewer, notches: f64, held: Held) -> Result<()> {
        let factor = libm::pow(NOTCH, notches);
        let known = viewer.anchor.filter(|&(at, _)| at == self.at);
        viewer.touch(true);
        let is_outside = is_outside(viewer, self.at);
        match &mut viewer.outside {
            Some(outside) if is_outside => outside.zoom = (outside.zoom * factor).clamp(0.2, 200.0),
            _ if held != Held::Nothing => viewer.navigator.zoom(factor),
            _ => {
                let anchor = known.map_or_else(|| point_at(viewer, self.at), |(_, it)| Ok(it))?;
                viewer.navigator.dolly(anchor, 1.0 / factor)?;
                viewer.anchor = Some((self.at, anchor));
            }
        }
        Ok(())
    }

    /// The corners of the rectangle that is being swept.
    pub(crate) fn sweep(&self) -> Option<[Pixel; 2]> {
        self.press.filter(|press| press.drag == Some(Drag::Sweep)).map(|press| [press.at, self.at])
    }

    fn click(&mut self, viewer: &mut Viewer, at: Pixel, held: Held, now: Instant) -> Result<()> {
        let earlier = self.last_click.replace((now, at));
        let is_double = earlier
            .is_some_and(|(then, there)| now - then < DOUBLE_CLICK && is_close(viewer, there, at));
        viewer.touch(false);
        viewer.selection = match (viewer.hit(at)?, held) {
            (Some(hit), Held::Shift | Held::Control) => {
                let toggled = [viewer.stage.joint_of(hit.object)].into();
                Selection::of_joints(&viewer.selection.joints ^ &toggled)
            }
            (None, Held::Shift | Held::Control) => return Ok(()),
            (Some(hit), Held::Nothing) if is_double => {
                viewer.navigator.shift(hit.point - viewer.navigator.pose.target())?;
                Selection::default()
            }
            (Some(hit), Held::Nothing) => Selection::of_hit(&viewer.stage, hit),
            (None, Held::Nothing) => Selection::default(),
        };
        Ok(())
    }
}

impl Press {
    /// The kind of drag that starts here.
    fn begin(self, viewer: &mut Viewer) -> Result<Drag> {
        if is_outside(viewer, self.at) {
            return Ok(Drag::OrbitOutside);
        }
        if self.button != Button::Left {
            return Ok(Drag::Pan(distance_at(viewer, self.at)?));
        }
        let hit = if viewer.selection.joints.is_empty() { None } else { viewer.hit(self.at)? };
        let Viewer { stage, selection, .. } = &viewer;
        let grabbed = hit.filter(|hit| stage.carried_by(&selection.joints)[hit.object]);
        Ok(match (self.held, grabbed) {
            (Held::Shift, _) => Drag::Sweep,
            (Held::Control, Some(hit)) => Drag::Turn(hit.point),
            (Held::Control, None) => Drag::Roll,
            (Held::Nothing, Some(hit)) => Drag::Move(hit.distance),
            (Held::Nothing, None) => Drag::Orbit,
        })
    }
}

impl Drag {
    /// Does one step of the drag, and gives the drag as it then stands.
    fn follow(self, viewer: &mut Viewer, from: Pixel, to: Pixel) -> Result<Self> {
        if self == Self::Sweep {
            return Ok(self);
        }
        viewer.touch(true);
        let (camera, viewport) = (viewer.camera()?, viewer.viewport()?);
        let Viewer { navigator, stage, selection, settings, outside, .. } = viewer;
        match (self, outside) {
            (Self::Orbit, _) if settings.turntable => navigator.turntable(from, to, viewport)?,
            (Self::Orbit, _) => navigator.trackball(from, to, viewport)?,
            (Self::Roll, _) => navigator.roll(from, to, viewport)?,
            (Self::Pan(distance), _) => navigator.pan(from, to, distance, viewport)?,
            (Self::Move(distance), _) => {
                let at = |pixel| camera.unproject(pixel, distance, viewport);
                stage.move_joints(&selection.joints, Affine3::translation(at(to)? - at(from)?))?;
            }
            (Self::Turn(grabbed), _) => {
                let goal = camera.unproject(to, -camera.pose.to_view(grabbed).z, viewport);
                if let Some(turn) = goal.ok().and_then(|goal| selection.turn(stage, grabbed, goal))
                {
                    stage.move_joints(&selection.joints, turn)?;
                    return Ok(Self::Turn(turn * grabbed));
                }
            }
            (Self::OrbitOutside, Some(outside)) => {
                let mut onlooker = *navigator;
                onlooker.pose = outside.pose;
                onlooker.turntable(from, to, viewport)?;
                outside.pose = onlooker.pose;
            }
            (Self::OrbitOutside | Self::Sweep, _) => {}
        }
        Ok(self)
    }
}

fn measure_to(viewer: &mut Viewer, pixel: Pixel) -> Result<()> {
    if let (Some(point), Some(ruler)) = (viewer.snapped_point(pixel)?, &mut viewer.ruler) {
        ruler.add(point);
        viewer.touch(false);
    }
    Ok(())
}

/// The distance of what shows at a pixel, or else of the target.
fn distance_at(viewer: &mut Viewer, pixel: Pixel) -> Result<f64> {
    Ok(viewer.hit(pixel)?.map_or(viewer.navigator.pose.target_distance(), |hit| hit.distance))
}

fn point_at(viewer: &mut Viewer, pixel: Pixel) -> Result<Point3> {
    Ok(viewer.camera()?.unproject(pixel, distance_at(viewer, pixel)?, viewer.viewport()?)?)
}

fn is_close(viewer: &Viewer, a: Pixel, b: Pixel) -> bool {
    a.distance_to(b) <= f64::from(SLACK * viewer.settings.scale)
}

fn is_outside(viewer: &Viewer, pixel: Pixel) -> bool {
    viewer.outside.is_some() && pixel.x >= f64::from(viewer.main_size()[0])
}
