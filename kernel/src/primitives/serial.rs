//! Boxes and polygons for serde. What is read goes through the constructors.

use alloc::vec::Vec;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Aabb, MultiPolygon, Polygon};
use crate::algebra::{Point, Point2, Scalar, Space};
use crate::error::Error;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Aabb")]
struct Corners<P> {
    min: P,
    max: P,
}

/// `{"min": [x, y], "max": [x, y]}`.
impl<const D: usize, S: Space, T: Scalar + Serialize> Serialize for Aabb<D, S, T> {
    fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
        Corners { min: self.min(), max: self.max() }.serialize(writer)
    }
}

impl<'de, const D: usize, S: Space, T> Deserialize<'de> for Aabb<D, S, T>
where
    T: Scalar + Deserialize<'de>,
{
    fn deserialize<R: Deserializer<'de>>(reader: R) -> Result<Self, R::Error> {
        let Corners::<Point<D, S, T>> { min, max } = Corners::deserialize(reader)?;
        let bounds = Self::around([min, max]).map_err(R::Error::custom)?;
        if bounds.min() != min {
            return Err(R::Error::custom(Error::EmptyRange("box")));
        }
        Ok(bounds)
    }
}

/// A list of rings, like the coordinates of a polygon in GeoJSON.
impl<S: Space, T: Scalar + Serialize> Serialize for Polygon<S, T> {
    fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
        writer.collect_seq(self.rings())
    }
}

impl<'de, S: Space, T: Scalar + Deserialize<'de>> Deserialize<'de> for Polygon<S, T> {
    fn deserialize<R: Deserializer<'de>>(reader: R) -> Result<Self, R::Error> {
        Self::from_rings(Vec::<Vec<Point2<S, T>>>::deserialize(reader)?).map_err(R::Error::custom)
    }
}

/// A list of polygons.
impl<S: Space, T: Scalar + Serialize> Serialize for MultiPolygon<S, T> {
    fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
        self.polygons().serialize(writer)
    }
}

impl<'de, S: Space, T: Scalar + Deserialize<'de>> Deserialize<'de> for MultiPolygon<S, T> {
    fn deserialize<R: Deserializer<'de>>(reader: R) -> Result<Self, R::Error> {
        Vec::deserialize(reader).map(Self::new)
    }
}
