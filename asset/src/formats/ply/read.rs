//! From PLY's tables to a mesh.

use uvn_kernel::mesh::strip_triangles;
use uvn_kernel::prelude::Point3;

use super::header::{Element, Header, Storage, binary_start};
use super::rows::{ColorColumns, Rows, columns};
use super::tables::Tables;
use super::values::{Binary, Source};
use crate::error::{Cause, ReadError};
use crate::files::{Resources, distinct_text};
use crate::formats::faces::{between, cut_face};
use crate::formats::text::Lines;
use crate::material::Material;
use crate::model::{Asset, Attribute, Property};
use crate::options::Limits;
use crate::texture::Texture;

pub(crate) fn read(bytes: &[u8], resources: &mut Resources<'_>) -> Result<Asset, ReadError> {
    let (mut reader, limit) = (Reader::default(), &resources.limits);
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
            Storage::Text => reader.read(&mut lines, before, wanted, limit),
            Storage::LittleEndian => {
                reader.read(&mut Binary::<false>::new(bytes, start()?), before, wanted, limit)
            }
            Storage::BigEndian => {
                reader.read(&mut Binary::<true>::new(bytes, start()?), before, wanted, limit)
            }
        }?;
        lines = Lines::new(bytes);
        Header::read(&mut lines)?;
    }
    let Reader { tables, unread } = reader;
    if !unread.is_empty() {
        resources.warn(format_args!("these are left out: {:.300}", unread.join(", ")));
    }
    if tables.positions.is_empty() {
        return Ok(Asset::default());
    }
    let (mut asset, is_numbered) = (Asset::default(), !tables.face_textures.is_empty());
    let mut part = tables.into_part(resources)?;
    if header.textures.len() > 1 && !is_numbered {
        resources
            .warn("the header names several textures, and the faces do not say which they have");
    }
    for name in header.textures.iter().take(if is_numbered { usize::MAX } else { 1 }) {
        let material = textured(name, resources);
        part.materials.push(material.is_some().then_some(asset.materials.len()));
        asset.materials.extend(material);
    }
    if !part.mesh.positions().is_empty() {
        asset.parts.push(part);
    }
    Ok(asset)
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
struct Reader {
    tables: Tables,
    /// The tables and the columns that have no place in a model.
    unread: Vec<String>,
}

impl Reader {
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
            let (rows, vertices) = (Rows::new(source, element)?, self.tables.positions.len());
            let ends = columns(element, [&["vertex1"], &["vertex2"]]);
            match (element.name.as_str(), ends, columns(element, [&["vertex"]])) {
                ("vertex", ..) if vertices == 0 => self.read_vertices(rows, limit),
                ("face", ..) => self.read_faces(rows, limit),
                ("tristrips", ..) => self.read_strips(rows),
                ("edge", Some([from, to]), _) => rows.for_each(|row| {
                    self.tables.lines.push([
                        index(row.values[from], vertices)?,
                        index(row.values[to], vertices)?,
                    ]);
                    Ok(())
                }),
                ("point", _, Some([at])) => rows.for_each(|row| {
                    index(row.values[at], vertices).map(|i| self.tables.points.push(i))
                }),
                _ => {
                    self.unread.push(format!("the element {}", element.name));
                    rows.for_each(|_| Ok(()))
                }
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

        let mut is_known = vec![false; element.properties.len()];
        let known = position
            .into_iter()
            .chain(normal.into_iter().flatten())
            .chain(uv.into_iter().flatten());
        known
            .chain(color.iter().flat_map(ColorColumns::places))
            .for_each(|place| is_known[place] = true);
        let mut others = Vec::new();
        for (place, column) in
            element.properties.iter().enumerate().filter(|&(place, _)| !is_known[place])
        {
            match column.length {
                Some(_) => self.unread.push(format!("the vertices' {}", column.spelling)),
                None => others.push((
                    place,
                    Property::new(Attribute::Custom(column.spelling.clone()), column.value, 1),
                )),
            }
        }

        let tables = &mut self.tables;
        (tables.positions, tables.normals) = (rows.list(true), rows.list(normal.is_some()));
        (tables.uvs, tables.colors) = (rows.list(uv.is_some()), rows.list(color.is_some()));
        rows.for_each(|row| {
            let position = Point3::from(position.map(|place| row.values[place]));
            tables.has_gaps |= !position.is_finite();
            tables.positions.push(position);
            if let Some(normal) = normal {
                tables.normals.push(normal.map(|place| row.values[place]).into());
            }
            if let Some(uv) = uv {
                tables.uvs.push(uv.map(|place| row.values[place] as f32));
            }
            if let Some(color) = &color {
                tables.colors.push(color.read(row));
            }
            others.iter_mut().for_each(|(place, property)| property.push(row.values[*place]));
            Ok(())
        })?;
        color.iter().for_each(|color| color.finish(&mut tables.colors));
        tables.properties = others.into_iter().map(|(_, property)| property).collect();
        Ok(())
    }

    fn read_faces(
        &mut self,
        mut rows: Rows<'_, impl Source>,
        limit: &Limits,
    ) -> Result<(), ReadError> {
        let (element, tables) = (rows.element, &mut self.tables);
        let (indices, vertices) = (index_list(element)?, tables.positions.len());
        let (uvs, texture) =
            (element.find(&["texcoord"], true), element.find(&["texnumber"], false));
        let color = ColorColumns::find(element);
        let known = [Some(indices), uvs, texture].into_iter().flatten();
        let known: Vec<_> = known.chain(color.iter().flat_map(ColorColumns::places)).collect();
        let others =
            element.properties.iter().enumerate().filter(|(place, _)| !known.contains(place));
        self.unread.extend(others.map(|(_, column)| format!("the faces' {}", column.spelling)));

        let (mut face, mut places, mut cut) = (Vec::new(), Vec::new(), Vec::new());
        limit.admit_primitives(element.count)?;
        rows.take_triangles(vertices, &mut tables.triangles);
        rows.for_each(|row| {
            face.clear();
            for &value in &row.lists[indices] {
                face.push(index(value, vertices)?);
            }
            match face[..] {
                [point] => tables.points.push(point),
                [from, to] => tables.lines.push([from, to]),
                _ => {}
            }
            places.extend(places.len() as u32..face.len() as u32);
            cut.clear();
            let (corners, position) = (face.len(), |at: usize| tables.positions[face[at] as usize]);
            let crossings = cut_face(&mut cut, &places[..corners], corners, position);
            for crossing in &crossings {
                face.push(tables.add_crossing(&face, crossing));
            }
            let before = tables.triangles.len();
            tables
                .triangles
                .extend(cut.iter().map(|triangle| triangle.map(|at| face[at as usize])));
            if let Some(uvs) = uvs {
                let pairs = row.lists[uvs].as_chunks::<2>().0;
                let given = |at: usize| pairs.get(at).map_or([0.0; 2], |uv| uv.map(|x| x as f32));
                let uv = |at: u32| match (at as usize).checked_sub(corners) {
                    Some(new) => between(crossings[new].edge.map(given), crossings[new].t),
                    None => given(at as usize),
                };
                tables.face_uvs.resize(before, [[0.0; 2]; 3]);
                tables.face_uvs.extend(cut.iter().map(|triangle| triangle.map(uv)));
            }
            if let Some(color) = &color {
                tables.face_colors.resize(tables.triangles.len(), color.read(row));
            }
            if let Some(texture) = texture {
                tables.face_textures.resize(tables.triangles.len(), row.values[texture] as u32);
            }
            limit.admit_primitives(tables.triangles.len())
        })?;
        color.iter().for_each(|color| color.finish(&mut tables.face_colors));
        Ok(())
    }

    fn read_strips(&mut self, rows: Rows<'_, impl Source>) -> Result<(), ReadError> {
        let (indices, vertices) = (index_list(rows.element)?, self.tables.positions.len());
        rows.for_each(|row| {
            for strip in row.lists[indices].split(|&value| value == -1.0) {
                let strip: Result<Vec<_>, _> =
                    strip.iter().map(|&value| index(value, vertices)).collect();
                self.tables.triangles.extend(strip_triangles(&strip?));
            }
            Ok(())
        })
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
