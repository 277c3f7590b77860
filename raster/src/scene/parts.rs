//! From one of an asset's parts to geometries.

use uvn_asset::{Asset, Deformation, Material, Part};

use super::normals::smoothed;
use crate::error::Result;
use crate::geometry::Geometry;

/// A geometry for each of a part's material groups that has anything, with that group's number.
pub(super) type Pieces = Vec<(u32, Geometry)>;

/// The sets of texture coordinates of a part's colour and of its emission.
pub(super) fn uv_sets(asset: &Asset, part: &Part) -> [u32; 2] {
    let material: &Material = &asset.material_of(part, 0);
    let emission = material.emissive_texture.as_ref().map(|texture| texture.uv_set);
    [material.uv_set(), emission.unwrap_or(material.uv_set())]
}

/// A mesh without normals gets them by its part's smoothing, across all its materials.
pub(super) fn pieces(
    part: Part,
    deformation: &Deformation,
    [color_set, emission_set]: [u32; 2],
) -> Result<Pieces> {
    let mesh = part.deformed(deformation, color_set)?;
    let emission_uvs = (emission_set != color_set).then(|| part.uvs(emission_set, deformation));
    let Part { smoothing, materials, mesh: unbent, .. } = part;
    drop(unbent);

    let groups = mesh.materials().filter(|_| materials.len() > 1).map(<[u32]>::to_vec);
    let geometry = match emission_uvs.flatten() {
        // Smoothing would renumber the vertices that these belong to.
        Some(uvs) => Geometry::from(&*mesh).with_emission_uvs(&uvs),
        None => smoothed(mesh, &smoothing)?,
    };
    Ok(match groups {
        Some(groups) => geometry.split(&groups, materials.len()),
        None => vec![(0, geometry)],
    })
}
