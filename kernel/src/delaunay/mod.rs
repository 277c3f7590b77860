//! Delaunay triangulations.
