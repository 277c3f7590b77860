//! The attribute planes of the triangles that show on a tile, set up once each.

use fearless_simd::{f32x16, prelude::*};
use uvn_kernel::simd::Lanes;

use super::packet::{gather, scatter};
use super::tile::{Area, Entry};
use super::vertices::{Vertices, from_record};
use crate::draw::{Draw, Pass};
use crate::geometry::{LANES, Record};
use crate::setup::{Interpolator, Triangle, at_places};
use crate::shading::{Corners, MAX_VARYINGS};

/// One triangle's `Perspective`, relative to the tile, and then its `Varying`s.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Planes(pub(super) [Record; 1 + 3 * MAX_VARYINGS]);

struct Packet<S> {
    simd: S,
    vertices: [[u32; 3]; LANES],
}

impl<S: Simd> Corners<f32x16<S>> for Packet<S> {
    #[inline(always)]
    fn load(&self, corner: usize, table: &[Record]) -> [f32x16<S>; 4] {
        gather(self.simd, table, |lane| self.vertices[lane][corner])
    }
}

/// The triangles of one draw on one tile.
pub(super) struct Source<'a> {
    pub(super) pass: &'a Pass<'a>,
    pub(super) vertices: &'a Vertices,
    pub(super) entries: &'a [Entry],
    pub(super) area: Area,
    pub(super) draw: &'a Draw,
    pub(super) first_vertex: u32,
}

impl Source<'_> {
    /// Fills the rows of `table` that `slots` name.
    #[inline(always)]
    pub(super) fn set_up<S: Simd>(&self, simd: S, slots: &[u32], table: &mut [Planes]) {
        for some in slots.chunks(LANES) {
            let (mut slots, mut labels) = ([0; LANES], [0; LANES]);
            let mut packet = Packet { simd, vertices: [[0; 3]; LANES] };
            for lane in 0..LANES {
                slots[lane] = some[lane.min(some.len() - 1)] as usize;
                Entry { vertices: packet.vertices[lane], label: labels[lane] } =
                    self.entries[slots[lane]];
            }
            let on_screen = self.vertices.on_screen.as_slice();
            let (a, b, c) =
                (packet.load(0, on_screen), packet.load(1, on_screen), packet.load(2, on_screen));
            let triangle = Triangle([from_record(a), from_record(b), from_record(c)]);
            let interpolator = Interpolator::new(&triangle, triangle.area());
            let [x, y, across, down] = interpolator.perspective.0;
            let perspective = [x - self.area.left as f32, y - self.area.top as f32, across, down];
            scatter(perspective, |lane, record| table[slots[lane]].0[0] = record);

            let labels = fearless_simd::u32x16::load_array(simd, labels);
            let side = (labels & Entry::BACK | 1f32.to_bits()).bitcast();
            let pieces = (labels & Entry::PIECE).simd_ne(0);
            let mut places = [[side; 2]; 3];
            let mut whole = Packet { simd, vertices: packet.vertices };
            whole
                .vertices
                .as_flattened_mut()
                .iter_mut()
                .for_each(|v| *v = v.wrapping_sub(self.first_vertex));
            if pieces.any_true() {
                for lane in 0..LANES {
                    if pieces.test(lane) {
                        let triangle = (labels[lane] & Entry::ID) - self.draw.first_id;
                        whole.vertices[lane] =
                            self.draw.shader.geometry.0.triangles[triangle as usize];
                    }
                    packet.vertices[lane] = packet.vertices[lane]
                        .map(|v| v.saturating_sub(self.vertices.first_cut as u32));
                }
                for (corner, place) in places.iter_mut().enumerate() {
                    [place[0], place[1], _, _] = packet.load(corner, &self.vertices.places);
                }
            }

            for (k, &attribute) in self.draw.shader.attributes.iter().enumerate() {
                let mut values =
                    self.draw.shader.at_corners(attribute, self.pass.lighting, &whole, side);
                if pieces.any_true() {
                    let cut = at_places(values, places);
                    for (value, &cut) in
                        values.as_flattened_mut().iter_mut().zip(cut.as_flattened())
                    {
                        *value = Lanes::select(pieces, cut, *value);
                    }
                }
                for (i, fields) in interpolator.varying(values).0.into_iter().enumerate() {
                    scatter(fields, |lane, record| table[slots[lane]].0[1 + 3 * k + i] = record);
                }
            }
        }
    }
}
