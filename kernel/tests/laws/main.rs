//! Worked values, laws and refusals of the algebra, the transforms, the camera and the clipper.

mod algebra;
mod camera;
mod clip;
mod framing;
mod interop;
mod lens;
mod rotation;
mod shapes;
mod simd;
mod strategies;
mod transform;
