//! What a format has no room for.

use std::collections::BTreeSet;

use uvn_kernel::Result;
use uvn_kernel::mesh::Mesh;

use super::Format;
use super::encoding::{ByVertex, is_point_cloud};
use crate::material::{AlphaMode, Material, Pbr, Slot};
use crate::model::{Asset, Attribute, Part};
use crate::texture::{Texture, Wrap};

/// A line that names all that an asset loses in a format, if it loses anything.
pub(crate) fn losses(asset: &Asset, format: Format, has_materials: bool) -> Result<Option<String>> {
    let posture = asset.posture()?;
    let shown: BTreeSet<_> = posture.parts().map(|placed| placed.part).collect();
    let parts = || shown.iter().map(|&index| &asset.parts[index]);
    let any_part = |has: &dyn Fn(&Part) -> bool| parts().any(has);
    let materials: Vec<_> =
        posture.materials().into_iter().map(|it| &asset.materials[it]).collect();
    let any_material =
        |has: &dyn Fn(&Material) -> bool| has_materials && materials.iter().copied().any(has);
    let any_map = |is_lost: fn(&Slot) -> bool| any_material(&|it| it.maps.keys().any(is_lost));
    let [obj, ply, stl, gltf] =
        [Format::Obj, Format::Ply, Format::Stl, Format::Gltf].map(|it| it == format);
    // 3MF holds closed surfaces in their colours, and nothing else.
    let for_printing = !(obj || ply || gltf);
    let keeps_properties = gltf || ply && super::shared_properties(asset, &posture).is_some();
    let is_foreign = |part: &Part| {
        part.properties.iter().any(|it| !matches!(it.attribute, Attribute::Custom(_)))
    };
    let has_idle_texture = |part: &Part| {
        let materials = part.materials.iter().flatten().chain(part.variants.values());
        let materials = materials.filter_map(|&it| asset.materials.get(it));
        materials.flat_map(Material::textures).any(|texture| !part.has_uvs(texture.uv_set))
    };

    let kinds = [
        ("parts", (ply || stl) && posture.parts().nth(1).is_some()),
        (
            "lines and points",
            for_printing && any_part(&|it| it.mesh.lines().len() + it.mesh.points().len() > 0),
        ),
        ("normals", for_printing && any_part(&|it| it.mesh.normals().is_some())),
        ("texture coordinates", stl && any_part(&|it| it.mesh.uvs().is_some())),
        ("vertex colours", stl && any_part(&|it| it.mesh.colors().is_some())),
        (
            "other properties of vertices",
            !keeps_properties && any_part(&|it| !it.properties.is_empty())
                || ply && any_part(&is_foreign),
        ),
        ("materials", !has_materials && !materials.is_empty()),
        ("textures without coordinates", gltf && asset.parts.iter().any(has_idle_texture)),
        ("emission", for_printing && any_material(&|it| it.emissive.rgb() != [0.0; 3])),
        (
            "the transparency of textures",
            for_printing
                && any_material(&|it| it.texture.is_some() && it.alpha != AlphaMode::Opaque),
        ),
        (
            "shared positions whose normals or colours differ, which it repeats",
            any_part(&|it| it.repeats_positions && is_torn(&it.mesh, format)),
        ),
        ("maps besides the colour's", for_printing && any_map(|_| true)),
        (
            "glTF's maps other than for colour, emission and normals",
            obj && any_map(Slot::is_of_gltf_alone),
        ),
        (
            "MTL's maps other than for colour, emission and normals",
            gltf && any_map(|it| it.is_of_mtl_alone()),
        ),
        ("glTF's material extensions", !gltf && any_material(&has_extensions)),
        (
            "an alpha cutoff, which other programs will blend",
            obj && any_material(&|it| matches!(it.alpha, AlphaMode::Mask(_))),
        ),
        (
            "the turning and mirroring of textures",
            obj && any_material(&|it| !it.textures().all(fits_mtl)),
        ),
        ("material variants", !gltf && any_part(&|it| !it.variants.is_empty())),
        ("hidden nodes and other scenes", !gltf && shown.len() < asset.parts.len()),
        ("cameras", !gltf && asset.nodes.iter().any(|node| node.camera.is_some())),
        ("lights", !gltf && asset.nodes.iter().any(|node| node.light.is_some())),
        ("skins", !gltf && !asset.skins.is_empty()),
        ("morph targets", !gltf && any_part(&|it| !it.targets.is_empty())),
        ("animations", !gltf && !asset.animations.is_empty()),
    ];
    let lost: Vec<_> =
        kinds.into_iter().filter(|&(_, is_lost)| is_lost).map(|(kind, _)| kind).collect();
    Ok((!lost.is_empty()).then(|| format!("the format has no room for {}", lost.join("; "))))
}

fn has_extensions(material: &Material) -> bool {
    let pbr @ Pbr { metallic, roughness, .. } = material.pbr_or_nearest();
    material.gltf_extensions.is_some() || pbr != Pbr { metallic, roughness, ..Pbr::default() }
}

fn fits_mtl(texture: &Texture) -> bool {
    let ([across, up], wrap) = (texture.transform.axes(), texture.sampler.wrap);
    across.y == 0.0 && up.x == 0.0 && !wrap.contains(&Wrap::Mirror)
}

/// Whether the format must repeat a position for the attributes that it keeps by vertex.
fn is_torn(mesh: &Mesh, format: Format) -> bool {
    let kept = match format {
        Format::Obj => ByVertex { normals: false, colors: true },
        Format::Ply => ByVertex::in_ply(mesh),
        _ => return false,
    };
    let count = |kept: ByVertex| kept.welded(mesh).map(|it| it.positions().len()).ok();
    (kept.normals && mesh.normals().is_some() || kept.colors && mesh.colors().is_some())
        && !is_point_cloud(mesh)
        && count(kept) > count(ByVertex { normals: false, colors: false })
}
