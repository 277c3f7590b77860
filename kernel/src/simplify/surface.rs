//! A mesh while it is simplified. A *site* is a position, named by the first vertex there.

use alloc::vec;
use alloc::vec::Vec;

use super::quadric::Quadric;
use crate::algebra::{Float, Point3, Scalar, Space, Vector3};
use crate::mesh::{Edges, Fan, Incidence, Mesh, Side, far_ends, is_collapsed};

/// How much more a boundary or a seam weighs than a triangle on an edge as long.
const SEAM_WEIGHT: f64 = 2.0;

/// Where a site may go.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Freedom {
    /// To any neighbour.
    Free,
    /// It has one edge of a seam. That is so only while the edges are counted.
    SeamEnd(u32),
    /// To its two neighbours along a boundary or a seam.
    Along([u32; 2]),
    Fixed,
    /// It was free, and has found its final position.
    Moved,
}

impl Freedom {
    #[inline]
    pub(super) fn ends(self) -> Option<[u32; 2]> {
        if let Self::Along(ends) = self { Some(ends) } else { None }
    }
}

pub(super) struct Surface<'a> {
    /// The positions times `scale`, which is a power of two that brings them to about unit size.
    pub(super) points: Vec<Point3>,
    pub(super) scale: f64,
    pub(super) freedoms: Vec<Freedom>,
    pub(super) quadrics: Vec<Quadric>,
    /// The sites of each triangle. One that a collapse has removed has two that are equal.
    pub(super) sites: Vec<[u32; 3]>,
    /// The vertices of each triangle, which carry the attributes.
    pub(super) vertices: Vec<[u32; 3]>,
    /// The triangle of the input that each once was.
    pub(super) originals: Vec<u32>,
    materials: Option<&'a [u32]>,
    /// The corners at each site when the pass began.
    pub(super) incidence: Incidence,
}

impl<'a> Surface<'a> {
    pub(super) fn new<S: Space, T: Float>(mesh: &'a Mesh<S, T>, lock_boundary: bool) -> Self {
        let sites = mesh.sites();
        let has_copies = (0..).zip(&sites).any(|(vertex, &site)| vertex != site);
        let copies = if has_copies { mesh.first_copies() } else { sites.clone() };
        let (mut triangles, mut vertices, mut originals) = (Vec::new(), Vec::new(), Vec::new());
        for (index, triangle) in (0..).zip(mesh.triangles()) {
            let by_position = triangle.map(|vertex| sites[vertex as usize]);
            if !is_collapsed(by_position) {
                triangles.push(by_position);
                vertices.push(triangle.map(|vertex| copies[vertex as usize]));
                originals.push(index);
            }
        }
        let ends = mesh
            .bounds()
            .map(|bounds| [bounds.min(), bounds.max()].map(|end| end.cast().to_array()));
        let scale = ends.map_or(1.0, |ends| f64::safe_scale(ends.as_flattened()));
        let scaled =
            |point: &Point3<S, T>| point.to_array().map(|value| value.into() * scale).into();
        let mut surface = Self {
            points: mesh.positions().iter().map(scaled).collect(),
            scale,
            freedoms: vec![Freedom::Free; sites.len()],
            quadrics: vec![Quadric::default(); sites.len()],
            sites: Vec::new(),
            vertices,
            originals,
            materials: mesh.materials(),
            incidence: Incidence::new(&[], 0),
        };
        let edges = Edges { incidence: Incidence::new(&triangles, sites.len()), triangles };
        surface.find_seams(&edges, lock_boundary);
        Edges { triangles: surface.sites, incidence: surface.incidence } = edges;
        for &vertex in mesh.lines().as_flattened().iter().chain(mesh.points()) {
            surface.freedoms[sites[vertex as usize] as usize] = Freedom::Fixed;
        }
        surface.fix_pinches();
        surface.add_planes();
        surface
    }

    /// The triangles that a site still has, by their corners there.
    #[inline]
    pub(super) fn corners(&self, site: u32) -> impl Iterator<Item = u32> + Clone {
        let around = self.incidence.around(site).iter().copied();
        around.filter(|&corner| !is_collapsed(self.sites[corner as usize / 3]))
    }

    /// The site after a corner. In a removed triangle it is the corner's own, or a neighbour.
    #[inline]
    pub(super) fn next(&self, corner: u32) -> u32 {
        self.sites[corner as usize / 3][(corner as usize + 1) % 3]
    }

    #[inline]
    pub(super) fn step(&self, from: u32, to: u32) -> Vector3 {
        self.points[to as usize] - self.points[from as usize]
    }

    #[inline]
    pub(super) fn material(&self, triangle: u32) -> u32 {
        self.materials.map_or(0, |all| all[self.originals[triangle as usize] as usize])
    }

    /// Drops the triangles that collapses have removed.
    pub(super) fn compact(&mut self) {
        let mut kept = 0;
        for triangle in 0..self.sites.len() {
            self.sites[kept] = self.sites[triangle];
            self.vertices[kept] = self.vertices[triangle];
            self.originals[kept] = self.originals[triangle];
            kept += usize::from(!is_collapsed(self.sites[triangle]));
        }
        self.sites.truncate(kept);
        self.vertices.truncate(kept);
        self.originals.truncate(kept);
        self.incidence = Incidence::new(&self.sites, self.points.len());
    }

    fn find_seams(&mut self, edges: &Edges, lock_boundary: bool) {
        edges.for_each(|[low, high], sides| {
            let may_slide = match *sides {
                [a, b] if a.rises != b.rises && self.is_smooth([a, b]) => return,
                [a, b] => a.rises != b.rises,
                [_] => !lock_boundary,
                _ => false,
            };
            // A wall on the edge, upright on each triangle, keeps the line in place.
            let along = self.step(low, high);
            for side in sides {
                let [a, b, c] = edges.triangles[side.triangle as usize];
                let Ok(wall) = self.step(a, b).cross(self.step(a, c)).cross(along).normalize()
                else {
                    continue;
                };
                let wall = Quadric::plane(*wall, SEAM_WEIGHT * along.length_squared());
                [low, high].iter().for_each(|&end| self.quadrics[end as usize].add(&wall));
            }
            for (end, other) in [(low, high), (high, low)] {
                let freedom = &mut self.freedoms[end as usize];
                *freedom = match *freedom {
                    Freedom::Free if may_slide => Freedom::SeamEnd(other),
                    Freedom::SeamEnd(first) if may_slide => Freedom::Along([first, other]),
                    _ => Freedom::Fixed,
                };
            }
        });
    }

    /// Whether the two triangles on an edge have the same attributes there.
    #[inline]
    fn is_smooth(&self, [a, b]: [Side; 2]) -> bool {
        let ([from, to], other) = (a.ends(&self.vertices), b.ends(&self.vertices));
        other == [to, from] && self.material(a.triangle) == self.material(b.triangle)
    }

    /// Fixes the sites where a seam ends, or where two fans of triangles touch.
    fn fix_pinches(&mut self) {
        let (mut fan, mut following) = (Fan::default(), vec![0; self.points.len()]);
        for (freedom, around) in self.freedoms.iter_mut().zip(self.incidence.corners_by_vertex()) {
            let ends = around.iter().map(|&corner| far_ends(&self.sites, corner));
            let is_one_fan = match *freedom {
                Freedom::Free => is_one_ring(ends, &mut following),
                Freedom::Along(_) => {
                    fan.group(ends, |_, _| true);
                    fan.groups().count() == 1
                }
                _ => false,
            };
            if !is_one_fan {
                *freedom = Freedom::Fixed;
            }
        }
    }

    /// Each triangle's plane weighs as much as its area.
    fn add_planes(&mut self) {
        for &[a, b, c] in &self.sites {
            let normal = self.step(a, b).cross(self.step(a, c));
            let length = Scalar::sqrt(normal.length_squared());
            if length > 0.0 {
                let plane = Quadric::plane(normal, 1.0 / length);
                [a, b, c].iter().for_each(|&site| self.quadrics[site as usize].add(&plane));
            }
        }
    }
}

/// Whether edges that are known to form rings form exactly one. `following` is scratch space.
fn is_one_ring(edges: impl ExactSizeIterator<Item = [u32; 2]>, following: &mut [u32]) -> bool {
    let (count, mut start) = (edges.len(), 0);
    for [from, to] in edges {
        (following[from as usize], start) = (to, from);
    }
    let ring = core::iter::successors(Some(start), |&site| Some(following[site as usize]));
    count > 0 && ring.take(count).skip(1).all(|site| site != start)
}
