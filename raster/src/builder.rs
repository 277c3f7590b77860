//! Describing a mesh vertex by vertex, as classic OpenGL does.

use uvn_asset::Color;
use uvn_asset::internal::between;
use uvn_kernel::mesh::{fan_triangles, push_filled_face, strip_triangles};
use uvn_kernel::prelude::*;

use crate::error::{RenderError, Result};

/// What a run of vertices stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topology {
    /// Each is a point.
    Points,
    /// Each two are a line.
    Lines,
    /// Each is joined to the next.
    LineStrip,
    /// Each is joined to the next, and the last to the first.
    LineLoop,
    /// Each three are a triangle.
    Triangles,
    /// Each makes a triangle with the two before, all wound as the first.
    TriangleStrip,
    /// Each makes a triangle with the one before and the first.
    TriangleFan,
    /// Each four are a face, which may be concave.
    Quads,
    /// All are one face, which may be concave.
    Polygon,
}

/// Collects vertices into a [`Mesh`]. A colour, normal or texture coordinate holds until the next.
///
/// ```
/// use uvn_raster::prelude::*;
///
/// let mut builder = Builder::default();
/// builder.begin(Topology::Triangles);
/// builder.color(Color::linear(1.0, 0.0, 0.0)).vertex(point3(0.0, 0.0, 0.0));
/// builder.color(Color::linear(0.0, 1.0, 0.0)).vertex(point3(1.0, 0.0, 0.0));
/// builder.color(Color::linear(0.0, 0.0, 1.0)).vertex(point3(0.0, 1.0, 0.0));
/// builder.begin(Topology::LineLoop).color(Color::WHITE);
/// builder.vertices([point3(-1.0, -1.0, 0.0), point3(2.0, -1.0, 0.0), point3(-1.0, 2.0, 0.0)]);
///
/// let mesh = builder.build()?;
/// assert_eq!((mesh.triangles().len(), mesh.lines().len()), (1, 3));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Builder {
    positions: Vec<Point3>,
    attributes: Vec<Attributes>,
    current: Attributes,
    /// Each run's topology and first vertex.
    runs: Vec<(Topology, usize)>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Attributes {
    color: Option<Color>,
    normal: Option<Normal3>,
    uv: Option<[f32; 2]>,
}

impl Attributes {
    /// Those a fraction of the way along an edge.
    fn toward(self, other: Self, t: f64) -> Self {
        let ends = [self, other];
        let colors = ends.map(|end| <[f32; 4]>::from(end.color.unwrap_or(Color::WHITE)));
        let [from, to] = ends.map(|end| end.normal.unwrap_or(Normal3::z()).to_vector());
        Self {
            color: Some(between(colors, t).into()),
            normal: Normal3::new(from + (to - from) * t).ok(),
            uv: Some(between(ends.map(|end| end.uv.unwrap_or_default()), t)),
        }
    }
}

impl Builder {
    /// Ends any run of vertices, and starts one. Vertices before the first are triangles.
    pub fn begin(&mut self, topology: Topology) -> &mut Self {
        self.runs.push((topology, self.positions.len()));
        self
    }

    /// Sets the colour of the vertices to come. Any before the first are white.
    pub fn color(&mut self, color: Color) -> &mut Self {
        self.current.color = Some(color);
        self
    }

    /// Sets the normal of the vertices to come. Any before the first face +z.
    pub fn normal(&mut self, normal: Normal3) -> &mut Self {
        self.current.normal = Some(normal);
        self
    }

    /// Sets the texture coordinates of the vertices to come. Any before the first have (0, 0).
    pub fn uv(&mut self, u: f32, v: f32) -> &mut Self {
        self.current.uv = Some([u, v]);
        self
    }

    /// Adds a vertex.
    pub fn vertex(&mut self, position: Point3) -> &mut Self {
        self.positions.push(position);
        self.attributes.push(self.current);
        self
    }

    /// Adds several vertices.
    pub fn vertices(&mut self, positions: impl IntoIterator<Item = Point3>) -> &mut Self {
        positions.into_iter().fold(self, Self::vertex)
    }

    /// The mesh so far. Fails if a run ends in the middle of a primitive, or a value is not finite.
    pub fn build(&self) -> Result<Mesh> {
        let (mut faces, mut lines, mut points) = (Vec::<Vec<u32>>::new(), Vec::new(), Vec::new());
        let starts = [(Topology::Triangles, 0)].into_iter().chain(self.runs.iter().copied());
        let ends = self.runs.iter().map(|run| run.1).chain([self.positions.len()]);
        for ((topology, start), end) in starts.zip(ends).filter(|((_, start), end)| start < end) {
            let run: Vec<u32> = (start as u32..end as u32).collect();
            let (least, multiple) = topology.counts();
            if run.len() < least || !run.len().is_multiple_of(multiple) {
                let topology = format!("{topology:?}");
                return Err(RenderError::Incomplete { topology, vertices: run.len() }.into());
            }
            let pairs = run.windows(2).map(|pair| [pair[0], pair[1]]);
            match topology {
                Topology::Points => points.extend(run),
                Topology::Lines => lines.extend(pairs.step_by(2)),
                Topology::LineStrip => lines.extend(pairs),
                Topology::LineLoop => lines.extend(pairs.chain([[end as u32 - 1, start as u32]])),
                Topology::Triangles | Topology::Quads => {
                    faces.extend(run.chunks(multiple).map(Vec::from))
                }
                Topology::TriangleStrip => faces.extend(strip_triangles(&run).map(Vec::from)),
                Topology::TriangleFan => faces.extend(fan_triangles(&run).map(Vec::from)),
                Topology::Polygon => faces.push(run),
            }
        }

        let (mut positions, mut attributes) = (self.positions.clone(), self.attributes.clone());
        let mut triangles = Vec::new();
        for face in faces {
            let position = |corner: usize| self.positions[face[corner] as usize];
            push_filled_face(&mut triangles, &face, position, |crossing| {
                let [from, to] = crossing.edge.map(|corner| self.attributes[face[corner] as usize]);
                attributes.push(from.toward(to, crossing.t));
                positions.push(crossing.position);
                positions.len() as u32 - 1
            });
        }

        let mut mesh = Mesh::new(positions, triangles)?.with_lines(lines)?.with_points(points)?;
        let (all, used) = (attributes.iter(), self.attributes.last().copied().unwrap_or_default());
        if used.color.is_some() {
            let colors = all.clone().map(|vertex| vertex.color.unwrap_or(Color::WHITE).into());
            mesh = mesh.with_colors(colors.collect(), ColorEncoding::Linear)?;
        }
        if used.normal.is_some() {
            mesh = mesh.with_normals(
                all.clone().map(|vertex| vertex.normal.unwrap_or(Normal3::z())).collect(),
            )?;
        }
        if used.uv.is_some() {
            mesh = mesh.with_uvs(all.map(|vertex| vertex.uv.unwrap_or_default()).collect())?;
        }
        Ok(mesh)
    }
}

impl Topology {
    /// The fewest vertices in a run, and what their number must be a multiple of.
    fn counts(self) -> (usize, usize) {
        match self {
            Self::Points => (1, 1),
            Self::Lines => (2, 2),
            Self::LineStrip | Self::LineLoop => (2, 1),
            Self::Triangles => (3, 3),
            Self::Quads => (4, 4),
            Self::TriangleStrip | Self::TriangleFan | Self::Polygon => (3, 1),
        }
    }
}
