//! Saving the view, and the `uvn render` command that draws it again.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use uvn_raster::prelude::*;

use super::channel::Channel;
use super::viewer::{Marks, Viewer};
use crate::look::{CULLS, SHADINGS, TONE_MAPS, name_of};
use crate::model::stem;

pub(crate) struct Snapshot {
    pub(crate) file: PathBuf,
    /// For a POSIX shell.
    pub(crate) command: String,
    /// What the picture shows and the command cannot.
    pub(crate) left_out: Vec<&'static str>,
}

impl Viewer {
    /// Saves the picture, without the marks of the selection, under a name that is new in `folder`.
    pub(crate) fn save(&mut self, folder: &Path) -> Result<Snapshot> {
        let model =
            self.stage.models.first().context("there is no model to save a picture of")?.clone();
        // By way of the printed numbers, so that the command gives the very same bytes.
        let spec = self.camera_spec()?;
        let camera = spec.fit(&self.stage.bounds.corners(), self.navigator.up, self.main_size())?;
        let mut image = Frame::new(self.size[0], self.size[1])?.into_color();
        self.painter.paint(&self.sight(camera, Marks::LeftOut)?, image.pixels_mut())?;

        let file = claim_name(&folder.join(stem(&model)))?;
        image.save_png(&file)?;
        let words = self.arguments(&model, &file.with_extension("render.png"), spec);
        let command = format!("uvn render {}", shlex::try_join(words.iter().map(String::as_str))?);
        Ok(Snapshot { file, command, left_out: self.left_out() })
    }

    /// The camera, as `uvn render` takes it.
    pub(crate) fn camera_spec(&self) -> Result<CameraSpec> {
        let camera = self.camera()?;
        let (ortho, fov) = (!camera.lens.is_perspective(), Some(self.navigator.fov));
        Ok(CameraSpec { ortho, fov, ..CameraSpec::default() }.completed(camera))
    }

    fn arguments(&self, model: &Path, output: &Path, camera: CameraSpec) -> Vec<String> {
        let look = self.settings.scaled_look();
        let list = |numbers: [f64; 3]| numbers.map(|number| number.to_string()).join(",");
        let hex = |color: Color| format!("{:08x}", u32::from_be_bytes(color.to_srgba()));
        let unless = |default: f32, size: f32| (size != default).then(|| size.to_string());
        let [width, height] = self.main_size();
        let edges = if let Fill::Outlined(color) = look.fill { Some(color) } else { None };
        let (animation, time) = self.stage.moment.clone().unzip();
        let options = [
            ("-o", Some(operand(output))),
            ("--root", root(model, &self.stage.other_files).map(|root| operand(&root))),
            ("--animation", animation.map(|key| key.to_string())),
            ("--time", time.map(|time| time.to_string())),
            ("--variant", self.stage.variant.map(|index| index.to_string())),
            ("--size", Some(format!("{width}x{height}"))),
            ("--samples", (self.settings.samples == Samples::One).then(|| "1".into())),
            ("--eye", camera.eye.map(list)),
            ("--target", camera.target.map(list)),
            ("--up", camera.up.map(list)),
            ("--model-up", look.up.map(|up| list(up.to_array()))),
            ("--fov", camera.fov.map(|fov| fov.to_string())),
            ("--near", camera.near.map(|near| near.to_string())),
            ("--far", camera.far.map(|far| far.to_string())),
            ("--background", look.background.map(hex)),
            ("--shading", name_of(&SHADINGS, look.shading)),
            ("--color", look.color.map(hex)),
            ("--environment", self.settings.environment().map(operand)),
            (
                "--environment-rotation",
                look.environment_rotation.map(|it| it.degrees().to_string()),
            ),
            ("--exposure", look.exposure.map(|factor| factor.to_string())),
            ("--tone-map", name_of(&TONE_MAPS, look.tone_map)),
            ("--light", look.light.map(list)),
            ("--edges", edges.map(hex)),
            ("--cull", name_of(&CULLS, look.cull)),
            ("--line-width", unless(1.0, look.line_width)),
            ("--point-size", unless(2.0, look.point_size)),
        ];
        let flags = [
            ("--ortho", camera.ortho),
            ("--shadows", look.shadows),
            ("--show-environment", look.shows_environment),
            ("--ambient-occlusion", look.ambient_occlusion),
            ("--ground-shadow", look.ground_shadow),
            ("--wireframe", look.fill == Fill::Wireframe),
        ];
        let world_lights = look.world_lights.iter().map(|light| {
            ("--world-light", Some(format!("{},{}", list(light.from), light.strength)))
        });
        let options = options
            .into_iter()
            .chain(world_lights)
            .filter_map(|(name, value)| Some([name.into(), value?]));
        let flags = flags.into_iter().filter(|(_, is_set)| *is_set).map(|(name, _)| name.into());
        [operand(model)].into_iter().chain(options.flatten()).chain(flags).collect()
    }

    fn left_out(&self) -> Vec<&'static str> {
        let extras = [
            (self.stage.models.len() > 1, "the other models"),
            (self.stage.has_moves(), "the moves of the parts"),
            (!self.stage.hidden.is_empty(), "the hiding of parts"),
            (self.stage.section.is_some(), "the section"),
            (!self.settings.depth_test, "the missing depth test"),
            (self.settings.channel != Channel::Picture, "the false colours"),
            (self.settings.back_faces, "the colour of back faces"),
            (self.settings.grid, "the grid"),
            (self.outside.is_some(), "the view from outside"),
        ];
        extras.into_iter().filter(|(is_shown, _)| *is_shown).map(|(_, what)| what).collect()
    }
}

/// Creates the first of `stem-001.png`, `stem-002.png` and so on that does not exist.
fn claim_name(stem: &Path) -> Result<PathBuf> {
    let mut number = 0;
    loop {
        number += 1;
        let mut name = stem.as_os_str().to_owned();
        name.push(format!("-{number:03}.png"));
        match File::create_new(&name) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            created => {
                return created
                    .with_context(|| format!("cannot save {name:?}"))
                    .map(|_| name.into());
            }
        }
    }
}

/// The smallest folder that holds the model and its other files, if that is not the model's own.
fn root(model: &Path, other_files: &[PathBuf]) -> Option<PathBuf> {
    let home = std::path::absolute(model).ok()?.parent()?.canonicalize().ok()?;
    let used = || other_files.iter().filter(|file| file.exists());
    let root = home.ancestors().find(|root| used().all(|file| file.starts_with(root)))?;
    (root != home).then(|| root.into())
}

/// A path that cannot be taken for an option.
fn operand(path: &Path) -> String {
    let text = path.to_string_lossy();
    if text.starts_with('-') { format!("./{text}") } else { text.into() }
}
