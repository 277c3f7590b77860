//! Parts as primitives.

use std::borrow::Cow;
use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::Arc;

use serde_json::{Map, Value, json};
use uvn_kernel::prelude::*;

use super::file::{File, Use, append, named};
use super::materials::Textures;
use crate::color::decode_srgb;
use crate::formats::gltf::material::default_material;
use crate::formats::gltf::schema::VARIANTS;
use crate::material::Material;
use crate::model::{Asset, Attribute, Influence, MorphTarget, Part, Smoothing};
use crate::texture::Texture;

/// A material's index, or for none whether there are vertex colours; and which of its textures the
/// part has coordinates for.
type MaterialKey = (Result<usize, bool>, Vec<bool>);

/// Writes each mesh, each part's data and each material once.
pub(super) struct Meshes<'a> {
    asset: &'a Asset,
    meshes: HashMap<Range<usize>, Option<usize>>,
    /// By the part's data: a primitive for each group and kind that it has, without its material.
    geometries: HashMap<[usize; 4], Vec<(u32, Value)>>,
    materials: HashMap<MaterialKey, Option<usize>>,
    textures: Textures,
}

impl<'a> Meshes<'a> {
    pub(super) fn new(asset: &'a Asset) -> Self {
        let (meshes, geometries, materials, textures) = Default::default();
        Self { asset, meshes, geometries, materials, textures }
    }

    /// The index of the mesh with these parts, unless they have nothing to draw.
    pub(super) fn get(
        &mut self,
        parts: Range<usize>,
        file: &mut File,
    ) -> Result<Option<usize>, Error> {
        if !self.meshes.contains_key(&parts) {
            let mesh = self.add(&self.asset.parts[parts.clone()], file)?;
            self.meshes.insert(parts.clone(), mesh);
        }
        Ok(self.meshes[&parts])
    }

    fn add(&mut self, parts: &[Part], file: &mut File) -> Result<Option<usize>, Error> {
        let Some(first) = parts.first() else { return Ok(None) };
        let mut json = named(&first.name);
        for part in parts {
            let key = [
                Arc::as_ptr(&part.mesh).addr(),
                part.properties.as_ptr().addr(),
                part.influences.as_ptr().addr(),
                part.targets.as_ptr().addr(),
            ];
            if let Entry::Vacant(room) = self.geometries.entry(key) {
                room.insert(primitives(part, file)?);
            }
            for (group, mut primitive) in self.geometries[&key].clone() {
                if let Some(material) = self.material(part, part.material(group), file)? {
                    primitive["material"] = json!(material);
                }
                for mapping in self.mappings(part, file)? {
                    append(&mut primitive["extensions"][VARIANTS]["mappings"], mapping);
                }
                append(&mut json["primitives"], primitive);
            }
        }
        if first.targets.iter().any(|target| !target.name.is_empty()) {
            json["extras"]["targetNames"] =
                first.targets.iter().map(|it| it.name.as_str()).collect();
        }
        Ok(json.get("primitives").is_some().then(|| file.push("meshes", json)))
    }

    /// For each material that a part has in some variants, those variants.
    fn mappings(&mut self, part: &Part, file: &mut File) -> Result<Vec<Value>, Error> {
        let mut uses = BTreeMap::<usize, Vec<usize>>::new();
        for (&variant, &own) in part.variants.range(..self.asset.variants.len()) {
            if let Some(material) = self.material(part, Some(own), file)? {
                uses.entry(material).or_default().push(variant);
            }
        }
        let mapping = |(material, variants)| json!({"material": material, "variants": variants});
        Ok(uses.into_iter().map(mapping).collect())
    }

    /// The index in the file of one of the asset's materials, or of the one for a part that has
    /// none. `None` where glTF's own default is meant.
    fn material(
        &mut self,
        part: &Part,
        own: Option<usize>,
        file: &mut File,
    ) -> Result<Option<usize>, Error> {
        let mut material = Material::clone(&self.asset.material_or_default(part, own));
        let fits = |texture: &Texture| part.has_uvs(texture.uv_set);
        let own = own.ok_or(part.mesh.colors().is_some());
        let key = (own, material.textures().map(fits).collect());
        if !self.materials.contains_key(&key) {
            // glTF forbids the others, which are not drawn either.
            material.texture.take_if(|texture| !fits(texture));
            material.emissive_texture.take_if(|texture| !fits(texture));
            material.maps.retain(|_, texture| fits(texture));
            let is_default = own.is_err() && material == default_material();
            let index = if is_default { None } else { Some(self.textures.add(&material, file)?) };
            self.materials.insert(key.clone(), index);
        }
        Ok(self.materials[&key])
    }
}

/// The primitives of a part, which share its vertices, each with its material group.
fn primitives(part: &Part, file: &mut File) -> Result<Vec<(u32, Value)>, Error> {
    let mesh = indexed(part)?;
    let mut triangles = BTreeMap::<u32, Vec<u32>>::new();
    for (index, triangle) in mesh.triangles().iter().enumerate() {
        let group = mesh.materials().map_or(0, |groups| groups[index]);
        let group = if (group as usize) < part.materials.len() { group } else { 0 };
        triangles.entry(group).or_default().extend(triangle);
    }
    let lists = triangles.iter().map(|(&group, indices)| (group, 4, &indices[..]));
    let lists = lists.chain([(0, 1, mesh.lines().as_flattened()), (0, 0, mesh.points())]);
    let lists: Vec<_> = lists.filter(|(.., indices)| !indices.is_empty()).collect();
    if lists.is_empty() {
        return Ok(Vec::new());
    }

    let mut shared = json!({"attributes": attributes(part, &mesh, file)?});
    for target in part.targets.iter() {
        append(&mut shared["targets"], offsets(target, mesh.positions().len(), file));
    }
    let primitive = |(group, mode, indices)| {
        let mut json = shared.clone();
        (json["mode"], json["indices"]) =
            (json!(mode), json!(file.integers(Use::Indices, 1, indices)));
        (group, json)
    };
    Ok(lists.into_iter().map(primitive).collect())
}

/// The mesh with its repeats joined, and with the normals that smoothing groups stand for.
fn indexed(part: &Part) -> Result<Cow<'_, Mesh>, Error> {
    let mesh = &*part.mesh;
    Ok(match &part.smoothing {
        _ if !part.is_mesh_alone() || mesh.normals().is_some() => Cow::Borrowed(mesh),
        Smoothing::Groups(groups) if groups.iter().any(|&group| group != 0) => {
            Cow::Owned(mesh.clone().with_smoothing_groups(groups)?)
        }
        _ if part.repeats_positions => Cow::Owned(mesh.welded()),
        _ => Cow::Borrowed(mesh),
    })
}

fn attributes(part: &Part, mesh: &Mesh, file: &mut File) -> Result<Map<String, Value>, Error> {
    let positions: Vec<_> = mesh.positions().iter().map(|it| it.cast::<f32>().to_array()).collect();
    if !positions.as_flattened().iter().all(|number| number.is_finite()) {
        return Err(Error::Overflow("largest coordinate"));
    }
    let accessor = file.floats(Use::Vertices, 3, positions.as_flattened());
    file.bound(accessor, positions.into_iter());
    let mut attributes = Map::from_iter([("POSITION".into(), json!(accessor))]);
    let mut add = |attribute: &Attribute, width: usize, mut numbers: Vec<f32>| {
        match attribute {
            Attribute::Uv(_) => numbers.iter_mut().skip(1).step_by(2).for_each(|v| *v = 1.0 - *v),
            Attribute::Color(_) => numbers.iter_mut().for_each(|it| *it = it.clamp(0.0, 1.0)),
            _ => {}
        }
        numbers.iter_mut().filter(|number| !number.is_finite()).for_each(|number| *number = 0.0);
        attributes.insert(name_of(attribute), json!(file.floats(Use::Vertices, width, &numbers)));
    };

    if let Some(normals) = mesh.normals() {
        add(
            &Attribute::Normal,
            3,
            normals.iter().flat_map(|it| it.cast::<f32>().to_array()).collect(),
        );
    }
    if let Some(uvs) = mesh.uvs() {
        add(&Attribute::Uv(0), 2, uvs.as_flattened().to_vec());
    }
    if let Some(colors) = mesh.colors() {
        let linear = |&[r, g, b, a]: &[f32; 4]| match colors.encoding {
            ColorEncoding::Linear => [r, g, b, a],
            ColorEncoding::Srgb => [decode_srgb(r), decode_srgb(g), decode_srgb(b), a],
        };
        add(&Attribute::Color(0), 4, colors.values.iter().flat_map(linear).collect());
    }
    for property in part.properties.iter().filter(|property| (1..=4).contains(&property.width())) {
        add(&property.attribute, property.width(), property.values().map(|it| it as f32).collect());
    }
    attributes.extend(influences(&part.influences, mesh.positions().len(), file));
    Ok(attributes)
}

/// Sets of four joints and four weights. glTF wants each joint once, and weights that sum to one.
fn influences(all: &[Influence], vertices: usize, file: &mut File) -> Vec<(String, Value)> {
    let each = all.len() / vertices;
    let mut sets = vec![(Vec::new(), Vec::new()); each.div_ceil(4)];
    for own in all.chunks(each.max(1)).take(vertices) {
        let mut own = own.to_vec();
        for later in 0..own.len() {
            if let Some(first) =
                own[..later].iter().position(|it| it.joint == own[later].joint && it.weight != 0.0)
            {
                own[first].weight += std::mem::take(&mut own[later].weight);
            }
        }
        let total: f32 = own.iter().map(|influence| influence.weight).sum();
        let scale = if total == 0.0 || (total - 1.0).abs() <= f32::EPSILON { 1.0 } else { total };
        own.resize(4 * sets.len(), Influence { joint: 0, weight: 0.0 });
        for ((joints, weights), four) in sets.iter_mut().zip(own.chunks(4)) {
            joints.extend(four.iter().map(|it| if it.weight == 0.0 { 0 } else { it.joint }));
            weights.extend(four.iter().map(|it| it.weight / scale));
        }
    }
    let pair = |(set, (joints, weights)): (usize, (Vec<u32>, Vec<f32>))| {
        [
            (format!("JOINTS_{set}"), json!(file.integers(Use::Vertices, 4, &joints))),
            (format!("WEIGHTS_{set}"), json!(file.floats(Use::Vertices, 4, &weights))),
        ]
    };
    sets.into_iter().enumerate().flat_map(pair).collect()
}

fn offsets(target: &MorphTarget, vertices: usize, file: &mut File) -> Value {
    let mut json = json!({});
    let still = BTreeMap::from([(Attribute::Position, Vec::new())]);
    for (attribute, offsets) in if target.offsets.is_empty() { &still } else { &target.offsets } {
        let (width, signs) = match attribute {
            Attribute::Uv(_) => (2, [1.0, -1.0, 0.0, 0.0]),
            Attribute::Color(_) | Attribute::Custom(_) => (4, [1.0; 4]),
            _ => (3, [1.0; 4]),
        };
        let signed = |offset: [f32; 4]| (0..width).map(move |i| offset[i] * signs[i]);
        let accessor = if 2 * offsets.len() < vertices {
            let places: Vec<_> = offsets.iter().map(|&(vertex, _)| vertex).collect();
            let numbers: Vec<_> = offsets.iter().flat_map(|&(_, offset)| signed(offset)).collect();
            file.sparse(vertices, width, &places, &numbers)
        } else {
            let mut all = vec![[0.0; 4]; vertices];
            offsets
                .iter()
                .filter(|it| (it.0 as usize) < vertices)
                .for_each(|&(vertex, offset)| all[vertex as usize] = offset);
            file.floats(Use::Vertices, width, &all.into_iter().flat_map(signed).collect::<Vec<_>>())
        };
        if *attribute == Attribute::Position {
            let unmoved = (offsets.len() < vertices).then_some([0.0; 3]);
            file.bound(accessor, offsets.iter().map(|&(_, [x, y, z, _])| [x, y, z]).chain(unmoved));
        }
        json[name_of(attribute)] = json!(accessor);
    }
    json
}

fn name_of(attribute: &Attribute) -> String {
    match attribute {
        Attribute::Position => "POSITION".into(),
        Attribute::Normal => "NORMAL".into(),
        Attribute::Tangent => "TANGENT".into(),
        Attribute::Uv(set) => format!("TEXCOORD_{set}"),
        Attribute::Color(set) => format!("COLOR_{set}"),
        Attribute::Custom(name) => format!("_{name}"),
    }
}
