//! Users' own vertex and fragment stages.

mod inputs;
mod stages;
mod varyings;

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use uvn_kernel::algebra::DepthRange;
use uvn_kernel::prelude::*;

pub use self::inputs::{Pixel, Transforms, Vertex};
use self::stages::Closures;
pub(crate) use self::stages::{Columns, MAX_NUMBERS, Stages};
pub use self::varyings::Varyings;
use uvn_asset::Color;

/// A vertex stage and a fragment stage in plain Rust. Clones share them.
///
/// They take the place of a material's colours, textures and lighting; its `alpha` and `cull` still
/// apply, so under [`AlphaMode::Mask`](crate::AlphaMode::Mask) a fragment is discarded by its alpha.
///
/// ```
/// use uvn_raster::prelude::*;
///
/// let normals_as_colors = Shader::new(
///     |vertex, transforms| (transforms.to_clip * vertex.position, vertex.normal),
///     |normal, _pixel| Color::linear(normal.x.abs(), normal.y.abs(), normal.z.abs()),
/// );
/// ```
///
/// Each stage runs in a loop over sixteen vertices or pixels, which the compiler turns into SIMD if
/// the closure has no calls or branches that it cannot remove; mark a long one `#[inline(always)]`.
/// Both must be pure: they run on any thread, more than once for some inputs, and on inputs whose
/// results are dropped. For equal bytes on every machine, take `sin`, `powf` and the like from the
/// `libm` crate and avoid `mul_add`.
#[derive(Clone)]
pub struct Shader(pub(crate) Arc<dyn Stages>);

impl Shader {
    /// A shader from its two stages. The vertex stage gives a position in the clip space of any
    /// depth range, and the varyings. The fragment stage gives a linear colour.
    pub fn new<R: DepthRange, V: Varyings>(
        vertex: impl Fn(Vertex, &Transforms) -> (Homogeneous3<Clip<R>, f32>, V) + Send + Sync + 'static,
        fragment: impl Fn(V, Pixel) -> Color + Send + Sync + 'static,
    ) -> Self {
        const { assert!(V::LEN <= MAX_NUMBERS, "varyings can hold at most sixteen numbers") };
        Self(Arc::new(Closures { vertex, fragment, types: PhantomData }))
    }
}

impl fmt::Debug for Shader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Shader({} varying numbers)", self.0.numbers())
    }
}
