//! What one load draws on: its other files, its textures and its warnings.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::decode::decode;
use super::error::{LoadCause, plain_text};
use super::files::{Files, read_file};
use super::options::Limits;
use crate::texture::Texture;

pub(super) struct Resources {
    pub(super) files: Files,
    pub(super) limits: Limits,
    pub(super) warnings: Vec<String>,
    /// `None` for a file that could not be decoded.
    textures: BTreeMap<PathBuf, Option<Texture>>,
    pub(super) texture_pixels: usize,
}

impl Resources {
    pub(super) fn new(files: Files, limits: Limits) -> Self {
        Self { files, limits, warnings: Vec::new(), textures: BTreeMap::new(), texture_pixels: 0 }
    }

    pub(super) fn warn(&mut self, warning: impl Display) {
        const MOST: usize = 100;
        let warning = match self.warnings.len() {
            ..MOST => plain_text(&warning.to_string()),
            _ => "there are more warnings than these".into(),
        };
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// The value, or else a warning that the `what` of this name is left out.
    pub(super) fn or_warn<V>(
        &mut self,
        what: &str,
        name: &[u8],
        result: Result<V, LoadCause>,
    ) -> Option<V> {
        let name = String::from_utf8_lossy(&name[..name.len().min(300)]);
        result
            .map_err(|cause| self.warn(format_args!("cannot use the {what} \"{name}\": {cause}")))
            .ok()
    }

    pub(super) fn decode_texture(&mut self, bytes: &[u8]) -> Result<Texture, LoadCause> {
        let image = decode(bytes, &self.limits, self.texture_pixels)?;
        self.texture_pixels += image.pixels().len();
        Ok(Texture::new(image))
    }

    /// The image that `name` means, seen from `folder`. Each file is decoded once.
    pub(super) fn texture(&mut self, name: &[u8], folder: Option<&Path>) -> Option<Texture> {
        let path = self.files.find(name, folder);
        self.texture_at(name, path)
    }

    pub(super) fn texture_at(
        &mut self,
        name: &[u8],
        path: Result<PathBuf, LoadCause>,
    ) -> Option<Texture> {
        let path = self.or_warn("texture", name, path)?;
        if !self.textures.contains_key(&path) {
            let texture =
                read_file(&path, &self.limits).and_then(|bytes| self.decode_texture(&bytes));
            let texture = self.or_warn("texture", name, texture);
            self.textures.insert(path.clone(), texture);
        }
        self.textures[&path].clone()
    }
}
