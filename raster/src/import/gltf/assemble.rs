//! From a glTF file to an asset.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use gltf::json::{self, Index};

use super::buffers::Buffers;
use super::camera::camera;
use super::document::{Document, Node, entry, malformed};
use super::material::{Look, Looks, short_name};
use super::nodes::{Instances, Placed, place_nodes};
use super::primitive::Recipe;
use crate::import::asset::{self, Asset, AssetCamera, Part, Smoothing};
use crate::import::error::LoadCause;
use crate::import::options::admit;
use crate::import::resources::Resources;

pub(in crate::import) fn read(bytes: &[u8], resources: &mut Resources) -> Result<Asset, LoadCause> {
    let mut document = Document::parse(bytes)?;
    if document.hierarchy.nodes.is_empty() {
        // A library of meshes, which no node places.
        let node = |index| Node { mesh: Some(Index::new(index)), ..Node::default() };
        document.hierarchy.nodes = (0..document.root.meshes.len() as u32).map(node).collect();
    }
    let placed = place_nodes(&document, &resources.limits)?;
    let buffers = Buffers::load(&document, resources);
    let plans = plan_meshes(&placed, &buffers, resources)?;

    let (mut asset, mut meshes) = (Asset::from(Vec::new()), HashMap::new());
    for (carrier, &Placed { node, parent, placement }) in placed.iter().enumerate() {
        let name = node.name.as_deref().map_or(String::new(), short_name);
        asset.nodes.push(asset::Node { name, parent, transform: placement.with_source() });
        if let Some(index) = node.camera {
            let json = entry(&document.root.cameras, index, "cameras")?;
            let name = json
                .name
                .as_ref()
                .or(node.name.as_ref())
                .map_or(String::new(), |name| short_name(name));
            let camera = resources.or_warn("camera", name.as_bytes(), camera(json, placement));
            asset.cameras.extend(camera.map(|camera| AssetCamera { name, camera }));
        }
        let Some(index) = node.mesh.filter(|index| !plans[index].pieces.is_empty()) else {
            continue;
        };
        let name = node.name.as_ref().or(document.root.meshes[index.value()].name.as_ref());
        let instances = Instances::new(node, &buffers)?;
        for transform in
            (0..instances.count()).map(|instance| placement * instances.transform(instance))
        {
            if !transform.is_finite() {
                return Err(uvn_kernel::Error::NotFinite("transform of an instance").into());
            }
            for (recipe, look) in &plans[&index].pieces {
                let mesh = match meshes.entry(*recipe) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => {
                        new.insert(Arc::new(recipe.build(&buffers).map_err(in_mesh(index))?))
                    }
                };
                asset.parts.push(Part {
                    name: name.map_or(String::new(), |name| short_name(name)),
                    mesh: Arc::clone(mesh),
                    transform: transform.with_source(),
                    node: Some(carrier),
                    material: look.material.clone(),
                    material_name: look.name.clone(),
                    smoothing: Smoothing::Flat,
                });
            }
        }
    }
    Ok(asset)
}

/// The primitives of one of the file's meshes that draw something, and how much they draw.
#[derive(Default)]
struct Plan {
    pieces: Vec<(Recipe, Look)>,
    primitives: usize,
}

/// Plans each mesh that is shown, and holds the whole against the limits before any is built.
fn plan_meshes(
    placed: &[Placed<'_>],
    buffers: &Buffers<'_>,
    resources: &mut Resources,
) -> Result<HashMap<Index<json::Mesh>, Plan>, LoadCause> {
    let (mut plans, mut looks) = (HashMap::new(), Looks::new(buffers));
    let (mut parts, mut primitives) = (0_usize, 0_usize);
    for (node, index) in placed.iter().filter_map(|Placed { node, .. }| Some((node, node.mesh?))) {
        if let Entry::Vacant(new) = plans.entry(index) {
            let json = entry(&buffers.document.root.meshes, index, "meshes")?;
            new.insert(plan(json, buffers, &mut looks, resources).map_err(in_mesh(index))?);
        }
        let (plan, instances) = (&plans[&index], Instances::new(node, buffers)?.count());
        parts = parts.saturating_add(plan.pieces.len().saturating_mul(instances));
        primitives = primitives.saturating_add(plan.primitives.saturating_mul(instances));
        admit(parts, resources.limits.parts, "parts")?;
        admit(primitives, resources.limits.primitives, "triangles, lines and points")?;
    }
    Ok(plans)
}

fn plan(
    json: &json::Mesh,
    buffers: &Buffers<'_>,
    looks: &mut Looks<'_>,
    resources: &mut Resources,
) -> Result<Plan, LoadCause> {
    let mut plan = Plan::default();
    for primitive in &json.primitives {
        let look = looks.get(primitive.material, resources)?;
        let Some(recipe) = Recipe::new(primitive, look.uv_set)? else { continue };
        let count = recipe.count(buffers)?;
        plan.primitives = plan.primitives.saturating_add(count);
        plan.pieces.extend((count > 0).then_some((recipe, look)));
    }
    Ok(plan)
}

fn in_mesh(index: Index<json::Mesh>) -> impl Fn(LoadCause) -> LoadCause {
    move |cause| malformed(format_args!("meshes[{index}]: {cause}"))
}
