//! From one of an asset's parts to geometries.

use std::sync::Arc;

use uvn_asset::{Asset, Deformation, Material, Part, Smoothing};
use uvn_kernel::prelude::*;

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

/// A mesh without normals gets them by its part's [`Smoothing`], across all its materials.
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

fn smoothed(mesh: Arc<Mesh>, smoothing: &Smoothing) -> Result<Geometry> {
    let crease = degrees(35.0);
    let smoothed = match smoothing {
        _ if mesh.normals().is_some() || mesh.triangles().is_empty() => return Ok(whole(mesh)),
        // Triangles that share few vertices draw faster once they do.
        Smoothing::ByAngle if mesh.positions().len() > mesh.triangles().len() => {
            let welded = mesh.welded();
            drop(mesh);
            welded.with_smooth_normals(crease)
        }
        Smoothing::ByAngle => Arc::unwrap_or_clone(mesh).with_smooth_normals(crease),
        Smoothing::Groups(groups) if groups.iter().any(|&group| group != 0) => {
            Arc::unwrap_or_clone(mesh).with_smoothing_groups(groups)
        }
        Smoothing::Groups(_) | Smoothing::Flat => return Ok(whole(mesh)),
    };
    Ok(smoothed?.into())
}

/// Without a copy, if nothing else has the mesh.
fn whole(mesh: Arc<Mesh>) -> Geometry {
    Arc::try_unwrap(mesh).map_or_else(|shared| Geometry::from(&*shared), Geometry::from)
}
