//! From a path or bytes to an asset, by the reader that fits.

use std::path::Path;

use uvn_kernel::formats::{Contents, Format};
use uvn_kernel::prelude::*;

use super::asset::{Asset, Part, Smoothing};
use super::error::{LoadCause, LoadError};
use super::files::{Files, read_file};
use super::options::{Options, admit};
use super::resources::Resources;
use super::wavefront::Library;
use crate::color::Color;
use crate::material::Material;

impl Asset {
    /// Loads a model with the default [`Options`]. Its content tells its format, or else its extension.
    ///
    /// Fails if the file cannot be read, is malformed or of another format, or is over a limit.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Self::load_with(path, &Options::default())
    }

    /// Loads a model as [`load`](Self::load) does, with another root or other limits.
    pub fn load_with(path: impl AsRef<Path>, options: &Options) -> Result<Self, LoadError> {
        let path = path.as_ref();
        let bytes = read_file(path, &options.limits).map_err(|cause| cause.in_file(Some(path)))?;
        load(&bytes, Some(path), options)
    }

    /// Loads a model from memory. It can name other files only under [`Options::root`].
    pub fn from_bytes(bytes: &[u8], options: &Options) -> Result<Self, LoadError> {
        load(bytes, None, options)
    }
}

fn load(bytes: &[u8], path: Option<&Path>, options: &Options) -> Result<Asset, LoadError> {
    let files = Files::new(path, options).map_err(|cause| cause.in_file(path))?;
    let mut resources = Resources::new(files, options.limits);
    let asset = read(bytes, path, &mut resources);
    let other_files = resources.files.named.into_iter().collect();
    match asset {
        Ok(asset) => Ok(Asset { other_files, warnings: resources.warnings, ..asset }),
        Err(cause) => Err(LoadError { other_files, ..cause.in_file(path) }),
    }
}

fn read(bytes: &[u8], path: Option<&Path>, resources: &mut Resources) -> Result<Asset, LoadCause> {
    let format = Format::detect(bytes, path)?;
    let asset = match format {
        Format::Gltf => super::gltf::read(bytes, resources)?,
        _ => with_materials(format.read(bytes, resources.limits.primitives)?, resources)?,
    };
    Ok(Asset { up: if format == Format::Stl { Unit3::z() } else { Unit3::y() }, ..asset })
}

fn with_materials(contents: Contents, resources: &mut Resources) -> Result<Asset, LoadCause> {
    admit(contents.parts.len(), resources.limits.parts, "parts")?;
    contents.warnings.iter().for_each(|warning| resources.warn(warning));
    let mut library = Library::load(&contents.material_libraries, resources);
    let texture = contents.texture.as_ref().and_then(|name| resources.texture(name, None));
    let textured =
        texture.map(|texture| Material { texture: Some(texture), ..Color::WHITE.into() });

    let parts = contents.parts.into_iter().map(|part| {
        let named = part.material.as_ref().and_then(|name| library.material(name, resources));
        let name = part.material.as_ref().or(textured.as_ref().and(contents.texture.as_ref()));
        let plain = Part::from(part.mesh);
        Part {
            name: part.name,
            material: named.or_else(|| textured.clone()).unwrap_or(plain.material),
            material_name: name.map(|name| distinct_text(name)),
            smoothing: part
                .smoothing_groups
                .map_or(Smoothing::ByAngle, |g| Smoothing::Groups(g.into())),
            ..plain
        }
    });
    Ok(parts.collect::<Vec<_>>().into())
}

/// Spells out a name that is not UTF-8, since replacing its odd bytes could make two names one.
fn distinct_text(name: &[u8]) -> String {
    str::from_utf8(name).map_or_else(|_| name.escape_ascii().to_string(), String::from)
}
