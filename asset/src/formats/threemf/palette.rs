//! From materials, vertex colours and texture coordinates to the properties of triangles.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::Hash;
use std::io::{self, Write};

use uvn_kernel::prelude::*;

use super::model::Properties;
use super::xml::escaped;
use crate::color::{Color, decode_srgb};
use crate::image::Rgba;
use crate::material::{AlphaMode, Material};
use crate::model::{Asset, Part, Posture};
use crate::texture::{Filter, Texture, Wrap};

/// The id of the one group of base materials.
const MATERIALS: u32 = 1;

/// The resources that give triangles their looks.
pub(super) struct Palette<'a> {
    asset: &'a Asset,
    /// The path and the bytes of each.
    pub(super) images: Vec<(String, Cow<'a, [u8]>)>,
    pub(super) warnings: BTreeSet<String>,
    /// The asset's materials that show, with `None` for its default. Empty if nothing has a look.
    materials: Vec<Option<usize>>,
    /// The place of each among those, and the id of its texture.
    places: HashMap<Option<usize>, (u32, Option<u32>)>,
    /// Each with its id and the index of its image.
    textures: Vec<(u32, usize, &'a Texture)>,
    /// The groups of the object at hand. Coordinates go by their bits, and by the id of a texture.
    colors: Option<Group<Rgba>>,
    uvs: BTreeMap<u32, Group<[u32; 2]>>,
    last_id: u32,
}

/// Distinct values, in the order of their first use.
struct Group<T> {
    id: u32,
    values: Vec<T>,
    indices: HashMap<T, u32>,
}

impl<T: Copy + Eq + Hash> Group<T> {
    fn new(last_id: &mut u32) -> Self {
        *last_id += 1;
        Self { id: *last_id, values: Vec::new(), indices: HashMap::new() }
    }

    fn properties(&mut self, corners: [T; 3]) -> Properties {
        let corners = corners.map(|value| {
            *self.indices.entry(value).or_insert_with(|| {
                self.values.push(value);
                self.values.len() as u32 - 1
            })
        });
        Properties { group: self.id, corners }
    }
}

impl<'a> Palette<'a> {
    pub(super) fn new(asset: &'a Asset, posture: &Posture<'_>) -> Result<Self, Error> {
        let mut materials: Vec<_> = posture.materials().into_iter().map(Some).collect();
        let parts = || posture.parts().map(|placed| &asset.parts[placed.part]);
        let has_looks = !materials.is_empty() || parts().any(|it| it.mesh.colors().is_some());
        let is_missing = |it: &Option<usize>| it.is_none_or(|it| it >= asset.materials.len());
        if has_looks
            && parts().any(|it| it.materials.is_empty() || it.materials.iter().any(is_missing))
        {
            materials.push(None);
        }
        let mut palette = Self {
            asset,
            images: Vec::new(),
            warnings: BTreeSet::new(),
            materials: materials.clone(),
            places: HashMap::new(),
            textures: Vec::new(),
            colors: None,
            uvs: BTreeMap::new(),
            last_id: MATERIALS,
        };
        let mut images = HashMap::new();
        for (place, material) in (0..).zip(materials) {
            let mut id = None;
            if let Some(texture) = material.and_then(|it| asset.materials[it].texture.as_ref()) {
                let image = match images.get(&texture.image.identity()) {
                    Some(&known) => known,
                    None => palette.add_image(texture)?,
                };
                images.insert(texture.image.identity(), image);
                id = image.map(|_| palette.next_id());
                palette.textures.extend(id.zip(image).map(|(id, image)| (id, image, texture)));
            }
            palette.places.insert(material, (place, id));
        }
        Ok(palette)
    }

    /// PNG and JPEG keep their bytes. 3MF knows no other format.
    fn add_image(&mut self, texture: &'a Texture) -> Result<Option<usize>, Error> {
        let mut warnings = Vec::new();
        let (kind, bytes) = match texture.image.encoded() {
            Some(jpeg @ [0xff, 0xd8, ..]) => ("jpeg", Some(jpeg.into())),
            _ => ("png", texture.image.to_png(&mut warnings)?),
        };
        self.warnings.extend(warnings);
        let Some(bytes) = bytes else { return Ok(None) };
        let index = self.images.len();
        self.images.push((format!("3D/Textures/{}.{kind}", index + 1), bytes));
        Ok(Some(index))
    }

    pub(super) fn next_id(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }

    /// Writes the base materials and the textures.
    pub(super) fn write(&self, out: &mut impl Write) -> io::Result<()> {
        if self.materials.is_empty() {
            return Ok(());
        }
        let names = self.asset.material_names();
        let default = self.asset.default_material.clone().unwrap_or_default();
        writeln!(out, r#"<basematerials id="{MATERIALS}">"#)?;
        for material in &self.materials {
            let (name, material) = material
                .map_or(("default", &default), |it| (&names[it], &self.asset.materials[it]));
            let (name, color) =
                (escaped(name), hex(tinted(material, [1.0; 4], ColorEncoding::Linear)));
            writeln!(out, r#"<base name="{name}" displaycolor="{color}"/>"#)?;
        }
        writeln!(out, "</basematerials>")?;
        for &(id, image, texture) in &self.textures {
            let path = &self.images[image].0;
            let kind = path.rsplit('.').next().unwrap_or_default();
            let [u, v] = texture.sampler.wrap.map(|wrap| match wrap {
                Wrap::Repeat => "wrap",
                Wrap::Clamp => "clamp",
                Wrap::Mirror => "mirror",
            });
            let filter = if texture.sampler.filter == Filter::Nearest { "nearest" } else { "auto" };
            write!(out, r#"<m:texture2d id="{id}" path="/{path}" contenttype="image/{kind}""#)?;
            writeln!(out, r#" tilestyleu="{u}" tilestylev="{v}" filter="{filter}"/>"#)?;
        }
        Ok(())
    }

    /// Adds the properties of each triangle of a part's posed mesh, unless nothing has a look.
    /// A triangle has a texture, or else vertex colours, or else its material.
    pub(super) fn paint(&mut self, part: &Part, mesh: &Mesh, properties: &mut Vec<Properties>) {
        if self.materials.is_empty() {
            return;
        }
        let asset = self.asset;
        for (group, triangles) in groups_in_runs(mesh) {
            let index = part.material(group).filter(|&it| it < asset.materials.len());
            let (material, (place, id)) = (asset.material_of(part, group), self.places[&index]);
            let at_corners = triangles.iter().map(|triangle| triangle.map(|it| it as usize));
            if let (Some(id), Some(texture), Some(uvs)) = (id, &material.texture, mesh.uvs()) {
                let is_white = |color: &[f32]| color[..3] == [1.0; 3];
                let color = |&vertex: &u32| mesh.colors().map(|it| it.values[vertex as usize]);
                let mut colors = triangles.as_flattened().iter().map_while(color);
                if !(is_white(&material.color.rgb()) && colors.all(|it| is_white(&it))) {
                    self.warnings
                        .insert("the format has no room for colours that tint a texture".into());
                }
                let group = self.uvs.entry(id).or_insert_with(|| Group::new(&mut self.last_id));
                let uv = |vertex: usize| {
                    let uv = texture.transform * Point2::from(uvs[vertex].map(f64::from));
                    uv.to_array().map(|it| if it.abs() < 1e30 { (it as f32).to_bits() } else { 0 })
                };
                properties.extend(at_corners.map(|corners| group.properties(corners.map(uv))));
            } else if let Some(colors) = mesh.colors() {
                let group = self.colors.get_or_insert_with(|| Group::new(&mut self.last_id));
                let color =
                    |vertex: usize| tinted(&material, colors.values[vertex], colors.encoding);
                properties.extend(at_corners.map(|corners| group.properties(corners.map(color))));
            } else {
                properties.extend(
                    at_corners.map(|_| Properties { group: MATERIALS, corners: [place; 3] }),
                );
            }
        }
    }

    /// Writes the groups that painting has filled since the last time.
    pub(super) fn write_groups(&mut self, out: &mut impl Write) -> io::Result<()> {
        if let Some(Group { id, values, .. }) = self.colors.take() {
            writeln!(out, r#"<m:colorgroup id="{id}">"#)?;
            for color in values {
                writeln!(out, r#"<m:color color="{}"/>"#, hex(color))?;
            }
            writeln!(out, "</m:colorgroup>")?;
        }
        for (texture, Group { id, values, .. }) in std::mem::take(&mut self.uvs) {
            writeln!(out, r#"<m:texture2dgroup id="{id}" texid="{texture}">"#)?;
            for [u, v] in values.into_iter().map(|uv| uv.map(f32::from_bits)) {
                writeln!(out, r#"<m:tex2coord u="{u}" v="{v}"/>"#)?;
            }
            writeln!(out, "</m:texture2dgroup>")?;
        }
        Ok(())
    }
}

/// The triangles, in runs of one material group each.
fn groups_in_runs(mesh: &Mesh) -> Vec<(u32, &[[u32; 3]])> {
    let mut rest = mesh.triangles();
    let Some(groups) = mesh.materials() else {
        return if rest.is_empty() { Vec::new() } else { vec![(0, rest)] };
    };
    let runs = groups.chunk_by(u32::eq);
    runs.filter_map(|run| Some((run[0], rest.split_off(..run.len())?))).collect()
}

/// A material's colour times a vertex's.
fn tinted(material: &Material, mut tint: [f32; 4], encoding: ColorEncoding) -> Rgba {
    let (own, is_srgb) = (<[f32; 4]>::from(material.color), encoding == ColorEncoding::Srgb);
    let [r, g, b, a] = if is_srgb && own == [1.0; 4] {
        tint.map(|channel| (channel * 255.0).round() as u8)
    } else {
        if is_srgb {
            tint[..3].iter_mut().for_each(|channel| *channel = decode_srgb(*channel));
        }
        Color::from([0, 1, 2, 3].map(|i| own[i] * tint[i])).to_srgba()
    };
    // Readers take an alpha of 0 for opaque.
    [r, g, b, if material.alpha == AlphaMode::Opaque { u8::MAX } else { a.max(1) }]
}

fn hex(color: Rgba) -> String {
    format!("#{:08X}", u32::from_be_bytes(color))
}
