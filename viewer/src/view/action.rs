//! What keys and menu items do to the view.

use std::collections::BTreeSet;

use anyhow::Result;
use uvn_raster::import::internal::plain_text;
use uvn_raster::prelude::*;
use uvn_raster::{Navigator, Side, Step};

use super::channel::Channel;
use super::grid::spacing;
use super::outside::Outside;
use super::ruler::Ruler;
use super::section::Section;
use super::selection::Selection;
use super::viewer::Viewer;
use crate::look::{CULLS, SHADINGS, TONE_MAPS, name_of};

const EDGES: [u8; 3] = [24, 26, 32];
/// In so many steps the section crosses the model.
const SECTION_STEPS: f64 = 48.0;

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

    Lighting,
    ShowEnvironment,
    /// To so many degrees.
    TurnEnvironment(f64),
    /// Multiplies the exposure.
    Expose(f32),
    SetExposure(f32),
    ToneMap,
    AmbientOcclusion,
    GroundShadow,

    /// Cuts across the next axis, and after the last across none.
    Section,
    /// Moves the section so many steps into what it keeps.
    MoveSection(i8),
    PlaceSection(f64),
    FlipSection,
    Measure,

    UpAxis,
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
    /// Stops the animation at this time.
    Seek(f64),

    HideSelection,
    IsolateSelection,
    ShowAll,
    /// Each of these three names a part by its joint.
    Select(usize),
    ToggleHidden(usize),
    Isolate(usize),
}

impl Action {
    /// Whether it is a small step, which a held key or a slider repeats.
    pub(crate) fn is_step(self) -> bool {
        use Action::*;
        matches!(self, Walk(_) | Cut(_) | Scale(_) | Expose(_) | MoveSection(_))
            || matches!(self, SetExposure(_) | TurnEnvironment(_) | PlaceSection(_) | Seek(_))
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

            Action::Lighting => settings.next_lighting(),
            Action::ShowEnvironment => look.shows_environment ^= true,
            Action::TurnEnvironment(angle) => {
                look.environment_rotation = (angle != 0.0).then(|| degrees(angle))
            }
            Action::Expose(factor) => settings.set_exposure(settings.exposure() * factor),
            Action::SetExposure(factor) => settings.set_exposure(factor),
            Action::ToneMap => look.tone_map = next(look.tone_map, &TONE_MAPS.map(|(_, it)| it)),
            Action::AmbientOcclusion => look.ambient_occlusion ^= true,
            Action::GroundShadow => look.ground_shadow ^= true,

            Action::Section => {
                let axis = next(stage.section.map(|section| section.axis), &[0, 1, 2]);
                stage.set_section(
                    axis.map(|it| Section::through(stage.bounds, it, navigator.pose)),
                )?
            }
            Action::MoveSection(steps) => {
                let bounds = stage.bounds;
                stage.set_section(
                    stage.section.map(|it| it.moved(f64::from(steps) / SECTION_STEPS, bounds)),
                )?
            }
            Action::PlaceSection(at) => {
                stage.set_section(stage.section.map(|it| Section { at, ..it }))?
            }
            Action::FlipSection => stage.set_section(stage.section.map(Section::flipped))?,
            Action::Measure => {
                self.ruler = self.ruler.take().xor(Some(Ruler::default()));
                *selection = Selection::default();
            }

            Action::UpAxis => {
                let up = next(look.up, &up_axes().map(|(_, it)| it));
                self.set_up(up)?
            }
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
            Action::Seek(time) => {
                self.player = Default::default();
                stage.seek(time)?
            }

            Action::HideSelection => {
                let parts = stage.parts_under(&std::mem::take(selection).joints);
                stage.hide(&stage.hidden | &parts)?
            }
            Action::IsolateSelection if selection.joints.is_empty() => {}
            Action::IsolateSelection => {
                stage.isolate(&stage.parts_under(&std::mem::take(selection).joints))?
            }
            Action::ShowAll => stage.hide(BTreeSet::new())?,
            Action::Select(joint) => *selection = Selection::of_joints([joint]),
            Action::ToggleHidden(joint) => stage.hide(&stage.hidden ^ &[joint].into())?,
            Action::Isolate(joint) => stage.isolate(&[joint].into())?,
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
        let settings = &self.settings;
        let look @ Look { fill, shading, cull, shadows, .. } = &settings.look;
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
            Action::Lighting => match settings.environment() {
                Some(file) => plain_text(&file.file_name().unwrap_or_default().to_string_lossy()),
                None => "default".into(),
            },
            Action::ShowEnvironment => on(look.shows_environment),
            Action::Expose(_) => format!("exposure {:.3}", settings.exposure()),
            Action::ToneMap => name_of(&TONE_MAPS, look.tone_map).unwrap_or("default".into()),
            Action::AmbientOcclusion => on(look.ambient_occlusion),
            Action::GroundShadow => on(look.ground_shadow),
            Action::Section => {
                self.stage.section.map_or("off", |it| ["x", "y", "z"][it.axis]).into()
            }
            Action::Measure => on(self.ruler.is_some()),
            Action::UpAxis => match look.up {
                Some(_) => name_of(&up_axes(), look.up).unwrap_or("as given".into()),
                None => own(),
            },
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

fn up_axes() -> [(&'static str, Unit3); 6] {
    let [x, y, z] = [Unit3::x(), Unit3::y(), Unit3::z()];
    [("z", z), ("y", y), ("x", x), ("-z", -z), ("-y", -y), ("-x", -x)]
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
