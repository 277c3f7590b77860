//! Meshes in the form that the rasterizer reads.

use std::fmt;
use std::sync::Arc;

use uvn_kernel::algebra::{Float, Scalar};
use uvn_kernel::mesh::check_indices;
use uvn_kernel::prelude::*;

use crate::color::decode_srgb;
use crate::error::Result;

/// How many vertices, triangles or pixels are worked on at once.
pub(crate) const LANES: usize = 16;

/// One attribute of one vertex, sized to be a single load.
pub(crate) type Record = [f32; 4];

/// Triangles that are ready to draw, usually from a [`Mesh`]. Clones share the data.
#[derive(Clone)]
pub struct Geometry(pub(crate) Arc<Buffers>);

/// Each list is padded to whole packets of [`LANES`]; the padding triangles have no area.
pub(crate) struct Buffers {
    pub(crate) positions: Vec<Record>,
    pub(crate) normals: Option<Vec<Record>>,
    pub(crate) colors: Option<Vec<Record>>,
    pub(crate) triangles: Vec<[u32; 3]>,
    pub(crate) triangle_count: usize,
    /// Takes `positions` to where the mesh had them.
    pub(crate) unpack: Affine3<Model>,
}

impl Geometry {
    /// Bare triangles, lit by their face normals. One with a corner that is NaN or infinite draws
    /// nothing. Fails if an index is out of range.
    pub fn from_buffers(positions: &[[f32; 3]], triangles: &[[u32; 3]]) -> Result<Self> {
        check_indices(triangles, positions.len())?;
        Ok(Self(Arc::new(Buffers::new(positions.iter().copied(), triangles))))
    }

    /// How many triangles there are.
    pub fn triangle_count(&self) -> usize {
        self.0.triangle_count
    }

    /// The finite vertices that triangles use.
    pub(crate) fn used_points(&self) -> Vec<Point3<Model>> {
        let Buffers { positions, triangles, triangle_count, unpack, .. } = &*self.0;
        let mut used = vec![false; positions.len()];
        triangles[..*triangle_count]
            .iter()
            .flatten()
            .for_each(|&index| used[index as usize] = true);
        let points = positions.iter().zip(used).filter(|(_, used)| *used);
        let points = points.map(|(&[x, y, z, _], _)| *unpack * Point3::new(x, y, z).cast());
        points.filter(|point| point.is_finite()).collect()
    }
}

/// Positions are centred and scaled before they round to `f32`, so a mesh keeps its detail at any
/// size and any distance from the origin.
impl<S: Space, T: Float> From<&Mesh<S, T>> for Geometry {
    fn from(mesh: &Mesh<S, T>) -> Self {
        let to_model = |point: Point3<S, T>| point.cast::<f64>().in_space::<Model>();
        let (center, reach) = match mesh.bounds() {
            Some(bounds) => (to_model(bounds.center()), to_model(bounds.max())),
            None => (Point3::origin(), Point3::origin()),
        };
        let scale =
            if reach == center { 1.0 } else { f64::safe_scale(&(reach - center).to_array()) };
        let packed = |&point| ((to_model(point) - center) * scale).cast().to_array();

        let normals =
            mesh.normals().map(|normals| records(normals.iter().map(|n| n.cast().to_array())));
        let colors = mesh.colors().map(|colors| {
            padded(colors.values.iter().map(|&[r, g, b, a]| match colors.encoding {
                ColorEncoding::Linear => [r, g, b, a],
                ColorEncoding::Srgb => [decode_srgb(r), decode_srgb(g), decode_srgb(b), a],
            }))
        });
        let unpack = Affine3::scale(1.0 / scale).then(Affine3::translation(center.to_vector()));
        let bare = Buffers::new(mesh.positions().iter().map(packed), mesh.triangles());
        Self(Arc::new(Buffers { normals, colors, unpack, ..bare }))
    }
}

impl Buffers {
    fn new(positions: impl ExactSizeIterator<Item = [f32; 3]>, triangles: &[[u32; 3]]) -> Self {
        Self {
            positions: records(positions),
            normals: None,
            colors: None,
            triangles: padded(triangles.iter().copied()),
            triangle_count: triangles.len(),
            unpack: Affine3::identity(),
        }
    }
}

fn records(vectors: impl ExactSizeIterator<Item = [f32; 3]>) -> Vec<Record> {
    padded(vectors.map(|[x, y, z]| [x, y, z, 0.0]))
}

fn padded<T: Copy + Default>(items: impl ExactSizeIterator<Item = T>) -> Vec<T> {
    let length = items.len().next_multiple_of(LANES);
    let mut list = Vec::with_capacity(length);
    list.extend(items);
    list.resize(length, T::default());
    list
}

impl fmt::Debug for Geometry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Geometry({} triangles)", self.triangle_count())
    }
}
