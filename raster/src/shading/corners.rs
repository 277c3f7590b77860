//! What a surface computes at vertices.

use uvn_kernel::simd::IntLanes;

use super::blinn_phong::Reflection;
use super::fragment::MAX_VARYINGS;
use super::lighting::Lighting;
use super::surface::{Lit, Surface, Texturing};
use super::vector::{add, cross, dot, normalize, scale, subtract, with_w, xyz};
use crate::packet::{Gather, LANES, Record};
use crate::shader::{Columns, MAX_NUMBERS};
use crate::texture::BoundTexture;

/// For each varying, its four numbers at each of the three corners.
pub(crate) type CornerValues<L> = [[[L; 4]; 3]; MAX_VARYINGS];

#[inline(always)]
fn at_vertex<L: Gather>(table: &[Record], vertex: L::Int) -> [L; 4] {
    L::gather(table.as_flattened(), vertex.shift_left(2))
}

#[inline(always)]
fn at_corners<L: Gather>(table: &[Record], [a, b, c]: [L::Int; 3]) -> [[L; 4]; 3] {
    [at_vertex(table, a), at_vertex(table, b), at_vertex(table, c)]
}

impl Surface {
    /// Where the vertices with these indices and positions lie in clip space.
    #[inline(always)]
    pub(crate) fn to_clip<L: Gather>(&self, vertex: L::Int, position: [L; 4]) -> [L; 4] {
        let Some((shader, transforms)) = &self.custom else {
            return self.placement.to_clip.apply_to_lanes(xyz(position));
        };
        let (like, mut clip) = (position[0], [[0.0; LANES]; 4]);
        shader.0.positions(like.width(), transforms, &self.vertex_columns::<L>(vertex), &mut clip);
        let clip = like.of_columns(&clip);
        if let Some(crop) = self.crop { crop.apply(clip) } else { clip }
    }

    /// Fills in the varyings at each corner. `side` is 1 where the front shows and −1 for the back,
    /// and `winding` is 1 where the corners run counter-clockwise in the picture and else −1.
    #[inline(always)]
    pub(crate) fn at_corners<L: Gather>(
        &self,
        lighting: &Lighting,
        vertices: [L::Int; 3],
        [side, winding]: [L; 2],
        values: &mut CornerValues<L>,
    ) {
        let (geometry, layout) = (&*self.geometry.0, &self.layout);
        if let (Some(own), Some((shader, transforms))) = (layout.own, &self.custom) {
            for (corner, &vertex) in vertices.iter().enumerate() {
                let mut numbers = [[0.0; LANES]; MAX_NUMBERS];
                shader.0.varyings(
                    side.width(),
                    transforms,
                    &self.vertex_columns::<L>(vertex),
                    &mut numbers,
                );
                for (varying, numbers) in values[..own].iter_mut().zip(numbers.as_chunks().0) {
                    varying[corner] = side.of_columns(numbers);
                }
            }
        }
        if let Some(at) = layout.side {
            values[at] = [[side; 4]; 3];
        }
        if let (Some(at), Some(uvs)) = (layout.uv, &geometry.uvs) {
            values[at] = at_corners(uvs, vertices);
            if let Texturing::Direct(textures) = &self.texturing {
                for uv in &mut values[at] {
                    let given = *uv;
                    for (moved, texture) in uv.as_chunks_mut().0.iter_mut().zip(textures) {
                        let Some(BoundTexture { transform, pair, .. }) = texture else { continue };
                        *moved = transform.apply_to_lanes(given.as_chunks().0[*pair]);
                    }
                }
            }
        }
        if let (Some(at), Some(tangents)) = (layout.tangent, &geometry.tangents) {
            let handedness = if self.placement.mirrored { -side } else { side };
            for (value, &vertex) in values[at].iter_mut().zip(&vertices) {
                let tangent = at_vertex::<L>(tangents, vertex);
                let turned = self.placement.edge_to_view.apply_to_lanes(xyz(tangent));
                *value = with_w(scale(turned, side), tangent[3] * handedness);
            }
        }
        if let Some(at) = layout.color {
            self.colors_at(vertices, side, &mut values[at]);
        }

        let lit_here = matches!(self.lit, Lit::AtCentroid | Lit::AtCorners);
        let needs_normals = lit_here || layout.normal.is_some();
        let (mut points, mut normals) = ([[side; 3]; 3], [[side; 3]; 3]);
        if lit_here
            || layout.position.is_some()
            || (needs_normals && (self.faceted || self.faces_the_eye))
        {
            let [a, b, c] = at_corners::<L>(self.positions(), vertices);
            let [a, b, c] = [xyz(a), xyz(b), xyz(c)];
            let (to_view, edge_to_view) = (&self.placement.to_view, &self.placement.edge_to_view);
            points =
                [to_view.apply_to_lanes(a), to_view.apply_to_lanes(b), to_view.apply_to_lanes(c)];
            let (first, second) = (
                edge_to_view.apply_to_lanes(subtract(b, a)),
                edge_to_view.apply_to_lanes(subtract(c, a)),
            );
            normals = [scale(normalize(cross(first, second)), winding); 3];
        }
        if let (true, Some(table), Some(to_view)) =
            (needs_normals && !self.faceted, &geometry.normals, &self.placement.normal_to_view)
        {
            for (normal, &vertex) in normals.iter_mut().zip(&vertices) {
                *normal = scale(to_view.apply_to_lanes(xyz(at_vertex(table, vertex))), side);
            }
        }
        if needs_normals && self.faces_the_eye {
            let is_away = dot(normals[0], lighting.to_eye_from(points[0])).less(side.splat(0.0));
            normals = [scale(normals[0], L::select(is_away, side.splat(-1.0), side.splat(1.0))); 3];
        }
        for (at, [a, b, c]) in [(layout.normal, normals), (layout.position, points)] {
            if let Some(at) = at {
                values[at] = [with_w(a, side), with_w(b, side), with_w(c, side)];
            }
        }
        if let (true, Some(at)) = (lit_here, layout.color) {
            self.light_corners(lighting, points, normals, &mut values[at]);
        }
    }

    #[inline(always)]
    fn colors_at<L: Gather>(&self, vertices: [L::Int; 3], side: L, colors: &mut [[L; 4]; 3]) {
        let table = self.geometry.0.colors.as_ref().filter(|_| self.vertex_colors);
        *colors = if let Some(table) = table {
            at_corners(table, vertices)
        } else {
            [[side.splat(1.0); 4]; 3]
        };
        let ([front, back], shows_back) = (self.colors, side.less(side.splat(0.0)));
        for i in 0..4 {
            let own = L::select(shows_back, side.splat(back[i]), side.splat(front[i]));
            for color in colors.iter_mut() {
                color[i] = color[i] * own;
            }
        }
    }

    #[inline(always)]
    fn light_corners<L: Gather>(
        &self,
        lighting: &Lighting,
        mut points: [[L; 3]; 3],
        normals: [[L; 3]; 3],
        colors: &mut [[L; 4]; 3],
    ) {
        let flat = self.lit == Lit::AtCentroid;
        if flat {
            points[0] =
                scale(add(add(points[0], points[1]), points[2]), points[0][0].splat(1.0 / 3.0));
        }
        for corner in 0..if flat { 1 } else { 3 } {
            let (normal, point) = (normals[corner], points[corner]);
            let ambient = lighting.ambient_on(&self.finish);
            let mut reflection = Reflection::new(normal, lighting.to_eye_from(point), ambient);
            for lamp in &lighting.lamps {
                lighting.shine(lamp, &self.finish, normal, point, &mut reflection);
            }
            if lighting.varies_all_around() {
                lighting.surround(&self.finish, normal, point, &mut reflection);
            }
            colors[corner] = reflection.of(&self.finish, colors[corner]);
        }
        if flat {
            *colors = [colors[0]; 3];
        }
    }

    /// The position, normal, colour and texture coordinates that a user's vertex stage reads.
    #[inline(always)]
    fn vertex_columns<L: Gather>(&self, vertex: L::Int) -> Columns<12> {
        let geometry = &*self.geometry.0;
        let position = xyz(at_vertex::<L>(self.positions(), vertex));
        let [x, y, z] = self.placement.packed.unpack.cast::<f32>().apply_to_lanes(position);
        let mut columns = [[0.0; LANES]; 12];
        [columns[0], columns[1], columns[2]] = [x.to_column(), y.to_column(), z.to_column()];
        columns[5..10].fill([1.0; LANES]);
        for (table, place) in
            [(&geometry.normals, 3..6), (&geometry.colors, 6..10), (&geometry.uvs, 10..12)]
        {
            let Some(table) = table else { continue };
            for (column, value) in columns[place].iter_mut().zip(at_vertex::<L>(table, vertex)) {
                *column = value.to_column();
            }
        }
        columns
    }
}
