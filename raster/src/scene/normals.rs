//! Giving a part's mesh the normals that it is drawn with.

use std::sync::Arc;

use uvn_asset::Smoothing;
use uvn_kernel::prelude::*;

use crate::error::Result;
use crate::geometry::Geometry;

/// Triangles keep their order, and vertices need not.
pub(super) fn smoothed(mesh: Arc<Mesh>, smoothing: &Smoothing) -> Result<Geometry> {
    let crease = degrees(35.0);
    let smoothed = match smoothing {
        _ if mesh.triangles().is_empty() => return Ok(whole(mesh)),
        // That is glTF, whose specification lets the winding say which side the normals are for.
        Smoothing::Flat => return Ok(whole(mesh)),
        // A back is lit with its normals reversed, so such a face would be dark from both sides.
        // The normals give way, since the winding also decides what is culled.
        _ if mesh.has_normals_behind() => Arc::unwrap_or_clone(mesh).with_normals_in_front(),
        _ if mesh.normals().is_some() => return Ok(whole(mesh)),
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
        Smoothing::Groups(_) => return Ok(whole(mesh)),
    };
    Ok(smoothed?.into())
}

/// Without a copy, if nothing else has the mesh.
fn whole(mesh: Arc<Mesh>) -> Geometry {
    Arc::try_unwrap(mesh).map_or_else(|shared| Geometry::from(&*shared), Geometry::from)
}
