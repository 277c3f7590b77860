//! How far two pictures agree.

use uvn_raster::Image;

/// The share of pixels, from 0 to 1, on which `agree` holds. The sizes must match.
pub fn share<P: Copy>(a: &Image<P>, b: &Image<P>, agree: impl Fn(P, P) -> bool) -> f64 {
    assert_eq!((a.width(), a.height()), (b.width(), b.height()));
    let agreeing = a.pixels().iter().zip(b.pixels()).filter(|(a, b)| agree(**a, **b)).count();
    agreeing as f64 / a.pixels().len() as f64
}

/// The share of pixels whose channels all differ by at most `codes`.
pub fn share_within(a: &Image, b: &Image, codes: u8) -> f64 {
    share(a, b, |a, b| a.iter().zip(b).all(|(a, b)| a.abs_diff(b) <= codes))
}
