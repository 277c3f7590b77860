//! Writing an asset as OBJ, STL or PLY.

use std::collections::HashMap;
use std::io;
use std::path::Path;

use uvn_kernel::formats::{self, Contents, Encoding, Format, MtlMaterial, TextureMap};
use uvn_kernel::prelude::*;

use super::asset::{Asset, Smoothing};
use crate::color::Color;
use crate::error::{Error, Result};
use crate::export::file::save;
use crate::image::Image;
use crate::material::{AlphaMode, Material};
use crate::texture::{Texture, Wrap};

impl Asset {
    /// Saves every instance in its place, in the format of the extension: `.obj`, `.stl` or `.ply`.
    /// Gives a line for each kind of thing that the format had no room for.
    ///
    /// The named materials of `NAME.obj` go beside it, in `NAME.obj.mtl` and `NAME.obj.1.png` onward.
    /// On failure, an earlier file of any of those names stays whole.
    pub fn save(&self, path: impl AsRef<Path>, encoding: Encoding) -> Result<Vec<String>> {
        let path = path.as_ref();
        let refusal = |cause| Error::Write { path: path.into(), cause: io::Error::other(cause) };
        let format = Format::from_extension(path);
        match format {
            Some(Format::Obj) => self.save_obj(path)?,
            Some(Format::Ply) => {
                let mesh = self.to_mesh()?;
                save(path, |file| formats::write_ply(&mesh, encoding, file))?;
            }
            Some(Format::Stl) => {
                let mesh = self.to_mesh()?;
                if mesh.triangles().is_empty() && !self.parts.is_empty() {
                    return Err(refusal("STL holds only triangles, and there are none"));
                }
                save(path, |file| formats::write_stl(&mesh, encoding, file))?;
            }
            Some(Format::Gltf) | None => {
                return Err(refusal("the name must end in .obj, .stl or .ply"));
            }
        }
        Ok(self.losses(format))
    }

    fn losses(&self, format: Option<Format>) -> Vec<String> {
        let any = |has: fn(&Mesh<Model>) -> bool| self.parts.iter().any(|part| has(&part.mesh));
        let mut textures =
            self.materials().flat_map(|(_, m)| [&m.texture, &m.emissive_texture]).flatten();
        let (is_obj, is_stl) = (format == Some(Format::Obj), format == Some(Format::Stl));
        let kinds = [
            ("materials", !is_obj && self.materials().next().is_some()),
            (
                "lines and points",
                is_stl && any(|mesh| mesh.lines().len() + mesh.points().len() > 0),
            ),
            ("vertex colours", is_stl && any(|mesh| mesh.colors().is_some())),
            ("the turning and mirroring of textures", is_obj && !textures.all(fits_mtl)),
        ];
        let lost = kinds.into_iter().filter(|&(_, is_lost)| is_lost);
        lost.map(|(kind, _)| format!("the format has no room for {kind}")).collect()
    }

    fn save_obj(&self, path: &Path) -> Result<()> {
        let mut contents = Contents::default();
        for part in &self.parts {
            let smoothing_groups = match &part.smoothing {
                Smoothing::Groups(groups) => Some(groups.to_vec()),
                Smoothing::Flat if part.mesh.normals().is_none() => {
                    Some(vec![0; part.mesh.triangles().len()])
                }
                Smoothing::Flat | Smoothing::ByAngle => None,
            };
            contents.parts.push(formats::Part {
                name: part.name.clone(),
                mesh: part.placed()?.in_space(),
                material: part.material_name.clone().map(String::into_bytes),
                smoothing_groups,
            });
        }
        let mut companions = Companions { model: path, images: HashMap::new() };
        let materials =
            self.materials().map(|(name, material)| companions.material(name, material));
        let materials = materials.collect::<Result<Vec<_>>>()?;
        if !materials.is_empty() {
            let name = companions.name("mtl");
            save(&path.with_file_name(&name), |file| formats::write_mtl(&materials, file))?;
            contents.material_libraries.push(name.into_bytes());
        }
        save(path, |file| formats::write_obj(&contents, file))
    }
}

fn fits_mtl(texture: &Texture) -> bool {
    let ([across, up], wrap) = (texture.transform.axes(), texture.sampler.wrap);
    across.y == 0.0 && up.x == 0.0 && !wrap.contains(&Wrap::Mirror)
}

/// The files beside an OBJ file. They take its whole name, so as not to replace another model's.
struct Companions<'a> {
    model: &'a Path,
    images: HashMap<*const Image, String>,
}

impl Companions<'_> {
    fn name(&self, ending: &str) -> String {
        format!("{}.{ending}", self.model.file_name().unwrap_or_default().display())
    }

    fn material(&mut self, name: &str, material: &Material) -> Result<MtlMaterial> {
        let is_opaque = material.alpha == AlphaMode::Opaque;
        let mut map = |texture: &Option<Texture>| {
            texture.as_ref().map(|texture| self.map(texture)).transpose()
        };
        let diffuse_map = map(&material.texture)?;
        // A black colour under a map would read back as white.
        let emissive_map =
            map(&material.emissive_texture)?.filter(|_| material.emissive != Color::BLACK);
        Ok(MtlMaterial {
            name: name.into(),
            diffuse: Some(material.color.rgb()),
            specular: Some(material.specular.rgb()),
            emissive: Some(material.emissive.rgb()),
            shininess: Some(material.shininess.max(1) as f32),
            opacity: Some(if is_opaque { 1.0 } else { material.color.a }),
            opacity_map: diffuse_map.clone().filter(|_| !is_opaque),
            diffuse_map,
            emissive_map,
        })
    }

    fn map(&mut self, texture: &Texture) -> Result<TextureMap> {
        let image: *const Image = texture.image();
        if !self.images.contains_key(&image) {
            let name = self.name(&format!("{}.png", self.images.len() + 1));
            texture.image().save_png(self.model.with_file_name(&name))?;
            self.images.insert(image, name);
        }
        let [across, up] = texture.transform.axes();
        Ok(TextureMap {
            path: self.images[&image].clone().into_bytes(),
            scale: [across.x, up.y],
            offset: texture.transform.origin().to_array(),
            clamp: texture.sampler.wrap.contains(&Wrap::Clamp),
        })
    }
}
