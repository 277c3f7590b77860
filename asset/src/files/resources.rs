//! What one load draws on: its other files, its images, its limits and its warnings.

use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::resolver::Resolver;
use crate::error::{LoadCause, plain_text};
use crate::options::{Limits, admit};
use crate::texture::TextureImage;

pub(crate) struct Resources<'a> {
    pub(crate) files: &'a mut dyn Resolver,
    pub(crate) limits: Limits,
    pub(crate) warnings: Vec<String>,
    /// `None` for a file that is no image.
    images: HashMap<PathBuf, Option<TextureImage>>,
    /// The images that will be decoded to be drawn, and the sum of their pixels.
    drawn: HashSet<usize>,
    drawn_pixels: usize,
}

impl<'a> Resources<'a> {
    pub(crate) fn new(files: &'a mut dyn Resolver, limits: Limits) -> Self {
        Self {
            files,
            limits,
            warnings: Vec::new(),
            images: HashMap::new(),
            drawn: HashSet::new(),
            drawn_pixels: 0,
        }
    }

    pub(crate) fn warn(&mut self, warning: impl Display) {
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
    pub(crate) fn or_warn<V>(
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

    pub(crate) fn read(&self, path: &Path) -> Result<Vec<u8>, LoadCause> {
        self.files.read(path, &self.limits)
    }

    /// The image that `name` means, seen from `folder`.
    pub(crate) fn image(&mut self, name: &[u8], folder: Option<&Path>) -> Option<TextureImage> {
        let path = self.files.find(name, folder);
        self.image_at(name, path)
    }

    /// The image in a file, which is read only once.
    pub(crate) fn image_at(
        &mut self,
        name: &[u8],
        path: Result<PathBuf, LoadCause>,
    ) -> Option<TextureImage> {
        let path = path.or_else(|cause| self.files.find_namesake(name).ok_or(cause));
        let path = self.or_warn("texture", name, path)?;
        if !self.images.contains_key(&path) {
            let label = String::from_utf8_lossy(name).into();
            let image =
                self.read(&path).and_then(|it| TextureImage::within(label, it, &self.limits));
            let image = self.or_warn("texture", name, image);
            self.images.insert(path.clone(), image);
        }
        self.images[&path].clone()
    }

    /// The image, unless drawing it too would pass the limit on pixels.
    pub(crate) fn drawable(&mut self, image: TextureImage) -> Option<TextureImage> {
        if !self.drawn.contains(&image.identity()) {
            let [width, height] = image.size().map(|side| side as usize);
            let pixels = self.drawn_pixels.saturating_add(width * height);
            let admitted = admit(pixels, self.limits.texture_pixels, "pixels of texture");
            self.or_warn("texture", image.name().as_bytes(), admitted.map_err(Into::into))?;
            self.drawn.insert(image.identity());
            self.drawn_pixels = pixels;
            if image.is_cut_off() {
                self.warn(format_args!("texture {:?}: the JPEG file is cut off", image.name()));
            }
        }
        Some(image)
    }
}
