//! Putting egui's triangles, and with them the picture, on the screen.

use std::num::NonZeroU32;
use std::sync::Arc;

use anyhow::Result;
use egui::{Context, FullOutput, ViewportId};
use egui_wgpu::winit::Painter;
use egui_wgpu::{RendererOptions, WgpuConfiguration};
use winit::window::Window;

pub(super) struct Surface {
    painter: Painter,
    window: Arc<Window>,
    context: Context,
    size: [u32; 2],
}

impl Surface {
    pub(super) fn new(window: Arc<Window>, context: Context) -> Result<Self> {
        // Dithering would change the picture's bytes.
        let options = RendererOptions { dithering: false, ..RendererOptions::default() };
        let painter = Painter::new(context.clone(), WgpuConfiguration::default(), false, options);
        let mut painter = pollster::block_on(painter);
        pollster::block_on(painter.set_window(ViewportId::ROOT, Some(Arc::clone(&window))))?;
        Ok(Self { painter, window, context, size: [0; 2] })
    }

    /// The longest side that the graphics adapter takes.
    pub(super) fn max_side(&self) -> Option<usize> {
        self.painter.max_texture_side()
    }

    /// Shows a frame of this size. If the window has changed meanwhile, the frame may be lost, and
    /// egui is asked for another.
    pub(super) fn present(&mut self, size: [u32; 2], mut output: FullOutput) {
        if size != self.size
            && let [Some(width), Some(height)] = size.map(NonZeroU32::new)
        {
            self.painter.on_window_resized(ViewportId::ROOT, width, height);
            self.size = size;
        }
        let triangles = self.context.tessellate(output.shapes, output.pixels_per_point);
        self.painter.paint_and_update_textures(
            ViewportId::ROOT,
            output.pixels_per_point,
            [0.0, 0.0, 0.0, 1.0],
            &triangles,
            &mut output.textures_delta,
            Vec::new(),
            &self.window,
        );
        // A lost frame leaves some, and egui insists that they are seen to.
        output.textures_delta.clear();
    }
}
