//! Writing glTF and GLB: one file, with its buffer and its images inside.

// Each group imports only from those above it.
mod file;

mod materials;
mod meshes;
mod motion;

mod nodes;

use std::borrow::Cow;
use std::io::Write;
use std::sync::Arc;

use serde_json::{Value, json};
use uvn_kernel::prelude::*;

use self::file::File;
use super::schema::VARIANTS;
use crate::formats::Encoding;
use crate::model::{Asset, Node, NodeTransform, Part, Trs};

/// Writes GLB, or with [`Encoding::Text`] JSON. Gives a warning for each image that is damaged.
pub(crate) fn write(
    asset: &Asset,
    encoding: Encoding,
    out: &mut dyn Write,
) -> Result<Vec<String>, Error> {
    let (mut file, mut whitened) = (File::default(), asset.clone());
    whitened.whiten_repeated_colors()?;
    if whitened.parts.iter().zip(&asset.parts).any(|(new, old)| !Arc::ptr_eq(&new.mesh, &old.mesh))
    {
        let warning = "vertex colours that repeat the texture are written as white, since glTF multiplies the two";
        file.warnings.push(warning.into());
    }
    let asset = &*with_nodes(&whitened)?;
    asset.posture()?;
    file.root.insert("asset".into(), json!({"version": "2.0", "generator": "uvn"}));
    if let Some(copyright) = &asset.copyright {
        file.root["asset"]["copyright"] = json!(copyright);
    }
    nodes::add(asset, &mut file)?;
    motion::add(asset, &mut file);
    add_variants(asset, &mut file);
    let warnings = std::mem::take(&mut file.warnings);
    match encoding {
        Encoding::Text => file.write_json(out)?,
        Encoding::Exact | Encoding::Binary => file.write_glb(out)?,
    }
    Ok(warnings)
}

fn add_variants(asset: &Asset, file: &mut File) {
    if !asset.variants.is_empty() {
        let variants: Vec<_> = asset.variants.iter().map(|name| json!({"name": name})).collect();
        file.root.entry("extensions").or_insert(Value::Null)[VARIANTS]["variants"] =
            json!(variants);
        file.declare(VARIANTS, false);
    }
}

/// Gives each part of an asset without nodes a node. glTF's positions are `f32`, so a model that
/// lies far from the origin is moved there, and its nodes move it back.
fn with_nodes(asset: &Asset) -> Result<Cow<'_, Asset>, Error> {
    const FAR: f64 = 16.0;
    if !asset.nodes.is_empty() {
        return Ok(Cow::Borrowed(asset));
    }
    let positions = || asset.parts.iter().flat_map(|part| part.mesh.positions()).copied();
    let fits = positions().all(|position| position.cast::<f32>().cast() == position);
    let bounds = Aabb::around(positions()).ok().filter(|_| !fits);
    let far = bounds.filter(|it| it.center().to_vector().length() > FAR * it.size().length());
    let translation = far.map_or(Vector3::zero(), |bounds| bounds.center().to_vector());

    let mut asset = asset.clone();
    for (index, Part { name, mesh, .. }) in asset.parts.iter_mut().enumerate() {
        if far.is_some() {
            *mesh = mesh.transformed(Affine3::translation(-translation))?.into();
        }
        let transform = NodeTransform::Trs(Trs { translation, ..Trs::default() });
        asset.nodes.push(Node {
            name: name.clone(),
            transform,
            parts: index..index + 1,
            ..Node::default()
        });
    }
    Ok(Cow::Owned(asset))
}
