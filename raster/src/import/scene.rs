//! From an asset to something to draw.

use std::collections::HashMap;
use std::sync::Arc;

use uvn_kernel::prelude::*;

use super::asset::{Asset, Part, Smoothing};
use crate::geometry::Geometry;
use crate::scene::{Object, Scene};

/// An object for each part, with its triangles in file order and the default lights.
///
/// Instances share a [`Geometry`]. A mesh without normals gets them by its part's [`Smoothing`].
impl From<&Asset> for Scene {
    fn from(asset: &Asset) -> Self {
        let mut shared = HashMap::new();
        let objects = asset.parts.iter().map(|part| {
            let mut object = if part.transform.inverse().is_ok() {
                let geometry = shared.entry(Arc::as_ptr(&part.mesh));
                let mut object =
                    Object::new(geometry.or_insert_with(|| shaded(&part.mesh, part)).clone());
                object.transform = part.transform;
                object
            } else {
                // glTF flattens or hides a node by scaling it to zero, which no normal survives.
                Object::new(shaded(&part.placed().unwrap_or_default().in_space(), part))
            };
            object.name.clone_from(&part.name);
            object.material = part.material.clone();
            object
        });
        Self { objects: objects.collect(), ..Self::default() }
    }
}

fn shaded(mesh: &Mesh<Model>, part: &Part) -> Geometry {
    let smoothed = match &part.smoothing {
        _ if mesh.normals().is_some() || mesh.triangles().is_empty() => None,
        Smoothing::ByAngle => mesh.welded().with_smooth_normals(degrees(35.0)).ok(),
        Smoothing::Groups(groups) if groups.iter().any(|&group| group != 0) => {
            mesh.clone().with_smoothing_groups(groups).ok()
        }
        Smoothing::Groups(_) | Smoothing::Flat => None,
    };
    smoothed.as_ref().unwrap_or(mesh).into()
}
