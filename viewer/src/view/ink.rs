//! The lines and dots that the viewer adds to a scene.

use anyhow::Result;
use uvn_raster::prelude::*;

/// Red, green and blue, for a frame's three axes.
pub(super) const AXIS_COLORS: [Color; 3] = [
    Color::linear(0.9, 0.09, 0.08),
    Color::linear(0.15, 0.65, 0.1),
    Color::linear(0.08, 0.25, 1.0),
];
pub(super) const AMBER: Color = Color::linear(1.0, 0.62, 0.08);

/// What was built, unlit, in lines this many pixels wide. Being blended, it casts no shadow.
pub(super) fn ink(builder: &Builder, width: f32) -> Result<Object> {
    let material =
        Material { shading: Shading::Unlit, alpha: AlphaMode::Blend, ..Color::WHITE.into() };
    let style = Style { line_width: width, point_size: 7.0 * width, ..Style::default() };
    Ok(Object::new(&builder.build()?).with_material(material).with_style(style))
}

/// Keeps what the viewer adds as bright as it was meant, whatever the exposure of the model.
pub(super) fn undo_exposure(overlays: &mut [Object], exposure: f32) {
    for Object { material, .. } in overlays {
        for color in [&mut material.color, &mut material.emissive] {
            let [r, g, b] = color.rgb().map(|channel| channel / exposure);
            *color = Color { r, g, b, ..*color };
        }
    }
}

/// The ends of the twelve edges of a box, each bit of whose corners' indices tells a side.
pub(super) fn edges(corners: [Point3; 8]) -> impl Iterator<Item = Point3> {
    let from = |low: usize| {
        [1, 2, 4]
            .into_iter()
            .filter(move |bit| low & bit == 0)
            .flat_map(move |bit| [low, low | bit])
    };
    (0..8).flat_map(from).map(move |corner| corners[corner])
}

/// `share` of the way from one colour to another, keeping the first's opacity.
pub(super) fn mix(from: Color, to: Color, share: f32) -> Color {
    let mix = |from: f32, to: f32| from + (to - from) * share;
    Color { r: mix(from.r, to.r), g: mix(from.g, to.g), b: mix(from.b, to.b), ..from }
}
