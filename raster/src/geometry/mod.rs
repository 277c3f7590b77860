//! Meshes in the form that the rasterizer reads.

mod subset;

use std::fmt;
use std::sync::{Arc, OnceLock};

use uvn_asset::internal::decode_srgb;
use uvn_kernel::algebra::{Float, Scalar};
use uvn_kernel::bvh::Bvh;
use uvn_kernel::mesh::check_indices;
use uvn_kernel::prelude::*;
use uvn_kernel::threads::both;

use self::subset::Subset;
use crate::error::Result;
use crate::packet::{LANES, Record};

/// Triangles, lines and points that are ready to draw, usually from a [`Mesh`]. Clones share the data.
#[derive(Clone, Default)]
pub struct Geometry(pub(crate) Arc<Buffers>);

/// Each list of vertex attributes is padded to whole packets of [`LANES`].
#[derive(Default)]
pub(crate) struct Buffers {
    pub(crate) positions: Vec<Record>,
    pub(crate) normals: Option<Vec<Record>>,
    pub(crate) colors: Option<Vec<Record>>,
    pub(crate) uvs: Option<Vec<Record>>,
    triangles: Vec<[u32; 3]>,
    lines: Vec<[u32; 3]>,
    points: Vec<[u32; 3]>,
    /// How many vertices there are, if each is known to be used.
    all_used: Option<usize>,
    edges: OnceLock<Vec<[u32; 3]>>,
    bvh: OnceLock<uvn_kernel::Result<Bvh<Model>>>,
    /// Around the finite `positions` that are used.
    pub(crate) bounds: Option<Aabb3<Model>>,
    /// Takes `positions` to where the mesh had them.
    pub(crate) unpack: Affine3<Model>,
    /// Which triangles of a mesh these are, if not all.
    pub(crate) subset: Option<Subset>,
}

/// One of a geometry's lists. Each names three vertices a primitive, so one pipeline serves them all.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Primitives {
    Triangles,
    /// Three for each triangle: from the first vertex to the second, on a face that the third completes.
    Edges,
    /// The third vertex repeats the first.
    Lines,
    /// One vertex, three times.
    Points,
}

impl Geometry {
    /// Bare triangles, lit by their face normals. One with a corner that is NaN or infinite draws
    /// nothing. Fails if an index is out of range.
    pub fn from_buffers(positions: &[[f32; 3]], triangles: &[[u32; 3]]) -> Result<Self> {
        check_indices(triangles, positions.len())?;
        let positions = records(positions.iter().copied());
        let mut buffers =
            Buffers { positions, triangles: triangles.to_vec(), ..Buffers::default() };
        buffers.bounds = Aabb::around(buffers.used_positions()).ok();
        Ok(Self(Arc::new(buffers)))
    }

    /// How many triangles there are.
    pub fn triangle_count(&self) -> usize {
        self.0.triangles.len()
    }

    /// How many lines there are, besides the edges of triangles.
    pub fn line_count(&self) -> usize {
        self.0.lines.len()
    }

    /// How many points there are, besides the ends of lines and the corners of triangles.
    pub fn point_count(&self) -> usize {
        self.0.points.len()
    }

    /// The geometry with other texture coordinates for its emission than for its colour.
    pub(crate) fn with_emission_uvs(mut self, uvs: &[[f32; 2]]) -> Self {
        let records = Arc::get_mut(&mut self.0).and_then(|buffers| buffers.uvs.as_mut());
        for (record, uv) in records.into_iter().flatten().zip(uvs) {
            record[2..].copy_from_slice(uv);
        }
        self
    }

    /// The box around what is drawn; `None` if that is nothing.
    pub fn bounds(&self) -> Option<Aabb3<Model>> {
        let packed = self.0.bounds?;
        Aabb::around([packed.min(), packed.max()].map(|corner| self.0.unpack * corner)).ok()
    }
}

/// Positions are centred and scaled before they round to `f32`, so a mesh keeps its detail at any
/// size and any distance from the origin.
impl<S: Space, T: Float> From<&Mesh<S, T>> for Geometry {
    fn from(mesh: &Mesh<S, T>) -> Self {
        let rest = Buffers::all_but_triangles_of(mesh);
        Self(Arc::new(Buffers { triangles: mesh.triangles().to_vec(), ..rest }))
    }
}

/// As from a borrowed mesh, but without copying the triangles.
impl<S: Space, T: Float> From<Mesh<S, T>> for Geometry {
    fn from(mesh: Mesh<S, T>) -> Self {
        let rest = Buffers::all_but_triangles_of(&mesh);
        Self(Arc::new(Buffers { triangles: mesh.into_triangles(), ..rest }))
    }
}

impl Buffers {
    fn all_but_triangles_of<S: Space, T: Float>(mesh: &Mesh<S, T>) -> Self {
        let size = mesh.positions().len();
        let (placed, rest) = both(size, || Self::positions_of(mesh), || Self::attributes_of(mesh));
        let Some(Self { positions, all_used, bounds, unpack, .. }) = placed else {
            return Self::default();
        };
        let lines = mesh.lines().iter().map(|&[a, b]| [a, b, a]).collect();
        let points = mesh.points().iter().map(|&a| [a; 3]).collect();
        Self { positions, all_used, bounds, unpack, lines, points, ..rest }
    }

    /// `None` if nothing uses any.
    fn positions_of<S: Space, T: Float>(mesh: &Mesh<S, T>) -> Option<Self> {
        let used = mesh.used_positions().map(|point| point.cast::<f64>().in_space::<Model>());
        let mut count = 0;
        let bounds = Aabb::around(used.inspect(|_| count += 1)).ok()?;
        let (center, reach) = (bounds.center(), bounds.max() - bounds.center());
        let scale = if reach == Vector3::zero() { 1.0 } else { f64::safe_scale(&reach.to_array()) };
        let pack = |point: Point3<Model>| {
            Point3::<Model, f32>::origin() + ((point - center) * scale).cast()
        };
        Some(Self {
            positions: records(
                mesh.positions().iter().map(|point| pack(point.cast().in_space()).to_array()),
            ),
            all_used: (count == mesh.positions().len()).then_some(count),
            bounds: Aabb::around([bounds.min(), bounds.max()].map(|end| pack(end).cast())).ok(),
            unpack: Affine3::scale(1.0 / scale).then(Affine3::translation(center.to_vector())),
            ..Self::default()
        })
    }

    fn attributes_of<S: Space, T: Float>(mesh: &Mesh<S, T>) -> Self {
        let normals = |all: &[Normal3<S, T>]| records(all.iter().map(|n| n.cast().to_array()));
        Self {
            normals: mesh.normals().map(normals),
            uvs: mesh.uvs().map(|all| padded(all.iter().map(|&[u, v]| [u, v, u, v]))),
            colors: mesh.colors().map(|colors| {
                padded(colors.values.iter().map(|&[r, g, b, a]| match colors.encoding {
                    ColorEncoding::Linear => [r, g, b, a],
                    ColorEncoding::Srgb => [decode_srgb(r), decode_srgb(g), decode_srgb(b), a],
                }))
            }),
            ..Self::default()
        }
    }

    /// The index in its mesh of one of the triangles.
    pub(crate) fn source_of(&self, triangle: usize) -> usize {
        self.subset.as_ref().map_or(triangle, |subset| subset.sources[triangle] as usize)
    }

    /// How many triangle ids it takes up, unless it shares those of the geometry before it.
    pub(crate) fn id_count(&self) -> Option<usize> {
        self.subset.as_ref().map_or(Some(self.triangles.len()), |subset| subset.opens)
    }

    pub(crate) fn list(&self, primitives: Primitives) -> &[[u32; 3]] {
        match primitives {
            Primitives::Triangles => &self.triangles,
            Primitives::Lines => &self.lines,
            Primitives::Points => &self.points,
            Primitives::Edges => self.edges.get_or_init(|| {
                self.triangles
                    .iter()
                    .flat_map(|&[a, b, c]| [[a, b, c], [b, c, a], [c, a, b]])
                    .collect()
            }),
        }
    }

    /// Over `positions`. A triangle with a corner that is not finite becomes a point.
    pub(crate) fn bvh(&self) -> uvn_kernel::Result<&Bvh<Model>> {
        let build = || {
            let points = (0..self.positions.len()).map(|vertex| self.position(vertex));
            let is_whole = |triangle: &[u32; 3]| {
                triangle.iter().all(|&v| self.position(v as usize).is_finite())
            };
            let triangles = self.triangles.iter().map(|t| if is_whole(t) { *t } else { [t[0]; 3] });
            let points =
                points.map(|point| if point.is_finite() { point } else { Point3::origin() });
            Ok(Bvh::new(&Mesh::new(points.collect(), triangles.collect())?))
        };
        self.bvh.get_or_init(build).as_ref().map_err(Clone::clone)
    }

    fn position(&self, vertex: usize) -> Point3<Model> {
        let [x, y, z, _] = self.positions[vertex];
        Point3::new(x, y, z).cast()
    }

    /// The finite `positions` that some primitive uses.
    pub(crate) fn used_positions(&self) -> impl Iterator<Item = Point3<Model>> {
        let mut used = vec![true; self.all_used.unwrap_or(0)];
        if self.all_used.is_none() {
            used.resize(self.positions.len(), false);
            for list in [&self.triangles, &self.lines, &self.points] {
                list.as_flattened().iter().for_each(|&vertex| used[vertex as usize] = true);
            }
        }
        let used = used.into_iter().enumerate().filter(|(_, used)| *used);
        used.map(|(vertex, _)| self.position(vertex)).filter(|point| point.is_finite())
    }
}

fn records(vectors: impl ExactSizeIterator<Item = [f32; 3]>) -> Vec<Record> {
    padded(vectors.map(|[x, y, z]| [x, y, z, 0.0]))
}

fn padded(records: impl ExactSizeIterator<Item = Record>) -> Vec<Record> {
    let length = records.len().next_multiple_of(LANES);
    let mut list = Vec::with_capacity(length);
    list.extend(records);
    list.resize(length, Record::default());
    list
}

impl fmt::Debug for Geometry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Buffers { triangles, lines, points, .. } = &*self.0;
        write!(
            f,
            "Geometry({} triangles, {} lines, {} points)",
            triangles.len(),
            lines.len(),
            points.len()
        )
    }
}
