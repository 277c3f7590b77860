//! A surfaceless EGL context.

use std::ffi::c_void;
use std::ptr::null_mut;

use anyhow::{Context, Result};
use glow::HasContext;
use khronos_egl as egl;

const PLATFORM_SURFACELESS: egl::Enum = 0x31DD;

/// An OpenGL 4.5 context that is current on the thread that made it.
pub struct OpenGl {
    pub(super) gl: glow::Context,
    _library: egl::DynamicInstance<egl::EGL1_5>,
}

impl OpenGl {
    /// Fails where EGL or a driver is missing.
    pub fn new() -> Result<Self> {
        // SAFETY: this loads the system's EGL, and follows its specification from there on.
        unsafe {
            let library = egl::DynamicInstance::<egl::EGL1_5>::load_required()
                .context("needs EGL: Debian's libegl1, libegl-mesa0 and libgl1-mesa-dri")?;
            let display = library.get_platform_display(
                PLATFORM_SURFACELESS,
                null_mut(),
                &[egl::ATTRIB_NONE],
            )?;
            library.initialize(display)?;
            library.bind_api(egl::OPENGL_API)?;
            let wanted = [
                egl::SURFACE_TYPE,
                egl::PBUFFER_BIT,
                egl::RENDERABLE_TYPE,
                egl::OPENGL_BIT,
                egl::NONE,
            ];
            let config = library
                .choose_first_config(display, &wanted)?
                .context("no OpenGL configuration")?;
            let version = [egl::CONTEXT_MAJOR_VERSION, 4, egl::CONTEXT_MINOR_VERSION, 5, egl::NONE];
            let context = library.create_context(display, config, None, &version)?;
            library.make_current(display, None, None, Some(context))?;

            let clip_control =
                library.get_proc_address("glClipControl").context("no glClipControl")?;
            let clip_control: extern "system" fn(u32, u32) = std::mem::transmute(clip_control);
            // Rows then run as uvn's do, and reversed depth keeps its precision.
            clip_control(glow::UPPER_LEFT, glow::ZERO_TO_ONE);

            let gl = glow::Context::from_loader_function(|name| {
                library
                    .get_proc_address(name)
                    .map_or(std::ptr::null(), |function| function as *const c_void)
            });
            Ok(Self { gl, _library: library })
        }
    }

    /// The driver's name and version.
    pub fn describe(&self) -> String {
        // SAFETY: the context is current.
        unsafe {
            [glow::RENDERER, glow::VERSION]
                .map(|name| self.gl.get_parameter_string(name))
                .join(", ")
        }
    }
}
