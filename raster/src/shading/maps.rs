//! Reading any number of a material's textures. Those that lie alike share the work of finding
//! their texels.

use std::sync::Arc;

use arrayvec::ArrayVec;
use uvn_asset::{Filter, Sampler, Texture};
use uvn_kernel::prelude::{Affine2, World};

use super::fragment::Fragment;
use crate::error::Result;
use crate::packet::Gather;
use crate::texture::{BoundTexture, Content, Footprint, Lookup, Mipmaps};

/// How many fragments are read together, which gives the texels of the first time to arrive.
pub(super) const CHUNK: usize = 4;

/// One for the colour, one for the emission, and one for each slot that is drawn.
const MOST_MAPS: usize = 20;

/// For each map, its colour at each fragment of a chunk.
pub(super) type Texels<L> = ArrayVec<[[L; 4]; CHUNK], MOST_MAPS>;

/// A map's place among the [`Texels`].
pub(super) type MapId = usize;

#[derive(Default)]
pub(super) struct Maps {
    groups: Vec<Group>,
    count: usize,
}

/// Maps of one size, on the same coordinates.
struct Group {
    /// The first or the second pair of the geometry's coordinates.
    pair: usize,
    transform: Affine2<World, World, f32>,
    sampler: Sampler,
    members: Vec<(MapId, Arc<Mipmaps>)>,
}

impl Maps {
    /// `None` if the image is damaged, or lies on neither of the two sets of coordinates.
    pub(super) fn add(
        &mut self,
        texture: &Texture,
        content: Content,
        uv_sets: [u32; 2],
    ) -> Result<Option<MapId>> {
        let Some(BoundTexture { mipmaps, sampler, transform, pair }) =
            BoundTexture::new(texture, content, uv_sets)?
        else {
            return Ok(None);
        };
        let lies_alike = |group: &Group| {
            (group.pair, group.transform, group.sampler) == (pair, transform, sampler)
                && group.members[0].1.has_layout_of(&mipmaps)
        };
        let place = self.groups.iter().position(lies_alike).unwrap_or_else(|| {
            self.groups.push(Group { pair, transform, sampler, members: Vec::new() });
            self.groups.len() - 1
        });
        let members = &mut self.groups[place].members;
        if let Some(&(known, _)) = members.iter().find(|it| Arc::ptr_eq(&it.1, &mipmaps)) {
            return Ok(Some(known));
        }
        members.push((self.count, mipmaps));
        self.count += 1;
        Ok(Some(self.count - 1))
    }

    /// How many pairs of coordinates they need.
    pub(super) fn pairs(&self) -> usize {
        self.groups.iter().map(|group| group.pair + 1).max().unwrap_or(0)
    }

    #[inline(always)]
    pub(super) fn make_room<L: Gather>(&self, like: L, texels: &mut Texels<L>) {
        for _ in 0..self.count {
            texels.push([[like; 4]; CHUNK]);
        }
    }

    /// Reads every map at up to a [`CHUNK`] of fragments.
    #[inline(never)]
    pub(super) fn read<L: Gather>(&self, fragments: &mut [Fragment<L>], texels: &mut Texels<L>) {
        fragments[0].pixel[0].vectorize(
            #[inline(always)]
            || {
                for group in &self.groups {
                    group.read(fragments, texels);
                }
            },
        );
    }

    /// Multiplies each fragment's alpha by the first map's, at one place within its footprint.
    ///
    /// A mean alpha would make thin bars all fail an alpha test from afar, or all pass it. The places
    /// follow Roberts's R2 sequence over the pixels, so as many pass as the bars cover.
    #[inline(never)]
    pub(super) fn dither_alpha<L: Gather>(&self, fragments: &mut [Fragment<L>]) {
        let group = &self.groups[0];
        let (mipmaps, like) = (&*group.members[0].1, fragments[0].pixel[0]);
        let is_blocky = matches!(group.sampler.filter, Filter::Nearest | Filter::Pixelated);
        let filter = if is_blocky { Filter::Nearest } else { Filter::Bilinear };
        let sampler = Sampler { filter, ..group.sampler };
        like.vectorize(
            #[inline(always)]
            || {
                for fragment in fragments {
                    let (footprint, [x, y]) = (group.footprint(fragment), fragment.pixel);
                    let (reach, mut uv) =
                        (footprint.detail(mipmaps).within(0.0, 1.0), footprint.uv);
                    let turns =
                        [x * 0.754_877_7 + y * 0.569_840_3, x * 0.569_840_3 - y * 0.754_877_7];
                    for (turn, step) in turns.into_iter().zip(footprint.steps) {
                        let offset = (turn - turn.floor() - 0.5) * reach;
                        uv = [uv[0] + step[0] * offset, uv[1] + step[1] * offset];
                    }
                    fragment.lookup.aim_at_level(sampler, uv, like.splat(0.0));
                    fragment.lookup.weigh(mipmaps, sampler);
                    fragment.color[3] = fragment.color[3] * fragment.lookup.fetch(mipmaps)[3];
                }
            },
        );
    }
}

impl Group {
    #[inline(always)]
    fn footprint<L: Gather>(&self, fragment: &Fragment<L>) -> Footprint<L> {
        let uv = fragment.varyings[0].as_chunks().0[self.pair];
        Footprint { uv, steps: fragment.steps[self.pair] }.transformed(&self.transform)
    }

    /// Each round takes one more tap of the fragments that need it.
    #[inline(always)]
    fn read<L: Gather>(&self, fragments: &mut [Fragment<L>], texels: &mut Texels<L>) {
        let (first, zero) = (&*self.members[0].1, fragments[0].pixel[0].splat(0.0));
        let mut all_taps = ArrayVec::<_, CHUNK>::new();
        for fragment in fragments.iter() {
            all_taps.push(self.footprint(fragment).taps(first, self.sampler));
        }
        for tap in 0_u8.. {
            let (number, mut wanted) = (zero.splat(tap.into()), [false; CHUNK]);
            for (at, (taps, fragment)) in all_taps.iter().zip(fragments.iter_mut()).enumerate() {
                wanted[at] = tap == 0 || L::any(number.less(taps.count));
                if wanted[at] {
                    fragment.lookup.aim_at_level(self.sampler, taps.uv(number), taps.detail);
                    fragment.lookup.weigh(first, self.sampler);
                    for (_, other) in &self.members[1..] {
                        fragment.lookup.prefetch(other);
                    }
                }
            }
            if wanted == [false; CHUNK] {
                break;
            }
            for (id, mipmaps) in &self.members {
                for (at, taps) in all_taps.iter().enumerate().filter(|&(at, _)| wanted[at]) {
                    let color = Lookup::fetch(&fragments[at].lookup, mipmaps);
                    let mean = &mut texels[*id][at];
                    if tap == 0 {
                        *mean = color;
                        continue;
                    }
                    let share = zero.splat(1.0 / f32::from(tap + 1));
                    let share = L::select(number.less(taps.count), share, zero);
                    for (mean, channel) in mean.iter_mut().zip(color) {
                        *mean = *mean + (channel - *mean) * share;
                    }
                }
            }
        }
    }
}
