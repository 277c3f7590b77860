//! An asset's geometry in one piece.

use std::collections::HashMap;
use std::sync::Arc;

use uvn_kernel::Result;
use uvn_kernel::prelude::*;

use super::asset::Asset;
use super::part::Part;
use crate::memory::ensure_room;

impl Asset {
    /// All that shows as one mesh, posed, in file order and with nothing welded.
    /// Fails if that is too large, or a transform takes a position out of range.
    pub fn to_mesh(&self) -> Result<Mesh> {
        Ok(Arc::unwrap_or_clone(self.shared_mesh()?))
    }

    /// As [`to_mesh`](Self::to_mesh), but without a copy where a lone part stands as it is.
    pub(crate) fn shared_mesh(&self) -> Result<Arc<Mesh>> {
        let posture = self.posture()?;
        ensure_room_for(posture.parts().map(|placed| &*self.parts[placed.part].mesh))?;
        let meshes: Result<Vec<_>> = posture.parts().map(|placed| posture.mesh(&placed)).collect();
        match &meshes?[..] {
            [only] => Ok(only.clone()),
            several => Ok(Mesh::merged(several.iter().map(|mesh| &**mesh))?.into()),
        }
    }

    /// The [convex hull](Mesh::convex_hull) of all triangles, lines and points, as they are posed.
    /// Fails if there are none, or a transform takes one out of range.
    pub fn convex_hull(&self) -> Result<Mesh> {
        let posture = self.posture()?;
        let (mut points, mut room) = (Vec::new(), 1 << 20);
        for placed in posture.parts() {
            // Dropping the inner points now and then keeps many instances from filling the memory.
            if points.len() > room {
                points = Mesh::convex_hull(&points)?.positions().to_vec();
                room = room.max(2 * points.len());
            }
            let mesh = self.parts[placed.part].deformed(&posture.deformation(&placed), 0)?;
            match posture.transform(&placed) {
                stays if stays == Affine3::identity() => points.extend(mesh.used_positions()),
                transform => points.extend(mesh.used_positions().map(|point| transform * point)),
            }
        }
        Mesh::convex_hull(&points)
    }

    /// Makes one part out of some assets by an operation on meshes, such as a simplification.
    ///
    /// The operation gets each asset as [one mesh](Self::to_mesh), whose [groups](Mesh::materials)
    /// stand for its materials. The triangles that it returns look as their groups say. What one mesh
    /// cannot keep is named in the result's warnings.
    pub fn remesh(
        assets: &[Self],
        operation: impl FnOnce(Vec<Mesh>) -> Result<Mesh>,
    ) -> Result<Self> {
        let (mut result, mut palette, mut meshes) = (Self::default(), Vec::new(), Vec::new());
        for asset in assets {
            let (posture, mut groups) = (asset.posture()?, Vec::new());
            let (mesh, mut places) = (asset.to_mesh()?, HashMap::new());
            for part in posture.parts().map(|placed| &asset.parts[placed.part]) {
                for triangle in 0..part.mesh.triangles().len() {
                    let own = part.material(part.mesh.materials().map_or(0, |all| all[triangle]));
                    groups.push(*places.entry(own).or_insert_with(|| {
                        let material = own.and_then(|index| asset.materials.get(index));
                        palette.push(material.map(|_| result.materials.len()));
                        result.materials.extend(material.cloned());
                        palette.len() as u32 - 1
                    }));
                }
            }
            meshes.push(mesh.with_materials(groups)?);
            result.other_files.extend_from_slice(&asset.other_files);
        }
        result.other_files.sort();
        result.warnings.extend(lost_in_joining(assets));
        result.up = assets.first().map_or(result.up, |first| first.up);
        result.parts.push(Part {
            materials: palette,
            repeats_positions: true,
            ..operation(meshes)?.into()
        });
        Ok(result)
    }
}

fn lost_in_joining(assets: &[Asset]) -> Option<String> {
    let parts = || assets.iter().flat_map(|asset| &asset.parts);
    let nodes = || assets.iter().flat_map(|asset| &asset.nodes);
    let kinds = [
        ("other properties of vertices", parts().any(|part| !part.properties.is_empty())),
        ("material variants", parts().any(|part| !part.variants.is_empty())),
        ("cameras", nodes().any(|node| node.camera.is_some())),
        ("lights", nodes().any(|node| node.light.is_some())),
        ("skins", nodes().any(|node| node.skin.is_some())),
        ("morph targets", parts().any(|part| !part.targets.is_empty())),
        ("animations", assets.iter().any(|asset| !asset.animations.is_empty())),
    ];
    let lost: Vec<_> = kinds.into_iter().filter(|kind| kind.1).map(|kind| kind.0).collect();
    (!lost.is_empty()).then(|| format!("the new mesh is without {}", lost.join("; ")))
}

pub(super) fn merged(meshes: Vec<&Mesh>) -> Result<Mesh> {
    ensure_room_for(meshes.iter().copied())?;
    Mesh::merged(meshes)
}

/// For a copy of each mesh, and then for all of them joined in lists that grow.
fn ensure_room_for<'a>(meshes: impl Iterator<Item = &'a Mesh>) -> Result<()> {
    let size = |mesh: &Mesh| {
        let attributes = mesh.normals().map_or(0, size_of_val)
            + mesh.uvs().map_or(0, size_of_val)
            + mesh.colors().map_or(0, |colors| size_of_val(&colors.values[..]));
        let indices =
            size_of_val(mesh.triangles()) + size_of_val(mesh.lines()) + size_of_val(mesh.points());
        size_of_val(mesh) + size_of_val(mesh.positions()) + attributes + indices
    };
    ensure_room(meshes.map(size).fold(0, usize::saturating_add), 3, "the joined parts")
}
