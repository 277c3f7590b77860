//! From the lists that a file's tables fill to a part.

use uvn_kernel::prelude::*;

use super::corners::split;
use crate::error::Cause;
use crate::files::Resources;
use crate::formats::faces::{Crossing, nearer_end, push_between, push_direction};
use crate::model::{Part, Property};

const WHITE: [f32; 4] = [1.0; 4];

#[derive(Default)]
pub(super) struct Tables {
    /// They may be NaN or infinite, as a depth camera leaves the pixels that saw nothing.
    pub(super) positions: Vec<Point3>,
    pub(super) has_gaps: bool,
    pub(super) normals: Vec<Vector3>,
    pub(super) colors: Vec<[f32; 4]>,
    pub(super) uvs: Vec<[f32; 2]>,
    pub(super) properties: Vec<Property>,
    pub(super) triangles: Vec<[u32; 3]>,
    pub(super) lines: Vec<[u32; 2]>,
    pub(super) points: Vec<u32>,
    /// For each triangle, where the faces carry these.
    pub(super) face_colors: Vec<[f32; 4]>,
    pub(super) face_uvs: Vec<[[f32; 2]; 3]>,
    pub(super) face_textures: Vec<u32>,
}

impl Tables {
    /// Gives the number of the new vertex.
    pub(super) fn add_crossing(&mut self, face: &[u32], crossing: &Crossing) -> u32 {
        push_direction(&mut self.normals, face, crossing);
        push_between(&mut self.colors, face, crossing);
        push_between(&mut self.uvs, face, crossing);
        for property in &mut self.properties {
            let values: Vec<_> = property.at(nearer_end(face, crossing)).collect();
            values.into_iter().for_each(|value| property.push(value));
        }
        self.positions.push(crossing.position);
        self.positions.len() as u32 - 1
    }

    pub(super) fn into_part(mut self, resources: &mut Resources<'_>) -> Result<Part, Cause> {
        if self.triangles.is_empty() && self.lines.is_empty() && self.points.is_empty() {
            self.points = (0..self.positions.len() as u32).collect();
        }
        resources
            .limits
            .admit_primitives(self.triangles.len() + self.lines.len() + self.points.len())?;
        let lists = [
            ("colours", self.colors.as_flattened_mut()),
            ("colours", self.face_colors.as_flattened_mut()),
            ("texture coordinates", self.uvs.as_flattened_mut()),
            ("texture coordinates", self.face_uvs.as_flattened_mut().as_flattened_mut()),
        ];
        for (what, numbers) in lists {
            for number in numbers.iter_mut().filter(|number| !number.is_finite()) {
                *number = 0.0;
                resources.warn(format_args!("some {what} are NaN or infinite, and count as 0"));
            }
        }
        let repeats_positions = self.take_values_of_faces();
        if self.has_gaps {
            self.close_gaps(resources);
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
        if !self.face_textures.is_empty() {
            mesh = mesh.with_materials(self.face_textures)?;
        }
        mesh = mesh.with_lines(self.lines)?.with_points(self.points)?;
        Ok(Part { properties: self.properties.into(), repeats_positions, ..mesh.into() })
    }

    /// Gives the vertices what the faces say of their corners. Tells whether that took copies.
    fn take_values_of_faces(&mut self) -> bool {
        // Programs that must write both sets of colours leave the unused one white.
        let is_white = |colors: &[[f32; 4]]| colors.iter().all(|color| color[..3] == WHITE[..3]);
        let takes_colors = !self.face_colors.is_empty()
            && is_white(&self.colors)
            && (self.colors.is_empty() || !is_white(&self.face_colors));
        let takes_uvs = !self.face_uvs.is_empty();
        if !self.face_textures.is_empty() {
            self.face_textures.resize(self.triangles.len(), 0);
        }
        if !takes_colors && !takes_uvs {
            return false;
        }
        let count = self.positions.len();
        let split = split(count, self.triangles.as_flattened_mut(), |corner| {
            let color = self.face_colors.get(corner / 3).filter(|_| takes_colors);
            let uv = self.face_uvs.get(corner / 3).map(|uvs| uvs[corner % 3]);
            (color.copied().unwrap_or(WHITE), uv.unwrap_or_default())
        });
        self.keep_vertices(&split.sources);
        let values = || split.values.iter().map(|values| values.unwrap_or((WHITE, [0.0; 2])));
        if takes_colors {
            self.colors = values().map(|(color, _)| color).collect();
        }
        if takes_uvs {
            self.uvs = values().map(|(_, uv)| uv).collect();
        }
        split.sources.len() > count
    }

    /// Leaves out the vertices that are not finite, and all that uses them.
    fn close_gaps(&mut self, resources: &mut Resources<'_>) {
        let (all, triangles) = (self.positions.len(), self.triangles.len());
        let kept: Vec<_> =
            (0..all as u32).filter(|&it| self.positions[it as usize].is_finite()).collect();
        let mut places = vec![None; all];
        kept.iter().zip(0..).for_each(|(&vertex, place)| places[vertex as usize] = Some(place));
        let renumber = |indices: &mut [u32]| {
            indices
                .iter_mut()
                .all(|index| places[*index as usize].map(|place| *index = place).is_some())
        };

        let mut is_kept = Vec::with_capacity(triangles);
        self.triangles.retain_mut(|triangle| {
            is_kept.push(renumber(triangle));
            is_kept[is_kept.len() - 1]
        });
        let mut is_kept = is_kept.into_iter();
        self.face_textures.retain(|_| is_kept.next() == Some(true));
        self.lines.retain_mut(|line| renumber(line));
        self.points.retain_mut(|point| renumber(std::slice::from_mut(point)));
        self.keep_vertices(&kept);

        let with_faces = match triangles - self.triangles.len() {
            0 => String::new(),
            lost => format!(", with the {lost} triangles that use them"),
        };
        let lost = all - kept.len();
        resources.warn(format_args!(
            "{lost} of {all} vertices are NaN or infinite, and are left out{with_faces}"
        ));
    }

    fn keep_vertices(&mut self, vertices: &[u32]) {
        fn pick<V: Copy>(values: &mut Vec<V>, vertices: &[u32]) {
            if !values.is_empty() {
                *values = vertices.iter().map(|&vertex| values[vertex as usize]).collect();
            }
        }
        pick(&mut self.positions, vertices);
        pick(&mut self.normals, vertices);
        pick(&mut self.colors, vertices);
        pick(&mut self.uvs, vertices);
        self.properties.iter_mut().for_each(|property| *property = property.of_vertices(vertices));
    }
}
