//! glTF's cameras.

use uvn_kernel::prelude::*;

use super::document::malformed;
use crate::import::error::LoadCause;

/// A camera looks along its node's −z with y up, whatever the node's scale.
pub(super) fn camera(json: &gltf::json::Camera, placement: Affine3) -> Result<Camera, LoadCause> {
    let lens = match (&json.perspective, &json.orthographic) {
        (Some(lens), _) => Lens::perspective(
            radians(lens.yfov.into()),
            lens.aspect_ratio.map_or(1.0, f64::from),
            lens.znear.into(),
            lens.zfar.map_or(f64::INFINITY, f64::from),
        ),
        (None, Some(lens)) => {
            let [x, y] =
                [lens.xmag, lens.ymag].map(|half| [-half.abs(), half.abs()].map(f64::from));
            Lens::orthographic(x, y, lens.znear.into(), lens.zfar.into())
        }
        (None, None) => return Err(malformed("it is neither perspective nor orthographic")),
    };
    let (eye, [_, up, backward]) = (placement.origin(), placement.axes());
    Ok(Camera::new(Pose::look_at(eye, eye - *backward.normalize()?, up)?, lens?))
}
