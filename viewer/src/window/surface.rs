//! Putting the picture and egui's triangles on the screen.

use std::sync::Arc;

use anyhow::Result;
use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};
use pixels::{Pixels, SurfaceTexture, wgpu};
use uvn_raster::Rgba;
use winit::window::Window;

pub(super) struct Surface {
    pixels: Pixels<'static>,
    overlay: Renderer,
    size: [u32; 2],
}

impl Surface {
    pub(super) fn new(window: Arc<Window>) -> Result<Self> {
        let pixels = Pixels::new(1, 1, SurfaceTexture::new(1, 1, window))?;
        let overlay = Renderer::new(
            pixels.device(),
            pixels.render_texture_format(),
            RendererOptions::default(),
        );
        Ok(Self { pixels, overlay, size: [1, 1] })
    }

    /// The longest side that the graphics adapter takes.
    pub(super) fn max_side(&self) -> u32 {
        self.pixels.device().limits().max_texture_dimension_2d
    }

    /// The picture, row by row. It keeps its pixels for as long as it keeps its size.
    pub(super) fn picture(&mut self, size: [u32; 2]) -> Result<&mut [Rgba]> {
        if size != self.size {
            self.pixels.resize_surface(size[0], size[1])?;
            self.pixels.resize_buffer(size[0], size[1])?;
            self.size = size;
        }
        Ok(self.pixels.frame_mut().as_chunks_mut().0)
    }

    /// Shows the picture under egui's output. Tells whether that worked: a window that changes
    /// its size meanwhile loses the frame.
    pub(super) fn present(
        &mut self,
        context: &egui::Context,
        output: egui::FullOutput,
    ) -> Result<bool> {
        let Self { pixels, overlay, size } = self;
        let (device, queue) = (pixels.device(), pixels.queue());
        for (id, image) in &output.textures_delta.set {
            overlay.update_texture(device, queue, *id, image);
        }
        let screen =
            ScreenDescriptor { size_in_pixels: *size, pixels_per_point: output.pixels_per_point };
        let triangles = context.tessellate(output.shapes, output.pixels_per_point);
        let presented = pixels.render_with(|encoder, target, context| {
            context.scaling_renderer.render(encoder, target);
            overlay.update_buffers(device, queue, encoder, &triangles, &screen);
            let over_the_picture = wgpu::RenderPassColorAttachment {
                view: target,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
            };
            let pass = wgpu::RenderPassDescriptor {
                color_attachments: &[Some(over_the_picture)],
                ..Default::default()
            };
            overlay.render(
                &mut encoder.begin_render_pass(&pass).forget_lifetime(),
                &triangles,
                &screen,
            );
            Ok(())
        });
        output.textures_delta.free.iter().for_each(|id| overlay.free_texture(id));
        match presented {
            Err(pixels::Error::Surface(
                wgpu::SurfaceError::Outdated | wgpu::SurfaceError::Timeout,
            )) => Ok(false),
            presented => Ok(presented.map(|()| true)?),
        }
    }
}
