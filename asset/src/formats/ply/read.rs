//! From PLY's tables to a mesh.

use super::header::{Element, Header, Storage, binary_start};
use super::rows::{ColorColumns, Rows, columns};
use super::values::{Binary, Source};
use crate::error::{Cause, ReadError};
use crate::files::{Resources, distinct_text};
use crate::formats::text::Lines;
use crate::material::Material;
use crate::model::{Asset, Part};
use crate::options::Limits;
use crate::texture::Texture;
use uvn_kernel::Error;
use uvn_kernel::algebra::{Point3, Vector3};
use uvn_kernel::mesh::{ColorEncoding, Mesh, push_face, strip_triangles};

pub(crate) fn read(bytes: &[u8], resources: &mut Resources<'_>) -> Result<Asset, ReadError> {
    let (mut tables, limit) = (Tables::default(), &resources.limits);
    let mut lines = Lines::new(bytes);
    let header = Header::read(&mut lines)?;
    let is_vertex = |element: &Element| element.name == "vertex";
    let Some(vertices) = header.elements.iter().position(is_vertex) else {
        return Err(missing("an element named vertex"));
    };
    // Faces need their vertices, so a file that has those later is gone through twice.
    let all = header.elements.len();
    for wanted in [vertices..all, 0..vertices].into_iter().filter(|wanted| !wanted.is_empty()) {
        let (before, wanted) = header.elements[..wanted.end].split_at(wanted.start);
        let start = || binary_start(bytes).ok_or(Cause::CutOff("the first row".into()));
        match header.storage {
            Storage::Text => tables.read(&mut lines, before, wanted, limit),
            Storage::LittleEndian => {
                tables.read(&mut Binary::<false>::new(bytes, start()?), before, wanted, limit)
            }
            Storage::BigEndian => {
                tables.read(&mut Binary::<true>::new(bytes, start()?), before, wanted, limit)
            }
        }?;
        lines = Lines::new(bytes);
        Header::read(&mut lines)?;
    }
    if tables.positions.is_empty() {
        return Ok(Asset::default());
    }
    let part = Part::from(tables.into_mesh(limit)?);
    if header.textures.len() > 1 {
        resources.warn("the header names several textures, so none is used");
    } else if let Some(material) = header.textures.first().and_then(|it| textured(it, resources)) {
        let part = Part { materials: vec![Some(0)], ..part };
        return Ok(Asset { materials: vec![material], ..vec![part].into() });
    }
    Ok(vec![part].into())
}

fn textured(name: &[u8], resources: &mut Resources<'_>) -> Option<Material> {
    let image = resources.image(name, None)?;
    let texture = Texture::new(resources.drawable(image)?);
    Some(Material { name: Some(distinct_text(name).into()), ..texture.into() })
}

fn missing(what: &'static str) -> ReadError {
    Cause::Expected { what, found: "none in the header".into() }.into()
}

#[derive(Default)]
struct Tables {
    positions: Vec<Point3>,
    normals: Vec<Vector3>,
    colors: Vec<[f32; 4]>,
    uvs: Vec<[f32; 2]>,
    triangles: Vec<[u32; 3]>,
    lines: Vec<[u32; 2]>,
    points: Vec<u32>,
    /// For each corner of each triangle, where the faces carry these.
    corner_colors: Vec<[f32; 4]>,
    corner_uvs: Vec<[f32; 2]>,
}

impl Tables {
    fn read(
        &mut self,
        source: &mut impl Source,
        before: &[Element],
        wanted: &[Element],
        limit: &Limits,
    ) -> Result<(), ReadError> {
        for element in before {
            Rows::new(source, element)?.for_each(|_| Ok(()))?;
        }
        for element in wanted.iter().filter(|element| element.count > 0) {
            let (rows, vertices) = (Rows::new(source, element)?, self.positions.len());
            let ends = columns(element, [&["vertex1"], &["vertex2"]]);
            match (element.name.as_str(), ends, columns(element, [&["vertex"]])) {
                ("vertex", ..) if vertices == 0 => self.read_vertices(rows, limit),
                ("face", ..) => self.read_faces(rows, limit),
                ("tristrips", ..) => self.read_strips(rows),
                ("edge", Some([from, to]), _) => rows.for_each(|row| {
                    self.lines.push([
                        index(row.values[from], vertices)?,
                        index(row.values[to], vertices)?,
                    ]);
                    Ok(())
                }),
                ("point", _, Some([at])) => rows
                    .for_each(|row| index(row.values[at], vertices).map(|i| self.points.push(i))),
                _ => rows.for_each(|_| Ok(())),
            }?;
        }
        Ok(())
    }

    fn read_vertices(
        &mut self,
        rows: Rows<'_, impl Source>,
        limit: &Limits,
    ) -> Result<(), ReadError> {
        let element = rows.element;
        let position = columns(element, [&["x"], &["y"], &["z"]]);
        let position = position.ok_or_else(|| missing("the properties x, y and z"))?;
        let normal =
            columns(element, [&["nx", "normal_x"], &["ny", "normal_y"], &["nz", "normal_z"]]);
        let uv = columns(
            element,
            [&["s", "u", "texture_u", "texture_s"], &["t", "v", "texture_v", "texture_t"]],
        );
        let color = ColorColumns::find(element);
        limit.admit_vertices(element.count)?;
        (self.positions, self.normals) = (rows.list(true), rows.list(normal.is_some()));
        (self.uvs, self.colors) = (rows.list(uv.is_some()), rows.list(color.is_some()));
        rows.for_each(|row| {
            let position = Point3::from(position.map(|place| row.values[place]));
            if !position.is_finite() {
                return Err(Error::NotFinite("position of a vertex").into());
            }
            self.positions.push(position);
            if let Some(normal) = normal {
                self.normals.push(normal.map(|place| row.values[place]).into());
            }
            if let Some(uv) = uv {
                self.uvs.push(uv.map(|place| row.values[place] as f32));
            }
            if let Some(color) = &color {
                self.colors.push(color.read(row));
            }
            Ok(())
        })
    }

    fn read_faces(
        &mut self,
        mut rows: Rows<'_, impl Source>,
        limit: &Limits,
    ) -> Result<(), ReadError> {
        let (indices, vertices) = (index_list(rows.element)?, self.positions.len());
        let uvs = rows.element.find(&["texcoord"], true);
        let color = ColorColumns::find(rows.element).filter(|_| self.colors.is_empty());
        let (mut face, mut places, mut cut) = (Vec::new(), Vec::new(), Vec::new());
        limit.admit_primitives(rows.element.count)?;
        rows.take_triangles(vertices, &mut self.triangles);
        rows.for_each(|row| {
            face.clear();
            for &value in &row.lists[indices] {
                face.push(index(value, vertices)?);
            }
            match face[..] {
                [point] => self.points.push(point),
                [from, to] => self.lines.push([from, to]),
                _ => {}
            }
            places.extend(places.len() as u32..face.len() as u32);
            cut.clear();
            push_face(&mut cut, &places[..face.len()], |at| self.positions[face[at] as usize]);
            self.triangles.extend(cut.iter().map(|triangle| triangle.map(|at| face[at as usize])));
            if let Some(uvs) = uvs {
                let pairs = row.lists[uvs].as_chunks::<2>().0;
                let uv =
                    |&at: &u32| pairs.get(at as usize).map_or([0.0; 2], |uv| uv.map(|x| x as f32));
                self.corner_uvs.extend(cut.as_flattened().iter().map(uv));
            }
            if let Some(color) = &color {
                self.corner_colors.resize(3 * self.triangles.len(), color.read(row));
            }
            limit.admit_primitives(self.triangles.len())
        })
    }

    fn read_strips(&mut self, rows: Rows<'_, impl Source>) -> Result<(), ReadError> {
        let (indices, vertices) = (index_list(rows.element)?, self.positions.len());
        rows.for_each(|row| {
            for strip in row.lists[indices].split(|&value| value == -1.0) {
                let strip: Result<Vec<_>, _> =
                    strip.iter().map(|&value| index(value, vertices)).collect();
                self.triangles.extend(strip_triangles(&strip?));
            }
            Ok(())
        })
    }

    fn into_mesh(mut self, limit: &Limits) -> Result<Mesh, Cause> {
        if self.triangles.is_empty() && self.lines.is_empty() && self.points.is_empty() {
            self.points = (0..self.positions.len() as u32).collect();
        }
        limit.admit_primitives(self.triangles.len() + self.lines.len() + self.points.len())?;
        let by_corner = !self.corner_colors.is_empty() || !self.corner_uvs.is_empty();
        if by_corner {
            self.unshare_corners();
        }
        let mut mesh = Mesh::new(self.positions, self.triangles)?;
        if !self.colors.is_empty() {
            mesh = mesh.with_colors(self.colors, ColorEncoding::Srgb)?;
        }
        if !self.uvs.is_empty() {
            mesh = mesh.with_uvs(self.uvs)?;
        }
        if !self.normals.is_empty() {
            mesh = mesh.with_normals_along(self.normals)?;
        }
        mesh = mesh.with_lines(self.lines)?.with_points(self.points)?;
        Ok(if by_corner { mesh.welded() } else { mesh })
    }

    /// Gives each corner a vertex of its own, to carry what its face says about it.
    fn unshare_corners(&mut self) {
        fn spread<V: Copy>(values: &mut Vec<V>, vertices: &[u32]) {
            if !values.is_empty() {
                *values = vertices.iter().map(|&vertex| values[vertex as usize]).collect();
            }
        }
        let mut vertices = Vec::new();
        let lists =
            [self.triangles.as_flattened_mut(), self.lines.as_flattened_mut(), &mut self.points];
        for index in lists.into_iter().flatten() {
            vertices.push(std::mem::replace(index, vertices.len() as u32));
        }
        spread(&mut self.positions, &vertices);
        spread(&mut self.normals, &vertices);
        spread(&mut self.colors, &vertices);
        spread(&mut self.uvs, &vertices);
        if !self.corner_colors.is_empty() {
            self.colors = std::mem::take(&mut self.corner_colors);
            self.colors.resize(vertices.len(), [1.0; 4]);
        }
        if !self.corner_uvs.is_empty() {
            self.uvs = std::mem::take(&mut self.corner_uvs);
            self.uvs.resize(vertices.len(), [0.0; 2]);
        }
    }
}

fn index_list(element: &Element) -> Result<usize, ReadError> {
    let place = element.find(&["vertex_indices", "vertex_index"], true);
    place.ok_or_else(|| missing("a list named vertex_indices"))
}

#[inline]
fn index(value: f64, count: usize) -> Result<u32, Cause> {
    match value as i64 {
        index if index as f64 != value => {
            Err(Cause::expected("a whole number", format!("{value}").as_bytes()))
        }
        index if (0..count as i64).contains(&index) => Ok(index as u32),
        index => Err(Cause::Index { what: "vertex", index, count }),
    }
}
