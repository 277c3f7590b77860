//! From an asset to something to draw.

use std::collections::HashMap;
use std::sync::Arc;

use uvn_kernel::prelude::*;

use super::asset::{Asset, Smoothing};
use crate::geometry::Geometry;
use crate::scene::{Object, Scene};

/// An object for each part, with its triangles in file order and the default lights.
///
/// Instances share a [`Geometry`]. A mesh without normals gets them by its part's [`Smoothing`].
impl From<Asset> for Scene {
    fn from(asset: Asset) -> Self {
        let mut shared = HashMap::new();
        let objects = asset.parts.into_iter().map(|part| {
            let object = if part.transform.inverse().is_ok() {
                let geometry = shared.entry(Arc::as_ptr(&part.mesh));
                let geometry = geometry.or_insert_with(|| shaded(part.mesh, &part.smoothing));
                Object { transform: part.transform, ..Object::new(geometry.clone()) }
            } else {
                // glTF flattens or hides a node by scaling it to zero, which no normal survives.
                let flattened = part.placed().unwrap_or_default().in_space();
                Object::new(shaded(flattened.into(), &part.smoothing))
            };
            Object { name: part.name, material: part.material, ..object }
        });
        Self { objects: objects.collect(), ..Self::default() }
    }
}

/// As from an owned asset, at the cost of copying each mesh that needs normals.
impl From<&Asset> for Scene {
    fn from(asset: &Asset) -> Self {
        asset.clone().into()
    }
}

fn shaded(mesh: Arc<Mesh<Model>>, smoothing: &Smoothing) -> Geometry {
    let crease = degrees(35.0);
    // Splitting makes at most a vertex a corner, and only too many vertices make it fail.
    let may_overflow = mesh.positions().len() + 3 * mesh.triangles().len() > <Mesh>::MAX_ELEMENTS;
    let smoothed = match smoothing {
        _ if mesh.normals().is_some() || mesh.triangles().is_empty() || may_overflow => {
            return (&*mesh).into();
        }
        // Triangles that share few vertices draw faster once they do.
        Smoothing::ByAngle if mesh.positions().len() > mesh.triangles().len() => {
            let welded = mesh.welded();
            drop(mesh);
            welded.with_smooth_normals(crease)
        }
        Smoothing::ByAngle => Arc::unwrap_or_clone(mesh).with_smooth_normals(crease),
        Smoothing::Groups(groups)
            if groups.len() == mesh.triangles().len() && groups.iter().any(|&group| group != 0) =>
        {
            Arc::unwrap_or_clone(mesh).with_smoothing_groups(groups)
        }
        Smoothing::Groups(_) | Smoothing::Flat => return (&*mesh).into(),
    };
    smoothed.expect("each cause of failure is ruled out above").into()
}
