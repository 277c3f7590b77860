//! Layers as numbers.

use std::io::{self, Write};

use serde::Serialize;
use uvn_raster::prelude::*;

use super::layers::{Layer, Stack};

type Line = Vec<[f64; 2]>;

#[derive(Serialize)]
struct StackRecord {
    normal: [f64; 3],
    axes: [[f64; 3]; 2],
    layers: Vec<LayerRecord>,
}

#[derive(Serialize)]
struct LayerRecord {
    height: f64,
    area: Option<f64>,
    polygons: Vec<Vec<Line>>,
    lines: Vec<Line>,
}

pub(super) fn write(stack: &Stack, out: &mut dyn Write) -> io::Result<()> {
    let line = |points: &[Point2]| points.iter().map(|point| point.to_array()).collect();
    let layer = |Layer { height, polygons, lines }: &Layer| LayerRecord {
        height: *height,
        area: polygons.area().ok().filter(|_| !stack.is_open),
        polygons: polygons.polygons().iter().map(|it| it.rings().map(line).collect()).collect(),
        lines: lines.iter().map(|points| line(points)).collect(),
    };
    let record = StackRecord {
        normal: stack.normal.to_array(),
        axes: stack.axes.map(Vector3::to_array),
        layers: stack.layers.iter().map(layer).collect(),
    };
    serde_json::to_writer(&mut *out, &record)?;
    writeln!(out)
}
