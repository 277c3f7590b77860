//! A model as plain data, and what follows from that data.

// Each group imports only from those above it.
mod key;
mod node;
mod property;

mod animation;
mod deformation;

mod part;

mod asset;

mod posture;

mod joining;
mod scans;

mod summary;

pub use animation::{Animation, Channel, Interpolation, Keyframes, Target};
pub use asset::{Asset, AssetScene};
pub use deformation::{Deformation, Influence, MorphTarget, Skin};
pub use key::Key;
pub use node::{AssetCamera, AssetLight, LightKind, Node, NodeTransform, Trs};
pub use part::{Part, Smoothing};
pub use posture::{PlacedPart, Posture};
pub use property::{Attribute, Number, Property};
pub use summary::Summary;
