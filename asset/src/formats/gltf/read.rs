//! From a glTF file to an asset.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use gltf::json::Index;
use serde_json::Value;

use super::accessor::Accessors;
use super::buffers::Buffers;
use super::document::{Document, entry, malformed, typed};
use super::material::{Materials, default_material};
use super::nodes::{Instances, hierarchy};
use super::primitive::Geometry;
use super::schema::{self, Mapping, Recipe, VARIANTS, list, short_name};
use super::{motion, parallel, viewpoints};
use crate::error::LoadCause;
use crate::files::Resources;
use crate::memory::ensure_room;
use crate::model::{Asset, AssetCamera, Part, Trs};
use crate::options::admit;

pub(crate) fn read(bytes: &[u8], resources: &mut Resources<'_>) -> Result<Asset, LoadCause> {
    let mut document = Document::parse(bytes)?;
    document.warnings.iter().for_each(|warning| resources.warn(warning));
    if document.contents.nodes.is_empty() {
        // A library of meshes, which no node places.
        let node = |index| schema::Node { mesh: Some(Index::new(index)), ..Default::default() };
        document.contents.nodes = (0..document.contents.meshes.len() as u32).map(node).collect();
    }
    let mut asset = hierarchy(&document, &resources.limits)?;
    let buffers = Buffers::load(&document, resources)?;
    let accessors = Accessors::new(&buffers, &resources.limits);

    let mut in_scene = vec![false; asset.nodes.len()];
    asset.posture()?.nodes().for_each(|(index, _)| in_scene[index] = true);
    admit_all(&in_scene, &accessors, resources)?;
    let mut meshes = Meshes::new(&accessors, Materials::new(&buffers));
    meshes.prepare(&in_scene)?;
    // What shows comes first, so that no other scene takes its share of a limit.
    for is_needed in [true, false] {
        for index in (0..in_scene.len()).filter(|&index| in_scene[index] == is_needed) {
            match meshes.attach(index, &mut asset, resources) {
                Err(cause) if is_needed => return Err(cause),
                Err(cause) => resources.warn(format_args!("outside the default scene, {cause}")),
                Ok(()) => {}
            }
        }
    }
    if !asset.nodes.iter().zip(&in_scene).any(|(node, &shows)| shows && !node.parts.is_empty()) {
        warn_of_empty_scene(&asset, resources);
    }
    asset.materials = meshes.materials.converted;
    asset.default_material = Some(default_material());
    asset.variants = variants(&document).iter().map(|it| short_name(it["name"].as_str())).collect();
    attach_skins(&mut asset, &accessors, resources);
    attach_viewpoints(&mut asset, &document, resources);
    asset.copyright = document.root.asset.copyright.clone();
    asset.animations = motion::animations(&accessors, resources);
    Ok(asset)
}

fn variants<'a>(document: &'a Document<'_>) -> &'a [Value] {
    list(&document.contents.extensions[VARIANTS]["variants"])
}

/// A file that is no more than it shows, such as one of cameras or animations, gets no warning.
fn warn_of_empty_scene(asset: &Asset, resources: &mut Resources<'_>) {
    const MOST_LISTED: usize = 20;
    let others = asset.scenes.iter().enumerate().filter(|&(index, _)| index != asset.scene);
    let others = others.map(|(index, scene)| format!("{index} {:?}", scene.name));
    let others = others.take(MOST_LISTED).collect::<Vec<_>>().join(", ");
    if !others.is_empty() {
        resources.warn(format_args!(
            "there is nothing to draw in the default scene; the other scenes are {others}"
        ));
    } else if !asset.parts.is_empty() {
        resources.warn("there is nothing to draw in the default scene: the meshes lie outside it");
    }
}

/// Holds the scene against the limits before any of it is built.
fn admit_all<'a>(
    in_scene: &[bool],
    accessors: &'a Accessors<'a>,
    resources: &Resources<'_>,
) -> Result<(), LoadCause> {
    let schema::Contents { nodes, meshes, .. } = &accessors.document().contents;
    let (mut parts, mut primitives, mut sizes) = (0_usize, 0_usize, vec![None; meshes.len()]);
    for (node, _) in nodes.iter().zip(in_scene).filter(|(_, in_scene)| **in_scene) {
        let Some(index) = node.mesh else { continue };
        let mesh = entry(meshes, index, "meshes")?;
        let size = match sizes[index.value()] {
            Some(known) => known,
            None => {
                let counts = mesh.primitives.iter().map(|it| it.recipe.count(accessors));
                counts
                    .map(|count| count.map(|count| (count as u64).min(u32::MAX.into())))
                    .sum::<Result<u64, _>>()
                    .map_err(in_mesh(index))?
            }
        };
        sizes[index.value()] = Some(size);
        let instances = Instances::new(node, accessors)?.count().unwrap_or(1);
        let size = usize::try_from(size).unwrap_or(usize::MAX);
        parts = parts.saturating_add(mesh.primitives.len().saturating_mul(instances));
        primitives = primitives.saturating_add(size.saturating_mul(instances));
        admit(parts, resources.limits.parts, "parts")?;
        admit(primitives, resources.limits.primitives, "triangles, lines and points")?;
    }
    Ok(())
}

/// A mesh's parts and its default weights.
type Built = (Range<usize>, Arc<[f64]>);

/// Builds each mesh once, and only if a node has it.
struct Meshes<'a> {
    accessors: &'a Accessors<'a>,
    materials: Materials<'a>,
    built: HashMap<Index<schema::Mesh>, Built>,
    /// What was built ahead, and no mesh has taken yet.
    prepared: HashMap<&'a Recipe, Result<Geometry, LoadCause>>,
    geometries: HashMap<&'a Recipe, Part>,
    instances: usize,
}

impl<'a> Meshes<'a> {
    fn new(accessors: &'a Accessors<'a>, materials: Materials<'a>) -> Self {
        Self {
            accessors,
            materials,
            built: HashMap::new(),
            prepared: HashMap::new(),
            geometries: HashMap::new(),
            instances: 0,
        }
    }

    /// Builds the primitives of these nodes side by side.
    fn prepare(&mut self, wanted: &[bool]) -> Result<(), LoadCause> {
        let accessors = self.accessors;
        let schema::Contents { nodes, meshes, .. } = &accessors.document().contents;
        let (mut seen_meshes, mut seen_recipes, mut jobs) =
            (HashSet::new(), HashSet::new(), Vec::new());
        let used =
            nodes.iter().zip(wanted).filter_map(|(node, &wanted)| node.mesh.filter(|_| wanted));
        for index in used.filter(|&index| seen_meshes.insert(index)) {
            let mesh = entry(meshes, index, "meshes")?;
            for schema::Primitive { recipe, .. } in &mesh.primitives {
                if recipe.count(accessors)? > 0 && seen_recipes.insert(recipe) {
                    jobs.push((recipe, &mesh.extras["targetNames"]));
                }
            }
        }
        let built =
            parallel::map(&jobs, |&(recipe, names)| (recipe, recipe.build(names, accessors)));
        self.prepared = built.into_iter().collect();
        // Which primitive passes the budget depends on the threads. Whether one does, does not.
        accessors.spend(0)
    }

    /// Gives a node its parts, their weights and their instances.
    fn attach(
        &mut self,
        node: usize,
        asset: &mut Asset,
        resources: &mut Resources<'_>,
    ) -> Result<(), LoadCause> {
        let schema::Contents { nodes, meshes, .. } = &self.accessors.document().contents;
        let Some(index) = nodes[node].mesh else { return Ok(()) };
        if !self.built.contains_key(&index) {
            let mesh = entry(meshes, index, "meshes")?;
            self.built.insert(index, Default::default());
            let start = asset.parts.len();
            asset.parts.extend(self.parts(mesh, resources).map_err(in_mesh(index))?);
            let weights = mesh.weights.as_deref().unwrap_or_default().into();
            self.built.insert(index, (start..asset.parts.len(), weights));
        }
        let (parts, weights) = self.built[&index].clone();
        if parts.is_empty() {
            return Ok(());
        }
        let instances = Instances::new(&nodes[node], self.accessors)?;
        let count = instances.count().unwrap_or(0);
        self.instances = self.instances.saturating_add(count);
        admit(self.instances, resources.limits.parts, "instances")?;
        ensure_room(count, 3 * size_of::<Trs>(), "the instances")?;
        asset.nodes[node].instances = instances.read()?;
        asset.nodes[node].parts = parts;
        asset.nodes[node].weights = nodes[node].weights.as_deref().map_or(weights, Into::into);
        Ok(())
    }

    /// One for each primitive that draws something.
    fn parts(
        &mut self,
        mesh: &'a schema::Mesh,
        resources: &mut Resources<'_>,
    ) -> Result<Vec<Part>, LoadCause> {
        let mut parts = Vec::new();
        for schema::Primitive { recipe, material, variants } in &mesh.primitives {
            if recipe.count(self.accessors)? == 0 {
                continue;
            }
            if !self.geometries.contains_key(recipe) {
                let build = || recipe.build(&mesh.extras["targetNames"], self.accessors);
                let Geometry { part, losses } =
                    self.prepared.remove(recipe).unwrap_or_else(build)?;
                for (what, name, cause) in losses {
                    resources.or_warn::<()>(what, name.as_bytes(), Err(cause));
                }
                self.geometries.insert(recipe, part);
            }
            let material =
                material.map(|index| self.materials.get(index, resources)).transpose()?;
            let name = short_name(mesh.name.as_deref());
            let variants = self.variant_materials(variants, resources);
            let variants = resources.or_warn("set of variants of mesh", name.as_bytes(), variants);
            parts.push(Part {
                name,
                variants: variants.unwrap_or_default(),
                materials: material.into_iter().map(Some).collect(),
                ..self.geometries[recipe].clone()
            });
        }
        Ok(parts)
    }

    /// A primitive's material in each variant that changes it.
    fn variant_materials(
        &mut self,
        json: &Value,
        resources: &mut Resources<'_>,
    ) -> Result<BTreeMap<usize, usize>, LoadCause> {
        let count = variants(self.accessors.document()).len();
        let mut materials = BTreeMap::new();
        for mapping in list(&json["mappings"]) {
            let Mapping { material, variants } = typed(mapping)?;
            let material = self.materials.get(material, resources)?;
            for variant in variants {
                if variant >= count {
                    return Err(malformed(format_args!("there is no variant {variant}")));
                }
                materials.entry(variant).or_insert(material);
            }
        }
        Ok(materials)
    }
}

fn in_mesh(index: Index<schema::Mesh>) -> impl Fn(LoadCause) -> LoadCause {
    move |cause| malformed(format_args!("meshes[{index}]: {cause}"))
}

fn attach_skins(asset: &mut Asset, accessors: &Accessors<'_>, resources: &mut Resources<'_>) {
    let schema::Contents { nodes, skins, .. } = &accessors.document().contents;
    let (skins, mut places) = (list(skins), HashMap::new());
    // For each part, how many joints a skin needs to move it.
    let (mut needs, mut by_data) = (Vec::new(), HashMap::new());
    for Part { influences, .. } in &asset.parts {
        let pulling = influences.iter().filter(|influence| influence.weight != 0.0);
        let need = || pulling.map(|influence| influence.joint as usize + 1).max().unwrap_or(0);
        needs.push(*by_data.entry(influences.as_ptr()).or_insert_with(need));
    }
    for (node, json) in asset.nodes.iter_mut().zip(nodes) {
        let Some(index) = json.skin else { continue };
        node.skin = *places.entry(index).or_insert_with(|| {
            let skin = entry(skins, index, "skins").and_then(|json| motion::skin(json, accessors));
            asset.skins.push(resources.or_warn("skin", index.to_string().as_bytes(), skin)?);
            Some(asset.skins.len() - 1)
        });
        let joints = node.skin.map_or(usize::MAX, |skin| asset.skins[skin].joints.len());
        if needs[node.parts.clone()].iter().any(|&need| need > joints) {
            resources.warn(format_args!("vertices name joints that skins[{index}] does not have"));
        }
    }
}

fn attach_viewpoints(asset: &mut Asset, document: &Document<'_>, resources: &mut Resources<'_>) {
    let lights = list(&document.contents.extensions["KHR_lights_punctual"]["lights"]);
    for (node, json) in asset.nodes.iter_mut().zip(&document.contents.nodes) {
        if let Some(index) = json.camera {
            let camera = entry(&document.root.cameras, index, "cameras");
            let own_name = camera.as_ref().ok().and_then(|camera| camera.name.as_deref());
            let name = short_name(own_name.or(json.name.as_deref()));
            let lens =
                resources.or_warn("camera", name.as_bytes(), camera.and_then(viewpoints::lens));
            node.camera = lens.map(|lens| AssetCamera { name, lens }.into());
        }
        if let Some(index) = json.extensions.light["light"].as_u64() {
            let index = Index::<Value>::new(index.try_into().unwrap_or(u32::MAX));
            let light = entry(lights, index, "lights").and_then(viewpoints::light);
            node.light =
                resources.or_warn("light", index.to_string().as_bytes(), light).map(Arc::new);
        }
    }
}
