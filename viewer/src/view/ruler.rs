//! Measuring between two points.

use anyhow::Result;
use uvn_raster::prelude::*;

use super::ink::{AMBER, ink};

/// None, one or both of the points.
#[derive(Default)]
pub(super) struct Ruler(Vec<Point3>);

impl Ruler {
    /// A third point starts anew.
    pub(super) fn add(&mut self, point: Point3) {
        if self.0.len() == 2 {
            self.0.clear();
        }
        self.0.push(point);
    }

    /// Its dots and its line, which nothing hides.
    pub(super) fn marks(&self, line_width: f32) -> Result<Object> {
        let mut builder = Builder::default();
        builder.color(AMBER).begin(Topology::Points).vertices(self.0.iter().copied());
        if let [from, to] = self.0[..] {
            builder.begin(Topology::Lines).vertices([from, to]);
        }
        let mut marks = ink(&builder, 1.5 * line_width)?;
        marks.style.depth_test = DepthTest::Always;
        Ok(marks)
    }

    /// The distance and its parts along the axes, or what to do next.
    pub(super) fn describe(&self, decimals: usize) -> String {
        match self.0[..] {
            [from, to] => {
                let (distance, [x, y, z]) =
                    (from.distance_to(to), (to - from).to_array().map(f64::abs));
                format!(
                    "Distance {distance:.decimals$} (x {x:.decimals$}, y {y:.decimals$}, z {z:.decimals$})"
                )
            }
            [_] => "Click the second point".into(),
            _ => "Click the first point".into(),
        }
    }
}
