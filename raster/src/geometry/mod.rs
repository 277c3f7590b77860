//! Meshes in the form that the rasterizer reads.

mod packing;
mod subset;
mod tangents;

use std::fmt;
use std::sync::{Arc, OnceLock};

use uvn_asset::internal::decode_srgb;
use uvn_kernel::algebra::Float;
use uvn_kernel::bvh::Bvh;
use uvn_kernel::mesh::check_indices;
use uvn_kernel::prelude::*;
use uvn_kernel::threads::both;

use self::packing::Positions;
pub(crate) use self::packing::{Focus, Packed};
use self::subset::Subset;
use crate::error::Result;
use crate::packet::{LANES, Record};

/// Triangles, lines and points that are ready to draw, usually from a [`Mesh`]. Clones share the data.
#[derive(Clone, Default)]
pub struct Geometry(pub(crate) Arc<Buffers>);

/// Each list of vertex attributes is padded to whole packets of [`LANES`].
#[derive(Default)]
pub(crate) struct Buffers {
    pub(crate) positions: Positions,
    pub(crate) normals: Option<Vec<Record>>,
    pub(crate) colors: Option<Vec<Record>>,
    /// Two pairs of texture coordinates, which are mostly the same.
    pub(crate) uvs: Option<Vec<Record>>,
    /// Each ends with the sign of its bitangent.
    pub(crate) tangents: Option<Vec<Record>>,
    /// The same triangles with tangents for each pair of coordinates, if it has none of its own.
    with_tangents: [OnceLock<Geometry>; 2],
    triangles: Vec<[u32; 3]>,
    lines: Vec<[u32; 3]>,
    points: Vec<[u32; 3]>,
    /// Whether each vertex is known to be used.
    all_used: bool,
    edges: OnceLock<Vec<[u32; 3]>>,
    bvh: OnceLock<uvn_kernel::Result<Bvh<Model>>>,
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
        let mut buffers = Buffers { triangles: triangles.to_vec(), ..Buffers::default() };
        let exact = positions.iter().map(|position| position.map(f64::from).into());
        buffers.positions.exact = exact.collect();
        let bounds = Aabb::around(buffers.used_positions()).ok();
        buffers.positions = Positions::unchanged(buffers.positions.exact, bounds);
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

    /// Whether the two are clones of one, and so share their data.
    pub fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The geometry with a second pair of texture coordinates, and with tangents, where those are
    /// given. It must not be shared yet.
    pub(crate) fn with_more(
        mut self,
        uvs: Option<Vec<[f32; 2]>>,
        tangents: Option<Vec<Record>>,
    ) -> Self {
        if let Some(buffers) = Arc::get_mut(&mut self.0) {
            for (record, uv) in buffers.uvs.iter_mut().flatten().zip(uvs.iter().flatten()) {
                record[2..].copy_from_slice(uv);
            }
            buffers.tangents = tangents.map(|all| padded(all.into_iter()));
        }
        self
    }

    /// The box around what is drawn; `None` if that is nothing.
    pub fn bounds(&self) -> Option<Aabb3<Model>> {
        self.0.positions.bounds
    }
}

/// A mesh keeps its detail at any size, at any distance from the origin, and whatever else it holds.
impl<S: Space, T: Float> From<&Mesh<S, T>> for Geometry {
    fn from(mesh: &Mesh<S, T>) -> Self {
        let outer = Buffers::all_but_positions_and_triangles_of(mesh);
        Buffers::completed(outer, mesh.positions().iter().copied(), mesh.triangles().to_vec())
    }
}

/// As from a borrowed mesh, but without copying the positions and the triangles.
impl<S: Space, T: Float> From<Mesh<S, T>> for Geometry {
    fn from(mesh: Mesh<S, T>) -> Self {
        let outer = Buffers::all_but_positions_and_triangles_of(&mesh);
        let (positions, triangles) = mesh.into_positions_and_triangles();
        Buffers::completed(outer, positions.into_iter(), triangles)
    }
}

impl Buffers {
    /// With the box around the positions that are used, if there are any.
    fn all_but_positions_and_triangles_of<S: Space, T: Float>(
        mesh: &Mesh<S, T>,
    ) -> (Self, Option<Aabb3<Model>>) {
        let measure = || {
            let mut count = 0;
            let used = mesh.used_positions().map(|point| point.cast::<f64>().in_space());
            (Aabb::around(used.inspect(|_| count += 1)).ok(), count == mesh.positions().len())
        };
        let ((bounds, all_used), rest) =
            both(mesh.positions().len(), measure, || Self::attributes_of(mesh));
        let lines = mesh.lines().iter().map(|&[a, b]| [a, b, a]).collect();
        let points = mesh.points().iter().map(|&a| [a; 3]).collect();
        (Self { all_used, lines, points, ..rest }, bounds)
    }

    fn completed<S: Space, T: Float>(
        (rest, bounds): (Self, Option<Aabb3<Model>>),
        positions: impl Iterator<Item = Point3<S, T>>,
        triangles: Vec<[u32; 3]>,
    ) -> Geometry {
        let Some(bounds) = bounds else { return Geometry::default() };
        let exact = positions.map(|point| point.cast().in_space()).collect();
        Geometry(Arc::new(Self {
            positions: Positions::centered(exact, bounds),
            triangles,
            ..rest
        }))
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

    /// A triangle with a corner that is not finite becomes a point.
    pub(crate) fn bvh(&self) -> Result<&Bvh<Model>> {
        let build = || {
            let exact = &self.positions.exact;
            let is_whole =
                |triangle: &[u32; 3]| triangle.iter().all(|&v| exact[v as usize].is_finite());
            let triangles = self.triangles.iter().map(|t| if is_whole(t) { *t } else { [t[0]; 3] });
            let points =
                exact.iter().map(|&point| if point.is_finite() { point } else { Point3::origin() });
            Ok(Bvh::new(&Mesh::new(points.collect(), triangles.collect())?))
        };
        self.bvh.get_or_init(build).as_ref().map_err(Clone::clone)
    }

    /// The finite positions that some primitive uses.
    pub(crate) fn used_positions(&self) -> impl Iterator<Item = Point3<Model>> {
        let mut used = vec![self.all_used; self.positions.exact.len()];
        if !self.all_used {
            for list in [&self.triangles, &self.lines, &self.points] {
                list.as_flattened().iter().for_each(|&vertex| used[vertex as usize] = true);
            }
        }
        let used = self.positions.exact.iter().zip(used).filter(|(_, used)| *used);
        used.map(|(&point, _)| point).filter(|point| point.is_finite())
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
