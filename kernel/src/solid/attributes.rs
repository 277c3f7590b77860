//! Carrying materials, normals, colours and texture coordinates from the operands to the result.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::array::from_fn;

use super::facet::{Facing, barycentrics};
use super::soup::Soup;
use crate::algebra::scalar::max;
use crate::algebra::{Point3, Space, Vector3};
use crate::error::Result;
use crate::mesh::Mesh;

fn has_attributes<S: Space>(mesh: &Mesh<S>) -> bool {
    mesh.normals().is_some() || mesh.colors().is_some() || mesh.uvs().is_some()
}

/// The operands as one mesh, if any has more than positions and triangles.
pub(super) struct Palette<S: Space>(Option<Mesh<S>>);

impl<S: Space> Palette<S> {
    pub(super) fn new(operands: &[&Mesh<S>]) -> Result<Self> {
        let is_bare =
            operands.iter().all(|mesh| !has_attributes(mesh) && mesh.materials().is_none());
        Ok(Self(if is_bare { None } else { Some(Mesh::merged(operands.iter().copied())?) }))
    }

    /// For each triangle, the first that looks the same all over, or else itself.
    pub(super) fn styles(&self) -> Vec<u32> {
        let Some(mesh) = &self.0 else { return Vec::new() };
        let look = |vertex: u32| {
            let vertex = vertex as usize;
            (
                mesh.normals()
                    .map(|normals| normals[vertex].to_array().map(|x| (x + 0.0).to_bits())),
                mesh.colors().map(|colors| colors.values[vertex].map(f32::to_bits)),
                mesh.uvs().map(|uvs| uvs[vertex].map(f32::to_bits)),
            )
        };
        let mut firsts = BTreeMap::new();
        let style = |(number, triangle): (u32, &[u32; 3])| {
            let [a, b, c] = triangle.map(look);
            let material = mesh.materials().map(|materials| materials[number as usize]);
            if a == b && a == c { *firsts.entry((material, a)).or_insert(number) } else { number }
        };
        (0..).zip(mesh.triangles()).map(style).collect()
    }

    /// A surface as a mesh, with the attributes that its origins have at each corner.
    pub(super) fn paint(&self, soup: Soup) -> Result<Mesh<S>> {
        let Some(source) = &self.0 else { return Ok(bare(soup)) };
        let materials = source.materials().map(|materials| {
            soup.origins.iter().map(|origin| materials[origin.triangle()]).collect()
        });
        let mesh = if has_attributes(source) { interpolate(source, &soup)? } else { bare(soup) };
        match materials {
            Some(materials) => mesh.with_materials(materials),
            None => Ok(mesh),
        }
    }
}

fn bare<S: Space>(soup: Soup) -> Mesh<S> {
    Mesh::from_checked(soup.positions.into_iter().map(Point3::from).collect(), soup.triangles)
}

/// A vertex of the result as a blend of three of the operands'.
struct Blend {
    vertices: [u32; 3],
    weights: [f64; 3],
    is_turned: bool,
}

impl Blend {
    /// Equal values give the same bits, and so does a corner.
    fn of<const N: usize>(&self, value: impl Fn(usize) -> [f64; N]) -> [f64; N] {
        let values = self.vertices.map(|vertex| value(vertex as usize));
        let [a, b, c] = self.weights;
        let main = if a >= b && a >= c { 0 } else { 2 - usize::from(b >= c) };
        let shift = |i: usize, at: usize| self.weights[at] * (values[at][i] - values[main][i]);
        from_fn(|i| values[main][i] + (shift(i, (main + 1) % 3) + shift(i, (main + 2) % 3)))
    }
}

fn interpolate<S: Space>(source: &Mesh<S>, soup: &Soup) -> Result<Mesh<S>> {
    let (mut positions, mut blends, mut triangles) = (Vec::new(), Vec::new(), Vec::new());
    // The corners that have not been cut off keep sharing their vertices.
    let mut copies = alloc::vec![[None; 2]; source.positions().len()];
    for (triangle, origin) in soup.triangles.iter().zip(&soup.origins) {
        let (vertices, is_turned) = (source.triangles()[origin.triangle()], origin.is_turned());
        let corners = vertices.map(|vertex| source.positions()[vertex as usize].to_array());
        triangles.push(triangle.map(|vertex| {
            let position = soup.positions[vertex as usize];
            let mut add = |weights| {
                positions.push(Point3::from(position));
                blends.push(Blend { vertices, weights, is_turned });
                positions.len() as u32 - 1
            };
            let Some(corner) = corners.iter().position(|&corner| corner == position) else {
                let weights = barycentrics(corners, Facing::of(corners).axis(), position);
                let weights = weights.map(|weight| max(0.0, weight));
                return add(weights.map(|weight| weight / weights.iter().sum::<f64>()));
            };
            let copy = &mut copies[vertices[corner] as usize][usize::from(is_turned)];
            *copy.get_or_insert_with(|| add(from_fn(|at| f64::from(u8::from(at == corner)))))
        }));
    }

    let mut mesh = Mesh::new(positions, triangles)?;
    fn narrow<const N: usize>(blends: &[Blend], values: &[[f32; N]]) -> Vec<[f32; N]> {
        let blend = |blend: &Blend| blend.of(|vertex| values[vertex].map(f64::from));
        blends.iter().map(|own| blend(own).map(|value| value as f32)).collect()
    }
    if let Some(colors) = source.colors() {
        mesh = mesh.with_colors(narrow(&blends, &colors.values), colors.encoding)?;
    }
    if let Some(uvs) = source.uvs() {
        mesh = mesh.with_uvs(narrow(&blends, uvs))?;
    }
    if let Some(normals) = source.normals() {
        let direction = |blend: &Blend| {
            let direction = Vector3::from(blend.of(|vertex| normals[vertex].to_array()));
            if blend.is_turned { -direction } else { direction }
        };
        mesh = mesh.with_normals_along(blends.iter().map(direction).collect())?;
    }
    Ok(mesh.welded())
}
