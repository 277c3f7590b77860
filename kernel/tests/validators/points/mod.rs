//! Hulls and Delaunay triangulations.
