//! From one of an asset's parts to geometries.

use uvn_asset::{Asset, Deformation, Part};

use super::normals::smoothed;
use crate::error::Result;
use crate::geometry::Geometry;

/// A geometry for each of a part's material groups that has anything, with that group's number.
pub(super) type Pieces = Vec<(u32, Geometry)>;

/// The two sets of texture coordinates that a part's maps lie on.
pub(super) fn uv_sets(asset: &Asset, part: &Part) -> [u32; 2] {
    asset.material_of(part, 0).uv_sets()
}

/// A mesh without normals gets them by its part's smoothing, across all its materials.
pub(super) fn pieces(
    part: Part,
    deformation: &Deformation,
    [first_set, second_set]: [u32; 2],
) -> Result<Pieces> {
    let mesh = part.deformed(deformation, first_set)?;
    let second_uvs = (second_set != first_set).then(|| part.uvs(second_set, deformation)).flatten();
    // glTF has tangents ignored where there are no normals.
    let tangents = mesh.normals().and_then(|_| part.tangents(deformation));
    let Part { smoothing, materials, mesh: unbent, .. } = part;
    drop(unbent);

    let groups = mesh.materials().filter(|_| materials.len() > 1).map(<[u32]>::to_vec);
    let geometry = match (second_uvs, tangents) {
        (None, None) => smoothed(mesh, &smoothing)?,
        // Smoothing would renumber the vertices that these belong to.
        (uvs, tangents) => Geometry::from(&*mesh).with_more(uvs, tangents),
    };
    Ok(match groups {
        Some(groups) => geometry.split(&groups, materials.len()),
        None => vec![(0, geometry)],
    })
}
