//! Growing a tetrahedron into the hull, one vertex at a time.
//!
//! Taking the furthest point in front of a face is fastest on most input, but quadratic on some.
//! So it gets a budget, and whatever is left after that goes in random order.

use alloc::vec;
use alloc::vec::Vec;

use super::cone::Cone;
use crate::exact::{HalfSpace, orient3d};
use crate::point_set::{Edge, Site, Surface};

const END: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Face {
    plane: HalfSpace,
    /// The list of the sites that wait in front of this face, the furthest first.
    waiting: u32,
    greatest_height: f64,
    is_removed: bool,
}

/// Where a site waits, and which site is next in that list.
#[derive(Clone, Copy)]
struct Place {
    face: u32,
    next: u32,
}

impl Place {
    const NOWHERE: Self = Self { face: END, next: END };
}

/// Vertices are positions in `sites`.
pub(super) struct Quickhull<'a> {
    sites: &'a [Site<3>],
    extent: [f64; 3],
    surface: Surface,
    faces: Vec<Face>,
    places: Vec<Place>,
    /// Faces that may have sites waiting.
    pending: Vec<u32>,
    removed: Vec<u32>,
    // The rest describes one step, and is kept for its memory.
    frontier: Vec<Edge>,
    rim: Vec<Edge>,
    fan: Vec<u32>,
    orphans: Vec<u32>,
}

impl<'a> Quickhull<'a> {
    /// `apex` must be behind `base`, and `extent` the size of a box around the sites.
    pub(super) fn build(sites: &'a [Site<3>], extent: [f64; 3], base: [u32; 3], apex: u32) -> Self {
        let mut hull = Self {
            sites,
            extent,
            surface: Surface::two_sided(base, sites.len()),
            faces: Vec::new(),
            places: vec![Place::NOWHERE; sites.len()],
            pending: vec![0],
            removed: Vec::new(),
            frontier: Vec::new(),
            rim: Vec::new(),
            fan: Vec::new(),
            orphans: Vec::new(),
        };
        hull.faces = vec![hull.new_face(0), hull.new_face(1)];
        for site in 0..sites.len() as u32 {
            if !hull.offer(0, site) {
                hull.orphans.push(site);
            }
        }
        hull.add_vertex(1, apex);
        hull.grow_greedily();
        hull.grow_randomly();
        hull
    }

    fn grow_greedily(&mut self) {
        /// The cost of a new face, where moving a site to another list costs one.
        const FACE_COST: usize = 8;
        let count = self.sites.len() as u64;
        let mut budget = 8 * count * u64::from(count.ilog2() + 4);
        while budget > 0
            && let Some(face) = self.pending.pop()
        {
            let furthest = self.faces[face as usize].waiting;
            if furthest != END {
                let moved = self.add_vertex(face, furthest);
                budget = budget.saturating_sub((moved + FACE_COST * self.fan.len()) as u64);
            }
        }
    }

    fn grow_randomly(&mut self) {
        let is_waiting = |&site: &u32| self.places[site as usize].face != END;
        let mut order: Vec<_> = (0..self.sites.len() as u32).filter(is_waiting).collect();
        order.sort_by_cached_key(|&site| self.sites[site as usize].hash());
        for site in order {
            let face = self.places[site as usize].face;
            if face != END {
                self.add_vertex(face, site);
            }
        }
    }

    /// The triangles, as indices into the input.
    pub(super) fn faces(&self) -> Vec<[u32; 3]> {
        let index = |vertex: u32| self.sites[vertex as usize].index;
        self.live_faces().map(|face| self.surface.vertices(face).map(index)).collect()
    }

    /// The vertices where three or more planes meet, if there are any others.
    pub(super) fn corners_if_not_all(&self) -> Option<Vec<Site<3>>> {
        let mut creases = vec![None::<u8>; self.sites.len()];
        for edge in self.live_faces().flat_map(Edge::all_of) {
            let count = creases[self.surface.start(edge) as usize].get_or_insert(0);
            if *count < 3 {
                let beyond = self.surface.apex(self.surface.twin(edge));
                *count += u8::from(self.height(edge.triangle(), beyond) != 0.0);
            }
        }
        let corners = self.sites.iter().zip(&creases).filter(|(_, count)| **count == Some(3));
        let has_others = creases.iter().flatten().any(|&count| count < 3);
        has_others.then(|| corners.map(|(site, _)| *site).collect())
    }

    fn live_faces(&self) -> impl Iterator<Item = u32> {
        self.surface.triangles().filter(|&face| !self.faces[face as usize].is_removed)
    }

    /// Replaces the faces that `apex` sees, starting with `seen`, by a fan around it.
    /// Returns how many sites were waiting at those faces.
    fn add_vertex(&mut self, seen: u32, apex: u32) -> usize {
        self.remove_seen_faces(seen, apex);
        let moved = self.orphans.len();
        self.fan.clear();
        for _ in 0..self.rim.len() {
            self.fan.push(self.removed.pop().unwrap_or_else(|| {
                self.faces.push(self.faces[0]);
                self.surface.add()
            }));
        }
        self.surface.fill(&self.rim, apex, &self.fan);
        for &face in &self.fan {
            self.faces[face as usize] = self.new_face(face);
        }
        self.rehome_orphans(apex);
        self.pending
            .extend(self.fan.iter().filter(|&&face| self.faces[face as usize].waiting != END));
        moved
    }

    /// A depth-first search that turns the same way in each face meets the rim in order.
    fn remove_seen_faces(&mut self, seen: u32, apex: u32) {
        self.rim.clear();
        self.remove(seen, apex);
        self.frontier.extend(self.surface.twins(seen).into_iter().rev());
        while let Some(entrance) = self.frontier.pop() {
            let face = entrance.triangle();
            if self.faces[face as usize].is_removed {
                continue;
            }
            if self.height(face, apex) > 0.0 {
                self.remove(face, apex);
                self.frontier.extend(self.surface.exits(entrance));
            } else {
                self.rim.push(entrance);
            }
        }
    }

    fn remove(&mut self, face: u32, apex: u32) {
        self.removed.push(face);
        let face = &mut self.faces[face as usize];
        face.is_removed = true;
        let mut site = core::mem::replace(&mut face.waiting, END);
        while site != END {
            if site != apex {
                self.orphans.push(site);
            }
            site = core::mem::replace(&mut self.places[site as usize], Place::NOWHERE).next;
        }
    }

    /// An orphan that is in front of no face of the new fan is inside the hull, and is dropped.
    fn rehome_orphans(&mut self, apex: u32) {
        /// Trying every face for every orphan would be quadratic on a cone or a cylinder.
        const MOST_FACES_TO_TRY: usize = 32;
        let (mut orphans, fan) =
            (core::mem::take(&mut self.orphans), core::mem::take(&mut self.fan));
        if fan.len() <= MOST_FACES_TO_TRY {
            for site in orphans.drain(..) {
                fan.iter().any(|&face| self.offer(face, site));
            }
        } else {
            let rim: Vec<_> =
                self.rim.iter().map(|&edge| self.at(self.surface.end(edge))).collect();
            let cone = Cone::new(self.at(apex), &rim);
            for site in orphans.drain(..) {
                cone.suspects(self.at(site)).iter().any(|&face| self.offer(fan[face], site));
            }
        }
        (self.orphans, self.fan) = (orphans, fan);
    }

    /// Makes `site` wait at `face` if it is in front of it.
    #[inline(always)]
    fn offer(&mut self, face: u32, site: u32) -> bool {
        let height = self.height(face, site);
        if height > 0.0 {
            let Face { waiting, greatest_height, .. } = &mut self.faces[face as usize];
            // Ties go to the earlier site, so that the first of equal points becomes the vertex.
            let link = if (height, *waiting) > (*greatest_height, site) {
                *greatest_height = height;
                waiting
            } else {
                &mut self.places[*waiting as usize].next
            };
            self.places[site as usize] = Place { face, next: core::mem::replace(link, site) };
        }
        height > 0.0
    }

    /// How far `site` is in front of `face`. The sign is exact, and the size only a guide.
    #[inline(always)]
    fn height(&self, face: u32, site: u32) -> f64 {
        let estimate = self.faces[face as usize].plane.height(self.at(site));
        estimate.unwrap_or_else(|| self.doubtful_height(face, site))
    }

    #[cold]
    fn doubtful_height(&self, face: u32, site: u32) -> f64 {
        let [a, b, c] = self.surface.vertices(face).map(|vertex| self.at(vertex));
        f64::from(orient3d([a, c, b, self.at(site)]) as i8) * f64::MIN_POSITIVE
    }

    #[inline]
    fn new_face(&self, face: u32) -> Face {
        let plane =
            HalfSpace::new(self.surface.vertices(face).map(|vertex| self.at(vertex)), self.extent);
        Face { plane, waiting: END, greatest_height: 0.0, is_removed: false }
    }

    #[inline]
    fn at(&self, site: u32) -> [f64; 3] {
        self.sites[site as usize].at
    }
}
