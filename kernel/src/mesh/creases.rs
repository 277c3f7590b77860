//! Splitting vertices, so that each smooth group of faces around one has its own normal.

use alloc::vec;
use alloc::vec::Vec;

use super::fan::{Fan, Incidence, far_ends};
use super::indexed::{Mesh, check_indices};
use crate::algebra::scalar::{abs, max, min};
use crate::algebra::{Float, Normal, Normal3, Space, Unit3, Vector3};
use crate::error::Result;
use crate::threads::both;

/// So many sites are grouped before their vertices are split, which bounds the memory.
const SITES_AT_ONCE: usize = 1 << 14;

/// A triangle that has some area, by one of its corners.
pub(super) struct Face<S: Space, T: Float> {
    pub(super) corner: u32,
    pub(super) normal: Unit3<S, T>,
    /// The normal times the angle at that corner.
    weighted: Vector3<S, T>,
}

impl<S: Space, T: Float> Face<S, T> {
    /// Whether the two lie back to back, as the sides of one sheet do.
    pub(super) fn is_back_of(&self, other: &Self) -> bool {
        self.normal.dot(other.normal) < T::from_f64(-0.9999)
    }
}

/// The groups of faces that smooth edges join, around each of some sites.
struct Groups<S: Space, T: Float> {
    /// Those of one group after another.
    corners: Vec<u32>,
    /// For each group, how many corners it has, and its normal.
    normals: Vec<(usize, Normal3<S, T>)>,
}

impl<S: Space, T: Float> Mesh<S, T> {
    /// The mesh with these normals, but for the sites that may split: there each fan of triangles
    /// that smooth edges join gets its own.
    pub(super) fn split_normals(
        mut self,
        mut normals: Vec<Normal3<S, T>>,
        mut sites: Vec<u32>,
        scale: T,
        may_split: impl Fn(usize) -> bool,
        is_smooth: impl Fn(&Face<S, T>, &Face<S, T>) -> bool + Sync,
    ) -> Result<Self> {
        let splits: Vec<_> = sites.iter().map(|&site| may_split(site as usize)).collect();
        if !splits.contains(&true) {
            return Ok(Self { normals: Some(normals), ..self });
        }
        let site_to_split = |vertex: u32| splits[vertex as usize].then(|| sites[vertex as usize]);
        let incidence = Incidence::of_some(&self.triangles, sites.len(), site_to_split);
        let mut fans = incidence.corners_by_vertex().filter(|around| !around.is_empty()).peekable();
        // For each vertex, the latest group that used it, and the vertex or copy that it got.
        let (mut claims, mut group_number) = (vec![[0; 2]; sites.len()], 0_u32);
        while fans.peek().is_some() {
            let fans: Vec<_> = fans.by_ref().take(SITES_AT_ONCE).collect();
            let (front, back) = fans.split_at(fans.len() / 2);
            let group = |fans| self.smooth_groups(fans, &sites, scale, &is_smooth);
            let size = fans.iter().map(|around| around.len()).sum();
            let halves: [_; 2] = both(size, || group(front), || group(back)).into();
            for (corners, normal) in halves.iter().flat_map(Groups::iter) {
                group_number += 1;
                for &corner in corners {
                    let vertex = self.triangles.as_flattened()[corner as usize] as usize;
                    let own = match claims[vertex] {
                        [0, _] => {
                            normals[vertex] = normal;
                            vertex as u32
                        }
                        [claimant, own] if claimant == group_number => own,
                        _ => {
                            normals.push(normal);
                            sites.push(sites[vertex]);
                            self.copy_vertex(vertex)
                        }
                    };
                    claims[vertex] = [group_number, own];
                    self.triangles.as_flattened_mut()[corner as usize] = own;
                }
            }
        }
        check_indices::<3>(&[], self.positions.len())?;
        Ok(Self { normals: Some(normals), ..self })
    }

    /// Groups each of these fans, which are the corners at one site.
    fn smooth_groups(
        &self,
        fans: &[&[u32]],
        sites: &[u32],
        scale: T,
        is_smooth: impl Fn(&Face<S, T>, &Face<S, T>) -> bool,
    ) -> Groups<S, T> {
        let mut groups = Groups { corners: Vec::new(), normals: Vec::new() };
        let (mut fan, mut faces, mut ends) = (Fan::default(), Vec::new(), Vec::new());
        for around in fans {
            faces.clear();
            for &corner in *around {
                let triangle = &self.triangles[corner as usize / 3];
                if let Some((normal, weights)) = self.weighted_face(triangle, scale) {
                    let weighted = *normal * weights[corner as usize % 3];
                    faces.push(Face { corner, normal, weighted });
                }
            }
            ends.clear();
            for face in &faces {
                ends.push(far_ends(&self.triangles, face.corner).map(|end| sites[end as usize]));
            }
            part_sides(&faces, &mut ends);
            fan.group(ends.iter().copied(), |a, b| is_smooth(&faces[a], &faces[b]));
            for members in fan.groups() {
                let normal =
                    normal_along(members.clone().map(|member| faces[member].weighted).sum());
                groups.normals.push((members.len(), normal));
                groups.corners.extend(members.map(|member| faces[member].corner));
            }
        }
        groups
    }

    /// A triangle's normal times twice its area, at this scale.
    #[inline(always)]
    pub(super) fn face(&self, &[a, b, c]: &[u32; 3], scale: T) -> Vector3<S, T> {
        let corner = |vertex: u32| self.positions[vertex as usize].to_vector() * scale;
        (corner(b) - corner(a)).cross(corner(c) - corner(a))
    }

    /// A triangle's normal and its weight at each corner, if it has some area.
    ///
    /// The weight is the angle. It fades for a sliver so thin that rounding decides its normal.
    #[inline(always)]
    pub(super) fn weighted_face(
        &self,
        triangle: &[u32; 3],
        scale: T,
    ) -> Option<(Unit3<S, T>, [T; 3])> {
        let face = self.face(triangle, scale);
        let normal = face.normalize().ok()?;
        let [a, b, c] = triangle.map(|vertex| self.positions[vertex as usize].to_vector() * scale);
        let dots = [(b - a).dot(c - a), (c - b).dot(a - b), (a - c).dot(b - c)];
        let (twice_area, size) = (face.dot(normal), dots[0] + dots[1] + dots[2]);
        let fade = min(twice_area / (size * T::from_f64(1e-4)), T::one());
        Some((normal, dots.map(|dot| angle(twice_area, dot) * fade)))
    }

    /// Adds a copy of all but the normal.
    pub(super) fn copy_vertex(&mut self, vertex: usize) -> u32 {
        self.positions.push(self.positions[vertex]);
        if let Some(colors) = &mut self.colors {
            colors.values.push(colors.values[vertex]);
        }
        if let Some(uvs) = &mut self.uvs {
            uvs.push(uvs[vertex]);
        }
        self.positions.len() as u32 - 1
    }
}

impl<S: Space, T: Float> Groups<S, T> {
    fn iter(&self) -> impl Iterator<Item = (&[u32], Normal3<S, T>)> {
        let mut rest = self.corners.as_slice();
        self.normals
            .iter()
            .map(move |&(count, normal)| (rest.split_off(..count).unwrap_or_default(), normal))
    }
}

/// The angle from 0 to π whose sine and cosine are in this ratio, within 10⁻⁷ or rounding.
///
/// A polynomial for the arctangent on −1 to 1 takes a fraction of the time of `atan2`.
#[inline(always)]
fn angle<T: Float>(sine: T, cosine: T) -> T {
    const TERMS: [f64; 9] = [
        0.002_866_225_7,
        -0.016_165_736_7,
        0.042_909_613_8,
        -0.075_289_64,
        0.106_562_639_3,
        -0.142_088_994_4,
        0.199_935_508_5,
        -0.333_331_452_8,
        1.0,
    ];
    let tangent = (sine - abs(cosine)) / (sine + abs(cosine));
    let square = tangent * tangent;
    let series = TERMS.into_iter().fold(T::zero(), |sum, term| sum * square + T::from_f64(term));
    let acute = max(T::pi() * T::from_f64(0.25) + tangent * series, T::epsilon());
    if cosine < T::zero() { T::pi() - acute } else { acute }
}

/// Where a fan has both sides of a sheet, four faces meet at an edge. This leaves each such edge to
/// one face and its neighbour on the same side, and gives the others an edge of their own.
fn part_sides<S: Space, T: Float>(faces: &[Face<S, T>], ends: &mut [[u32; 2]]) {
    let cosine = |a: usize, b: usize| faces[a].normal.dot(faces[b].normal);
    if (1..faces.len()).all(|member| cosine(0, member) > T::from_f64(-0.5)) {
        return;
    }
    let mut edges = Vec::with_capacity(2 * ends.len());
    for (member, &[next, previous]) in ends.iter().enumerate() {
        edges.extend([(next, 0, member), (previous, 1, member)]);
    }
    edges.sort_unstable();
    for edge in edges.chunk_by(|a, b| a.0 == b.0).filter(|edge| edge.len() > 2) {
        // Neighbours on one side run along their edge in opposite ways.
        let (_, way, first) = edge[0];
        let opposite = edge.iter().filter(|it| it.1 != way).map(|it| it.2);
        let neighbor =
            opposite.reduce(|a, b| if cosine(first, b) > cosine(first, a) { b } else { a });
        for &(end, way, member) in edge[1..].iter().filter(|it| Some(it.2) != neighbor) {
            ends[member][way] = !end;
        }
    }
}

/// The normal along `direction`, or +z if it has none.
pub(super) fn normal_along<S: Space, T: Float>(direction: Vector3<S, T>) -> Normal3<S, T> {
    // Dividing a unit vector by its length can change its last bit, as on a trip through a file.
    if abs(direction.length_squared() - T::one()) <= T::epsilon() * T::from_f64(4.0) {
        Normal(direction)
    } else {
        Normal3::new(direction).unwrap_or(Normal3::z())
    }
}
