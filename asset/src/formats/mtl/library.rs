//! Giving the parts of an OBJ file their materials.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::Cursor;
use std::path::{Path, PathBuf};

use image::{ImageDecoder, ImageFormat, ImageReader};
use uvn_kernel::prelude::*;

use super::read::read_mtl;
use super::{MtlMaterial, SLOTS, TextureMap};
use crate::color::Color;
use crate::error::LoadCause;
use crate::files::{Resolver, Resources, distinct_text};
use crate::image::Image;
use crate::material::{AlphaMode, Material, Pbr, Shading, Slot};
use crate::texture::{Texture, TextureImage, Wrap};

/// The materials of a model's MTL files. Images are read only for those that get used.
#[derive(Default)]
pub(crate) struct Library {
    /// Each definition, with the file that has it.
    definitions: HashMap<Vec<u8>, (MtlMaterial, PathBuf)>,
    /// Each image of colours, or none, joined with each image of opacity, by their identities.
    masked: HashMap<(Option<usize>, usize), TextureImage>,
    /// Whether each image has texels that are not opaque, by its identity.
    alphas: HashMap<usize, bool>,
    is_incomplete: bool,
}

/// Notes the files of an `mtllib` statement, and every image of every material in them.
pub(crate) fn note_library(statement: &[u8], resources: &mut Resources<'_>) {
    let note = |name: &[u8]| resources.files.note(name, None).ok_or(LoadCause::Missing);
    for (name, path) in find_files(statement, note) {
        let Ok(path) = path else { continue };
        // Of what lies out of reach, only a material library is looked into.
        let is_library = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("mtl"));
        if !is_library && resources.files.find(&name, None).is_err() {
            continue;
        }
        let (materials, _) = read_mtl(&resources.read(&path).unwrap_or_default());
        let maps = materials.iter().flat_map(|material| &material.maps);
        for name in maps.map(|(_, map)| &map.path).collect::<HashSet<_>>() {
            resources.files.note(name, path.parent());
        }
    }
}

impl Library {
    pub(crate) fn load(statements: &[Vec<u8>], resources: &mut Resources<'_>) -> Self {
        let (mut library, mut seen) = (Self::default(), HashSet::new());
        for statement in statements {
            note_library(statement, resources);
            let files: &mut dyn Resolver = resources.files;
            for (name, path) in find_files(statement, |name| files.find(name, None)) {
                if path.as_ref().is_ok_and(|path| !seen.insert(path.clone())) {
                    continue;
                }
                library.add_file(&name, path, resources);
            }
        }
        library
    }

    fn add_file(
        &mut self,
        name: &[u8],
        path: Result<PathBuf, LoadCause>,
        resources: &mut Resources<'_>,
    ) {
        let file = path.and_then(|path| Ok((resources.read(&path)?, path)));
        let Some((bytes, path)) = resources.or_warn("material file", name, file) else {
            self.is_incomplete = true;
            return;
        };
        let (definitions, faults) = read_mtl(&bytes);
        for fault in faults {
            resources.warn(format_args!("{}: {fault}", String::from_utf8_lossy(name)));
        }
        for definition in definitions {
            self.definitions.entry(definition.name.clone()).or_insert((definition, path.clone()));
        }
    }

    /// The name of the one material, if there is only one.
    pub(crate) fn only_name(&self) -> Option<&[u8]> {
        self.definitions.keys().next().filter(|_| self.definitions.len() == 1).map(Vec::as_slice)
    }

    /// The material of this name, or `otherwise` under that name.
    pub(crate) fn material(
        &mut self,
        name: &[u8],
        otherwise: &Material,
        resources: &mut Resources<'_>,
    ) -> Material {
        let label = distinct_text(name);
        let material = match self.definitions.get(name).cloned() {
            Some((definition, file)) => self.convert(&definition, file.parent(), resources),
            None if self.is_incomplete => otherwise.clone(),
            None => {
                resources.warn(format_args!("the material \"{label}\" is not defined"));
                otherwise.clone()
            }
        };
        Material { name: Some(label.into()), ..material }
    }

    fn convert(
        &mut self,
        definition: &MtlMaterial,
        folder: Option<&Path>,
        resources: &mut Resources<'_>,
    ) -> Material {
        let (mut diffuse, mut emissive, mut opacity, mut maps) =
            (None, None, None, BTreeMap::new());
        for (keyword, map) in &definition.maps {
            let texture = load(map, folder, resources);
            match keyword.as_str() {
                "map_kd" => diffuse = texture,
                "map_ke" => emissive = texture,
                "map_d" => opacity = texture,
                _ => maps.extend(texture.map(|texture| (slot_of(keyword), texture))),
            }
        }
        let (has_diffuse, has_cutout) = (diffuse.is_some(), opacity.is_some());
        let texture = match opacity {
            Some(opacity) => Some(self.with_opacity(diffuse, opacity)),
            None => diffuse,
        };
        let [texture, emissive_texture] = [texture, emissive].map(|texture| {
            let texture = texture?;
            Some(Texture { image: resources.drawable(texture.image)?, ..texture })
        });

        let plain = Material::default();
        let color = |rgb: Option<[f32; 3]>| rgb.map(|[r, g, b]| Color::linear(r, g, b));
        // Exporters leave the colour black where a map replaces it, rather than multiplies it.
        let under = |has_map: bool, rgb, otherwise| match color(rgb) {
            None | Some(Color::BLACK) if has_map => Color::WHITE,
            stated => stated.unwrap_or(otherwise),
        };
        let opacity = definition.opacity.unwrap_or(1.0).clamp(0.0, 1.0);
        let base = Color { a: opacity, ..under(has_diffuse, definition.diffuse, plain.color) };
        let metal_roughness = definition.roughness.or(definition.metallic).map(|_| Pbr {
            metallic: definition.metallic.unwrap_or(0.0),
            roughness: definition.roughness.unwrap_or(0.5),
            ..Pbr::default()
        });
        let (specular, shininess) =
            metal_roughness.map_or((plain.specular, plain.shininess), |it| it.highlight(base));
        let specular = definition.highlight(specular);
        let mut statements = definition.others.clone();
        if let Some([r, g, b]) = definition.specular.filter(|&stated| stated != specular.rgb()) {
            statements += &format!("Ks {r} {g} {b}\n");
        }
        let states_opacity = definition.opacity.is_some()
            || definition.maps.iter().any(|(keyword, _)| keyword == "map_d");
        let is_see_through = match &texture {
            Some(texture) if !states_opacity => self.has_alpha(&texture.image),
            _ => opacity < 1.0 || has_cutout,
        };
        Material {
            color: base,
            alpha: match definition.cutoff {
                Some(cutoff) => AlphaMode::Mask(cutoff),
                None if is_see_through => AlphaMode::Blend,
                None => AlphaMode::Opaque,
            },
            specular,
            shininess: definition.exponent().unwrap_or(shininess),
            emissive: under(emissive_texture.is_some(), definition.emissive, Color::BLACK),
            texture,
            emissive_texture,
            pbr: metal_roughness.map(Into::into),
            shading: metal_roughness.map_or(plain.shading, |_| Shading::Pbr),
            maps,
            mtl_statements: statements.into(),
            ..plain
        }
    }

    /// Many opaque images have a channel of alpha, so only their texels can tell.
    fn has_alpha(&mut self, image: &TextureImage) -> bool {
        *self.alphas.entry(image.identity()).or_insert_with(|| {
            let has_alpha = |image: Cow<'_, Image>| image.pixels().iter().any(|it| it[3] < u8::MAX);
            image.encoded().is_none_or(may_have_alpha) && image.decode().is_ok_and(has_alpha)
        })
    }

    /// One texture for both, which all materials with these two images share.
    fn with_opacity(&mut self, colors: Option<Texture>, opacity: Texture) -> Texture {
        let images = (colors.as_ref().map(|it| it.image.clone()), opacity.image.clone());
        let key = (images.0.as_ref().map(TextureImage::identity), images.1.identity());
        if key.0 == Some(key.1) {
            return colors.unwrap_or(opacity);
        }
        let image =
            self.masked.entry(key).or_insert_with(|| TextureImage::masked(images.0, images.1));
        Texture { image: image.clone(), ..colors.unwrap_or(opacity) }
    }
}

/// Whether an image file's header leaves room for alpha. That of a Basis or damaged file does.
fn may_have_alpha(bytes: &[u8]) -> bool {
    let format = image::guess_format(bytes).unwrap_or(ImageFormat::Tga);
    match ImageReader::with_format(Cursor::new(bytes), format).into_decoder() {
        Ok(decoder) => decoder.color_type().has_alpha(),
        Err(_) => true,
    }
}

fn slot_of(keyword: &str) -> Slot {
    let known = SLOTS.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(keyword));
    known.map_or_else(|| Slot::Mtl(keyword.into()), |(_, slot)| slot)
}

fn load(map: &TextureMap, folder: Option<&Path>, resources: &mut Resources<'_>) -> Option<Texture> {
    let mut texture = Texture::new(resources.image(&map.path, folder)?);
    texture.transform =
        Affine2::scale_axes(map.scale).then(Affine2::translation(map.offset.into()));
    texture.sampler.wrap = [if map.clamp { Wrap::Clamp } else { Wrap::Repeat }; 2];
    Some(Texture { strength: map.strength, ..texture })
}

/// What an `mtllib` statement names: one file with spaces in its name, or several without.
fn find_files(
    statement: &[u8],
    mut find: impl FnMut(&[u8]) -> Result<PathBuf, LoadCause>,
) -> Vec<(Vec<u8>, Result<PathBuf, LoadCause>)> {
    let whole = find(statement);
    if whole.is_err() {
        let mut names: Vec<Vec<u8>> = Vec::new();
        for word in statement.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()) {
            match names.last_mut() {
                Some(name) if name.ends_with(b"\\") => {
                    name.pop();
                    name.extend([b" ", word].concat());
                }
                _ => names.push(word.to_vec()),
            }
        }
        let paths: Vec<_> = names.iter().map(|name| find(name)).collect();
        if paths.iter().any(Result::is_ok) {
            return names.into_iter().zip(paths).collect();
        }
    }
    vec![(statement.to_vec(), whole)]
}
