//! Reading and writing each format.
//!
//! Coordinates are read as `f64`, correctly rounded. Triangles come in file order, n − 2 for a face
//! of n corners that does not cross itself. Text may have a byte order mark, be UTF-16, and end its lines in any way. Memory is
//! never reserved on a header's word.

// Each group imports only from those above it.
mod corners;
mod encoding;
mod faces;
mod words;

mod text;

#[cfg(feature = "gltf")]
pub(crate) mod gltf;
#[cfg(feature = "obj")]
pub(crate) mod mtl;
#[cfg(feature = "obj")]
pub(crate) mod obj;
// Its keyword tells an OFF file from others, whether or not it can be read.
pub(crate) mod off;
#[cfg(feature = "ply")]
pub(crate) mod ply;
// Its size tells a binary STL file from others, whether or not it can be read.
pub(crate) mod stl;
#[cfg(feature = "3mf")]
pub(crate) mod threemf;
#[cfg(feature = "xyz")]
pub(crate) mod xyz;

mod foreign;

mod format;

mod losses;

pub use encoding::Encoding;
use encoding::shared_properties;
pub use faces::between;
pub(crate) use foreign::note_mentioned_images;
pub use format::Format;
pub(crate) use losses::losses;
pub use text::decode_text;
