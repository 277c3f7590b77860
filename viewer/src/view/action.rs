//! What keys and menu items do to the view.

use anyhow::Result;
use uvn_raster::prelude::*;
use uvn_raster::{Navigator, Side, Step};

use super::channel::Channel;
use super::grid::spacing;
use super::outside::Outside;
use super::selection::Selection;
use super::viewer::Viewer;
use crate::look::{CULLS, SHADINGS, name_of};

const EDGES: [u8; 3] = [24, 26, 32];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    Fill,
    Shading,
    Antialiasing,
    Shadows,
    DepthTest,
    Cull,
    /// Shows this channel, or the picture again.
    Show(Channel),
    BackFaces,
    Grid,
    Outside,

    Projection,
    Turntable,
    Home,
    Face(Side),
    Walk(Step),
    /// Moves the near plane so many steps into the model.
    Cut(i8),

    /// Scales the selection, or else everything.
    Scale(f64),
    SelectParent,
    Restore,
    Animate,
    NextAnimation,
}

impl Action {
    /// Whether it is a small step, which a held key repeats.
    pub(crate) fn is_step(self) -> bool {
        matches!(self, Self::Walk(_) | Self::Cut(_) | Self::Scale(_))
    }
}

impl Viewer {
    pub(crate) fn act(&mut self, action: Action) -> Result<()> {
        self.touch(action.is_step());
        let Self { settings, navigator, stage, selection, .. } = self;
        let look = &mut settings.look;
        match action {
            Action::Fill => {
                look.fill = match look.fill {
                    Fill::Solid => Fill::Wireframe,
                    Fill::Wireframe => Fill::Outlined(Color::srgb(EDGES[0], EDGES[1], EDGES[2])),
                    Fill::Outlined(_) => Fill::Solid,
                }
            }
            Action::Shading => look.shading = next(look.shading, &SHADINGS.map(|(_, it)| it)),
            Action::Cull => look.cull = next(look.cull, &CULLS.map(|(_, it)| it)),
            Action::Antialiasing => {
                settings.samples = other(settings.samples, [Samples::One, Samples::Four])
            }
            Action::Show(channel) => {
                settings.channel = other(settings.channel, [channel, Channel::Picture])
            }
            Action::Shadows => look.shadows ^= true,
            Action::DepthTest => settings.depth_test ^= true,
            Action::BackFaces => settings.back_faces ^= true,
            Action::Grid => settings.grid ^= true,
            Action::Outside => self.toggle_outside()?,

            Action::Projection => {
                navigator.projection = other(
                    navigator.projection,
                    [Projection::Orthographic, Projection::Perspective],
                );
            }
            Action::Turntable => {
                settings.turntable ^= true;
                if settings.turntable {
                    navigator.level();
                }
            }
            Action::Home => self.navigator = self.home(&self.stage)?,
            Action::Face(side) => navigator.face(side)?,
            Action::Walk(step) => navigator.walk(step)?,
            Action::Cut(steps) => {
                navigator.cuts =
                    navigator.cuts.saturating_add_signed(steps).min(Navigator::CUTS - 1)
            }

            Action::Scale(factor) => match selection.pivot(stage) {
                Some(pivot) => {
                    stage.move_joints(&selection.joints, Affine3::scale(factor).about(pivot))?
                }
                // This gives the same picture, and `uvn render` can take it.
                None => navigator.dolly(navigator.pose.target(), 1.0 / factor)?,
            },
            Action::SelectParent => {
                let parent = |&joint: &usize| stage.parent_of(joint).unwrap_or(joint);
                *selection = Selection::of_joints(selection.joints.iter().map(parent));
            }
            Action::Restore => {
                stage.restore()?;
                self.player = Default::default();
            }
            Action::Animate => self.player.is_running ^= true,
            Action::NextAnimation => stage.next_animation()?,
        }
        Ok(())
    }

    /// The camera's pane changes its width, so the camera keeps the distance that suits it.
    fn toggle_outside(&mut self) -> Result<()> {
        let pose = self.navigator.pose;
        let before = self.home(&self.stage)?.pose.target_distance();
        self.outside = self.outside.xor(Some(Outside::beside(pose)?));
        let after = self.home(&self.stage)?.pose.target_distance();
        Ok(self.navigator.dolly(pose.target(), after / before)?)
    }

    /// How the switch that an action works stands, in words.
    pub(crate) fn state(&self, action: Action) -> Option<String> {
        let (settings, Look { fill, shading, cull, shadows, .. }) =
            (&self.settings, &self.settings.look);
        let either = |choice: bool, yes: &str, no: &str| if choice { yes } else { no }.to_owned();
        let on = |is_on| either(is_on, "on", "off");
        let own = || "the model's".to_owned();
        Some(match action {
            Action::Fill => match fill {
                Fill::Solid => "faces".into(),
                Fill::Wireframe => "wireframe".into(),
                Fill::Outlined(_) => "both".into(),
            },
            Action::Shading => name_of(&SHADINGS, *shading).unwrap_or_else(own),
            Action::Cull => name_of(&CULLS, *cull).unwrap_or_else(own),
            Action::Antialiasing => on(settings.samples == Samples::Four),
            Action::Show(channel) => on(settings.channel == channel),
            Action::Shadows => on(*shadows),
            Action::DepthTest => on(settings.depth_test),
            Action::BackFaces => on(settings.back_faces),
            Action::Grid => either(
                settings.grid,
                &format!("squares of {}", spacing(self.stage.bounds_at_rest) as f32),
                "off",
            ),
            Action::Outside => on(self.outside.is_some()),
            Action::Projection => either(
                self.navigator.projection == Projection::Perspective,
                "perspective",
                "orthographic",
            ),
            Action::Turntable => either(settings.turntable, "turntable", "trackball"),
            Action::Animate => on(self.player.is_running),
            Action::NextAnimation => self.stage.animation_name(),
            _ => return None,
        })
    }
}

/// The choice after `current`, going through none between the last and the first.
fn next<T: Copy + PartialEq>(current: Option<T>, choices: &[T]) -> Option<T> {
    let place = choices.iter().position(|&choice| Some(choice) == current);
    choices.get(place.map_or(0, |place| place + 1)).copied()
}

/// The first, unless that is `current`.
fn other<T: PartialEq>(current: T, [first, second]: [T; 2]) -> T {
    if current == first { second } else { first }
}
