//! Cameras, and the lights of `KHR_lights_punctual`.

use std::f64::consts::FRAC_PI_4;

use serde_json::Value;
use uvn_kernel::prelude::*;

use super::document::{malformed, typed};
use super::schema::{self, short_name};
use crate::color::Color;
use crate::error::LoadCause;
use crate::model::{AssetLight, LightKind};

pub(super) fn lens(json: &gltf::json::Camera) -> Result<Lens, LoadCause> {
    Ok(match (&json.perspective, &json.orthographic) {
        (Some(lens), _) => Lens::perspective(
            radians(lens.yfov.into()),
            lens.aspect_ratio.map_or(1.0, f64::from),
            lens.znear.into(),
            lens.zfar.map_or(f64::INFINITY, f64::from),
        )?,
        (None, Some(lens)) => {
            let [x, y] =
                [lens.xmag, lens.ymag].map(|half| [-half.abs(), half.abs()].map(f64::from));
            Lens::orthographic(x, y, lens.znear.into(), lens.zfar.into())?
        }
        (None, None) => return Err(malformed("it is neither perspective nor orthographic")),
    })
}

pub(super) fn light(json: &Value) -> Result<AssetLight, LoadCause> {
    let json: schema::Light = typed(json)?;
    let kind = match json.kind.as_str() {
        "directional" => LightKind::Directional,
        "point" => LightKind::Point,
        "spot" => LightKind::Spot {
            inner: radians(json.spot.inner_cone_angle),
            outer: radians(json.spot.outer_cone_angle.unwrap_or(FRAC_PI_4)),
        },
        other => return Err(malformed(format_args!("its type {other:?} is unknown"))),
    };
    let [r, g, b] = json.color.unwrap_or([1.0; 3]).map(|channel| channel.clamp(0.0, 1.0));
    Ok(AssetLight {
        name: short_name(json.name.as_deref()),
        kind,
        color: Color::linear(r, g, b),
        intensity: json.intensity.unwrap_or(1.0).clamp(0.0, f32::MAX),
        range: json.range.filter(|&range| range > 0.0),
    })
}
