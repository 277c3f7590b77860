//! What parallel planes have of a model.

use uvn_raster::kernel::solid::SolidError;
use uvn_raster::prelude::*;

pub(super) struct Stack {
    pub(super) normal: Unit3,
    /// The directions in space of the layers' x and y.
    pub(super) axes: [Vector3; 2],
    /// Whether the layers have lines, and no polygons.
    pub(super) is_open: bool,
    pub(super) layers: Vec<Layer>,
}

pub(super) struct Layer {
    pub(super) height: f64,
    pub(super) polygons: MultiPolygon,
    pub(super) lines: Vec<Vec<Point2>>,
}

impl Stack {
    pub(super) fn cut(mesh: &Mesh, normal: Unit3, heights: Vec<f64>) -> Result<Self, Error> {
        let blank = Mesh::default().section(Plane::new(Point3::origin(), normal)?)?;
        let (axes, mut is_open) = (blank.axes, false);
        let flat = |point: &Point3| Point2::from(axes.map(|axis| axis.dot(point.to_vector())));
        let layer = |height| Layer { height, polygons: blank.polygons.clone(), lines: Vec::new() };
        let mut layers: Vec<_> = heights.iter().copied().map(layer).collect();

        match mesh.layers(normal, &heights) {
            Err(error) if matches!(error.downcast_ref(), Some(SolidError::OpenSection(_))) => {
                is_open = true;
                for (layer, lines) in layers.iter_mut().zip(mesh.contour_layers(normal, &heights)?)
                {
                    layer.lines =
                        lines.iter().map(|line| line.iter().map(flat).collect()).collect();
                }
            }
            sections => {
                for (layer, section) in layers.iter_mut().zip(sections?) {
                    layer.polygons = section.polygons;
                }
            }
        }
        Ok(Self { normal, axes, is_open, layers })
    }

    pub(super) fn points(&self) -> impl Iterator<Item = Point2> {
        let layers = self.layers.iter();
        layers.flat_map(|it| it.polygons.corners().chain(it.lines.iter().flatten().copied()))
    }
}
