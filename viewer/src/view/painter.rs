//! Drawing the window's one or two panes.

use anyhow::Result;
use uvn_raster::Rgba;
use uvn_raster::prelude::*;

use super::channel::{Channel, false_color};
use super::outside::Diagram;

/// All that one picture of the window shows.
pub(super) struct Sight {
    pub(super) scene: Scene,
    pub(super) camera: Camera,
    pub(super) channel: Channel,
    pub(super) samples: Samples,
    pub(super) size: [u32; 2],
    /// To the right of that, and of this width.
    pub(super) diagram: Option<(Diagram, u32)>,
}

pub(super) struct Painter {
    pub(super) renderer: Renderer,
    main: Pane,
    side: Pane,
}

/// A frame, kept for as long as its shape suits.
#[derive(Default)]
struct Pane(Option<(Frame, [u32; 2], Channel)>);

impl Painter {
    pub(super) fn new(renderer: Renderer) -> Self {
        Self { renderer, main: Pane::default(), side: Pane::default() }
    }

    /// Fills `window`, which holds the rows of both panes side by side.
    pub(super) fn paint(&mut self, sight: &Sight, window: &mut [Rgba]) -> Result<()> {
        let Sight { channel, samples, size: [width, height], .. } = *sight;
        let samples = if channel == Channel::Picture { samples } else { Samples::One };
        let frame = self.main.frame(sight.size, channel, samples)?;
        self.renderer.render(&sight.scene, &sight.camera, frame)?;
        let stride = window.len() / height as usize;
        let mut lay = |image: &Image, left: u32, lay_row: fn(&mut [Rgba], &[Rgba])| {
            for (row, source) in window.chunks_mut(stride).zip(image.rows(image.rect())) {
                lay_row(&mut row[left as usize..][..source.len()], source);
            }
        };
        lay(false_color(frame).as_ref().unwrap_or(frame.color()), 0, <[_]>::copy_from_slice);

        if let Some((Diagram { everything, kept, onlooker }, side)) = &sight.diagram {
            let frame = self.side.frame([*side, height], Channel::Picture, sight.samples)?;
            self.renderer.render(everything, onlooker, frame)?;
            lay(frame.color(), width, <[_]>::copy_from_slice);
            self.renderer.render(kept, onlooker, frame)?;
            lay(frame.color(), width, lay_over);
        }
        Ok(())
    }
}

impl Pane {
    fn frame(&mut self, size: [u32; 2], channel: Channel, samples: Samples) -> Result<&mut Frame> {
        let frame = match self.0.take() {
            Some((frame, old_size, old_channel)) if (old_size, old_channel) == (size, channel) => {
                frame
            }
            _ => channel.equip(Frame::new(size[0], size[1])?),
        };
        Ok(&mut self.0.insert((frame.with_samples(samples), size, channel)).0)
    }
}

fn lay_over(below: &mut [Rgba], above: &[Rgba]) {
    for (below, &above) in below.iter_mut().zip(above).filter(|(_, above)| above[3] > 0) {
        let (alpha, solid) = (u32::from(above[3]), [above[0], above[1], above[2], u8::MAX]);
        let blend =
            |i: usize| (u32::from(solid[i]) * alpha + u32::from(below[i]) * (255 - alpha)) / 255;
        *below = [0, 1, 2, 3].map(|i| blend(i) as u8);
    }
}
