//! Writing MTL, and the images that it names.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use uvn_kernel::Result;

use super::read::read_statements;
use super::{CUTOFF, MtlMaterial, SLOTS, TextureMap};
use crate::color::Color;
use crate::files::distinct_text;
use crate::formats::encoding::{write_name, write_statement};
use crate::material::{AlphaMode, Material, Slot};
use crate::output::{Staging, destination};
use crate::texture::{Texture, TextureImage, Wrap};

/// The files beside an OBJ file. They take its whole name, so as not to replace another model's.
pub(crate) struct Companions<'a> {
    model: &'a Path,
    /// What the asset was made from. Names that lead to these are passed over.
    spared: &'a [PathBuf],
    staging: &'a mut Staging,
    /// The name of each image, by its identity. One that cannot be decoded has none.
    images: HashMap<usize, Option<String>>,
    last_number: usize,
    pub(crate) warnings: Vec<String>,
}

impl<'a> Companions<'a> {
    pub(crate) fn new(model: &'a Path, spared: &'a [PathBuf], staging: &'a mut Staging) -> Self {
        Self {
            model,
            spared,
            staging,
            images: HashMap::new(),
            last_number: 0,
            warnings: Vec::new(),
        }
    }

    /// Stages these materials under these names, and gives the name of their library.
    pub(crate) fn library(&mut self, materials: &[(&str, &Material)]) -> Result<String> {
        let originals = originals(materials.iter().map(|&(_, material)| material));
        let own = originals.into_iter().enumerate().filter(|(index, original)| index == original);
        let materials = own.map(|(index, _)| self.material(materials[index].0, materials[index].1));
        let materials = materials.collect::<Result<Vec<_>>>()?;
        let name = self.free_name("mtl").unwrap_or_else(|| self.numbered_name("mtl"));
        self.staging.add(&self.model.with_file_name(&name), |out| write_mtl(&materials, out))?;
        Ok(name)
    }

    /// What a statement cannot hold, or a reader would take for something else, is spelled out.
    fn free_name(&self, ending: &str) -> Option<String> {
        let own = distinct_text(self.model.file_name().unwrap_or_default().as_encoded_bytes());
        let spell = |(place, letter): (usize, char)| {
            let is_odd = letter.is_ascii_control() || "\\\":".contains(letter);
            match is_odd || place == 0 && " -".contains(letter) {
                true => format!("%{:02X}", u32::from(letter)),
                false => letter.into(),
            }
        };
        let name = format!("{}.{ending}", own.chars().enumerate().map(spell).collect::<String>());
        let place = destination(&self.model.with_file_name(&name));
        (!place.is_ok_and(|place| self.spared.contains(&place))).then_some(name)
    }

    fn numbered_name(&mut self, ending: &str) -> String {
        loop {
            self.last_number += 1;
            if let Some(name) = self.free_name(&format!("{}.{ending}", self.last_number)) {
                return name;
            }
        }
    }

    fn material(&mut self, name: &str, material: &Material) -> Result<MtlMaterial> {
        let is_opaque = material.alpha == AlphaMode::Opaque;
        let texture = material.texture.as_ref();
        // A black colour under a map would read back as white.
        let unless_black = |color: Color| color.rgb() != [0.0; 3];
        let own = [
            ("map_Kd", texture.filter(|_| unless_black(material.color))),
            (
                "map_Ke",
                material.emissive_texture.as_ref().filter(|_| unless_black(material.emissive)),
            ),
            ("map_d", texture.filter(|_| !is_opaque)),
        ];
        let further = material
            .maps
            .iter()
            .filter_map(|(slot, texture)| Some((keyword_of(slot)?, Some(texture))));
        let mut maps = Vec::new();
        for (keyword, texture) in own.into_iter().chain(further) {
            maps.extend(self.map(texture)?.map(|map| (keyword.into(), map)));
        }
        let mut definition = MtlMaterial {
            name: name.into(),
            diffuse: Some(material.color.rgb()),
            emissive: Some(material.emissive.rgb()),
            shininess: Some(material.shininess as f32),
            opacity: Some(if is_opaque { 1.0 } else { material.color.a }),
            roughness: material.pbr.as_ref().map(|factors| factors.roughness),
            metallic: material.pbr.as_ref().map(|factors| factors.metallic),
            cutoff: if let AlphaMode::Mask(cutoff) = material.alpha { Some(cutoff) } else { None },
            maps,
            ..read_statements(&material.mtl_statements)
        };
        // A `Ks` that was kept from a file holds for as long as it gives the material's highlight.
        if definition.specular.is_none() || definition.highlight(Color::BLACK) != material.specular
        {
            definition.specular = Some(material.specular.rgb());
            definition.shininess = Some(material.shininess.max(1) as f32);
        }
        Ok(definition)
    }

    fn map(&mut self, texture: Option<&Texture>) -> Result<Option<TextureMap>> {
        let Some(Texture { image, sampler, transform, strength, .. }) = texture else {
            return Ok(None);
        };
        if !self.images.contains_key(&image.identity()) {
            let name = self.stage_image(image)?;
            self.images.insert(image.identity(), name);
        }
        let [across, up] = transform.axes();
        Ok(self.images[&image.identity()].clone().map(|name| TextureMap {
            path: name.into_bytes(),
            scale: [across.x, up.y],
            offset: transform.origin().to_array(),
            clamp: sampler.wrap.contains(&Wrap::Clamp),
            strength: *strength,
        }))
    }

    fn stage_image(&mut self, image: &TextureImage) -> Result<Option<String>> {
        let Some(png) = image.to_png(&mut self.warnings)? else { return Ok(None) };
        let name = self.numbered_name("png");
        self.staging.add(&self.model.with_file_name(&name), |out| out.write_all(&png))?;
        Ok(Some(name))
    }
}

/// For each material, the index of the one that MTL holds it as. It has no culling, so a copy that
/// differs only in that is its original.
pub(crate) fn originals<'a>(materials: impl Iterator<Item = &'a Material>) -> Vec<usize> {
    let mut firsts = HashMap::new();
    let original = |(index, material): (usize, &'a Material)| {
        let (place, first) = *firsts.entry(&material.name).or_insert((index, material));
        let is_copy = material.cull != first.cull
            && *first == Material { cull: first.cull, ..material.clone() };
        if is_copy { place } else { index }
    };
    materials.enumerate().map(original).collect()
}

fn keyword_of(slot: &Slot) -> Option<&str> {
    match slot {
        Slot::Mtl(keyword) => Some(keyword),
        _ => SLOTS.into_iter().find(|(_, known)| known == slot).map(|(keyword, _)| keyword),
    }
}

fn write_mtl(materials: &[MtlMaterial], mut out: &mut dyn Write) -> io::Result<()> {
    let out = &mut out;
    for material in materials {
        write_name(out, "newmtl", &material.name)?;
        for (keyword, color) in
            [("Kd", material.diffuse), ("Ks", material.specular), ("Ke", material.emissive)]
        {
            color.map_or(Ok(()), |color| write_statement(out, keyword, &color))?;
        }
        let amounts = [
            ("Ns", material.shininess),
            ("d", material.opacity),
            ("Pr", material.roughness),
            ("Pm", material.metallic),
            (CUTOFF, material.cutoff),
        ];
        for (keyword, amount) in amounts {
            amount.map_or(Ok(()), |amount| write_statement(out, keyword, &[amount]))?;
        }
        out.write_all(material.others.as_bytes())?;
        for (keyword, map) in &material.maps {
            write_name(out, &with_options(keyword, map), &map.path)?;
        }
        writeln!(out)?;
    }
    Ok(())
}

/// Many readers know no options, so those that change nothing are left out.
fn with_options(keyword: &str, map: &TextureMap) -> String {
    let mut text = String::from(keyword);
    for (option, [u, v], neutral) in [("-s", map.scale, 1.0), ("-o", map.offset, 0.0)] {
        if [u, v] != [neutral; 2] {
            text += &format!(" {option} {u:?} {v:?} {neutral}");
        }
    }
    if map.strength != 1.0 {
        text += &format!(" -bm {}", map.strength);
    }
    text + if map.clamp { " -clamp on" } else { "" }
}
