//! What keys and menu items do to the view.

use anyhow::Result;
use uvn_raster::prelude::*;

use super::channel::Channel;
use super::grid::spacing;
use super::navigator::{CUTS, Side, Step};
use super::outside::Outside;
use super::selection::Selection;
use super::viewer::Viewer;
use crate::look::{CullName, Look, ShadingName, name_of};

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
                (look.wireframe, look.edges) = match (look.wireframe, look.edges) {
                    (false, None) => (true, None),
                    (true, _) => (false, Some(Color::srgb(EDGES[0], EDGES[1], EDGES[2]))),
                    (false, Some(_)) => (false, None),
                }
            }
            Action::Shading => {
                use ShadingName::{Flat, Gouraud, Phong, Unlit};
                look.shading = next(look.shading, &[Flat, Gouraud, Phong, Unlit]);
            }
            Action::Cull => {
                look.cull = next(look.cull, &[CullName::Back, CullName::Front, CullName::None])
            }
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
                navigator.cuts = navigator.cuts.saturating_add_signed(steps).min(CUTS - 1)
            }

            Action::Scale(factor) => match selection.pivot(stage) {
                Some(pivot) => {
                    stage.move_joints(&selection.joints, Affine3::scale(factor).about(pivot))
                }
                // This gives the same picture, and `uvn render` can take it.
                None => navigator.dolly(navigator.pose.target(), 1.0 / factor)?,
            },
            Action::SelectParent => {
                let parent = |&joint: &usize| stage.joints[joint].node.parent.unwrap_or(joint);
                *selection = Selection::of_joints(selection.joints.iter().map(parent));
            }
            Action::Restore => {
                stage.restore();
                self.animation = Default::default();
            }
            Action::Animate => self.animation.is_running ^= true,
        }
        Ok(())
    }

    /// The camera's pane changes its width, so the camera keeps the distance that suits it.
    fn toggle_outside(&mut self) -> Result<()> {
        let pose = self.navigator.pose;
        let before = self.home(&self.stage)?.pose.target_distance();
        self.outside = self.outside.xor(Some(Outside::beside(pose)?));
        let after = self.home(&self.stage)?.pose.target_distance();
        self.navigator.dolly(pose.target(), after / before)
    }

    /// How the switch that an action works stands, in words.
    pub(crate) fn state(&self, action: Action) -> Option<String> {
        let (settings, Look { wireframe, edges, shading, cull, shadows, .. }) =
            (&self.settings, &self.settings.look);
        let either = |choice: bool, yes: &str, no: &str| if choice { yes } else { no }.to_owned();
        let on = |is_on| either(is_on, "on", "off");
        let own = || "the model's".to_owned();
        Some(match action {
            Action::Fill => {
                either(edges.is_some(), "both", &either(*wireframe, "wireframe", "faces"))
            }
            Action::Shading => shading.map_or_else(own, name_of),
            Action::Cull => cull.map_or_else(own, name_of),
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
            Action::Animate => on(self.animation.is_running),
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
