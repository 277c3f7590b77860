//! Three-vectors of lanes. They are spelled out, since a closure here might not be inlined.

use uvn_kernel::simd::Lanes;

#[inline(always)]
pub(super) fn xyz<L: Copy>([x, y, z, _]: [L; 4]) -> [L; 3] {
    [x, y, z]
}

#[inline(always)]
pub(super) fn splat<L: Lanes>(like: L, [x, y, z]: [f32; 3]) -> [L; 3] {
    [like.splat(x), like.splat(y), like.splat(z)]
}

#[inline(always)]
pub(super) fn add<L: Lanes>(a: [L; 3], b: [L; 3]) -> [L; 3] {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

#[inline(always)]
pub(super) fn subtract<L: Lanes>(a: [L; 3], b: [L; 3]) -> [L; 3] {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

/// The product of each pair of components.
#[inline(always)]
pub(super) fn modulate<L: Lanes>(a: [L; 3], b: [L; 3]) -> [L; 3] {
    [a[0] * b[0], a[1] * b[1], a[2] * b[2]]
}

#[inline(always)]
pub(super) fn scale<L: Lanes>(a: [L; 3], factor: L) -> [L; 3] {
    modulate(a, [factor; 3])
}

#[inline(always)]
pub(super) fn dot<L: Lanes>(a: [L; 3], b: [L; 3]) -> L {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline(always)]
pub(super) fn cross<L: Lanes>(a: [L; 3], b: [L; 3]) -> [L; 3] {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

#[inline(always)]
pub(super) fn normalize<L: Lanes>(a: [L; 3]) -> [L; 3] {
    scale(a, a[0].splat(1.0) / dot(a, a).sqrt())
}

#[inline(always)]
pub(super) fn with_w<L>([x, y, z]: [L; 3], w: L) -> [L; 4] {
    [x, y, z, w]
}

#[inline(always)]
pub(super) fn select<L: Lanes>(mask: L::Mask, yes: [L; 3], no: [L; 3]) -> [L; 3] {
    [L::select(mask, yes[0], no[0]), L::select(mask, yes[1], no[1]), L::select(mask, yes[2], no[2])]
}

/// From `a` at 0 to `b` at 1.
#[inline(always)]
pub(super) fn mix<L: Lanes>(a: [L; 3], b: [L; 3], share: L) -> [L; 3] {
    add(a, scale(subtract(b, a), share))
}

#[inline(always)]
pub(super) fn greatest<L: Lanes>([x, y, z]: [L; 3]) -> L {
    x.at_least(y).at_least(z)
}

/// The mirror image of the direction `a` about a unit normal. Both point away from the surface.
#[inline(always)]
pub(super) fn mirrored<L: Lanes>(a: [L; 3], normal: [L; 3]) -> [L; 3] {
    subtract(scale(normal, dot(a, normal) * 2.0), a)
}
