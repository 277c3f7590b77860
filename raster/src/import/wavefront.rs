//! Giving the parts of an OBJ file their materials.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use uvn_kernel::formats::{MtlMaterial, TextureMap, read_mtl};
use uvn_kernel::prelude::*;

use super::error::LoadCause;
use super::files::read_file;
use super::options::admit;
use super::resources::Resources;
use crate::color::Color;
use crate::image::Image;
use crate::material::{AlphaMode, Material};
use crate::texture::{Texture, Wrap};

/// The materials of a model's MTL files. Textures are loaded only for those that get used.
#[derive(Default)]
pub(super) struct Library {
    /// Each definition, with the file that has it.
    definitions: HashMap<Vec<u8>, (MtlMaterial, PathBuf)>,
    materials: HashMap<Vec<u8>, Option<Material>>,
    is_incomplete: bool,
}

impl Library {
    pub(super) fn load(statements: &[Vec<u8>], resources: &mut Resources) -> Self {
        let (mut library, mut seen) = (Self::default(), HashSet::new());
        for (name, path) in
            statements.iter().flat_map(|s| find_files(s, resources)).collect::<Vec<_>>()
        {
            if path.as_ref().is_ok_and(|path| !seen.insert(path.clone())) {
                continue;
            }
            let file = path.and_then(|path| Ok((read_file(&path, &resources.limits)?, path)));
            let Some((bytes, path)) = resources.or_warn("material file", &name, file) else {
                library.is_incomplete = true;
                continue;
            };
            let (definitions, faults) = read_mtl(&bytes);
            for fault in faults {
                resources.warn(format_args!("{}: {fault}", String::from_utf8_lossy(&name)));
            }
            for definition in definitions {
                library
                    .definitions
                    .entry(definition.name.clone())
                    .or_insert((definition, path.clone()));
            }
        }
        library
    }

    pub(super) fn material(&mut self, name: &[u8], resources: &mut Resources) -> Option<Material> {
        let material = self.materials.entry(name.to_vec()).or_insert_with(|| {
            let definition = self.definitions.get(name);
            if definition.is_none() && !self.is_incomplete && !name.is_empty() {
                let name = String::from_utf8_lossy(name);
                resources.warn(format_args!("the material \"{name}\" is not defined"));
            }
            definition.map(|(definition, file)| convert(definition, file.parent(), resources))
        });
        material.clone()
    }
}

/// What an `mtllib` statement names: one file with spaces in its name, or several without.
fn find_files(
    statement: &[u8],
    resources: &mut Resources,
) -> Vec<(Vec<u8>, Result<PathBuf, LoadCause>)> {
    let whole = resources.files.find(statement, None);
    if whole.is_err() {
        let mut names: Vec<Vec<u8>> = Vec::new();
        for word in statement.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()) {
            match names.last_mut() {
                Some(name) if name.ends_with(b"\\") => {
                    drop(name.splice(name.len() - 1.., [b" ", word].concat()))
                }
                _ => names.push(word.to_vec()),
            }
        }
        let paths: Vec<_> = names.iter().map(|name| resources.files.find(name, None)).collect();
        if paths.iter().any(Result::is_ok) {
            return names.into_iter().zip(paths).collect();
        }
    }
    vec![(statement.to_vec(), whole)]
}

fn convert(definition: &MtlMaterial, folder: Option<&Path>, resources: &mut Resources) -> Material {
    let mut load = |map: &Option<TextureMap>| {
        let TextureMap { path, scale, offset, clamp } = map.as_ref()?;
        let mut texture = resources.texture(path, folder)?;
        texture.transform =
            Affine2::scale_axes(*scale).then(Affine2::translation((*offset).into()));
        texture.sampler.wrap = [if *clamp { Wrap::Clamp } else { Wrap::Repeat }; 2];
        Some(texture)
    };
    let (texture, emissive_texture) =
        (load(&definition.diffuse_map), load(&definition.emissive_map));
    let cutout = load(&definition.opacity_map).and_then(|opacity| {
        let merged = with_opacity(texture.as_ref(), &opacity, resources);
        resources.or_warn("opacity map of", &definition.name, merged)
    });

    let plain = Material::default();
    let color = |rgb: Option<[f32; 3]>| rgb.map(|[r, g, b]| Color::linear(r, g, b));
    // Exporters leave the colour black where a map replaces it, rather than multiplies it.
    let under = |map: &Option<Texture>, rgb, otherwise| match color(rgb) {
        None | Some(Color::BLACK) if map.is_some() => Color::WHITE,
        stated => stated.unwrap_or(otherwise),
    };
    let opacity = definition.opacity.unwrap_or(1.0).clamp(0.0, 1.0);
    let shininess =
        definition.shininess.map_or(plain.shininess, |exponent| exponent.round() as u32);
    let specular = color(definition.specular).unwrap_or(plain.specular);
    Material {
        color: Color { a: opacity, ..under(&texture, definition.diffuse, plain.color) },
        alpha: if opacity < 1.0 || cutout.is_some() { AlphaMode::Blend } else { AlphaMode::Opaque },
        // An exponent of zero would spread the highlight over everything; exporters mean none by it.
        specular: if shininess == 0 { Color::BLACK } else { specular },
        shininess,
        emissive: under(&emissive_texture, definition.emissive, Color::BLACK),
        texture: cutout.or(texture),
        emissive_texture,
        ..plain
    }
}

/// The colours of one texture with the alpha of another, or with its grey level if it has none.
fn with_opacity(
    colors: Option<&Texture>,
    opacity: &Texture,
    resources: &mut Resources,
) -> Result<Texture, LoadCause> {
    let (model, mask) = (colors.unwrap_or(opacity), opacity.image());
    let (width, height) = (model.image().width(), model.image().height());
    let pixels = resources.texture_pixels + model.image().pixels().len();
    admit(pixels, resources.limits.texture_pixels, "pixels of texture")?;
    resources.texture_pixels = pixels;

    let has_alpha = mask.pixels().iter().any(|pixel| pixel[3] < u8::MAX);
    let is_own_alpha = colors.is_some_and(|colors| std::ptr::eq(colors.image(), mask));
    let channel = if has_alpha || is_own_alpha { 3 } else { 1 };
    let image = Image::from_fn(width, height, |x, y| {
        let [r, g, b, _] =
            colors.and_then(|colors| colors.image().get(x, y)).unwrap_or([u8::MAX; 4]);
        let level = mask.get(x * mask.width() / width, y * mask.height() / height);
        [r, g, b, level.map_or(u8::MAX, |pixel| pixel[channel])]
    });
    let mut texture = Texture::new(image.map_err(|cause| LoadCause::Image(cause.to_string()))?);
    (texture.sampler, texture.transform) = (model.sampler, model.transform);
    Ok(texture)
}
