//! The window and its events. It sleeps until there is input, or egui asks for a frame.

use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, anyhow};
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

use super::interface::Interface;
use super::surface::Surface;
use crate::report::report;

const INSTEAD: &str = "`uvn render MODEL -o picture.png` needs none";
/// The longest side of a window, in pixels.
const MAX_SIDE: u32 = 8192;

struct Shell {
    interface: Interface,
    first_size: [u32; 2],
    open: Option<Open>,
    next_frame: Option<Instant>,
    outcome: Result<()>,
}

struct Open {
    surface: Surface,
    input: egui_winit::State,
    window: Arc<Window>,
    title: String,
    is_hidden: bool,
}

/// Opens a window of this size, and returns when it is closed.
pub(crate) fn run(size: [u32; 2], interface: Interface) -> Result<()> {
    let events = EventLoop::with_user_event()
        .build()
        .map_err(|_| anyhow!("there is no display to open a window on; {INSTEAD}"))?;
    let proxy = events.create_proxy();
    interface.context.set_request_repaint_callback(move |request| {
        let _ = Instant::now().checked_add(request.delay).map(|due| proxy.send_event(due));
    });
    let mut shell =
        Shell { interface, first_size: size, open: None, next_frame: None, outcome: Ok(()) };
    events.run_app(&mut shell).context("the display went away")?;
    shell.outcome
}

impl Open {
    fn new(
        events: &ActiveEventLoop,
        [width, height]: [u32; 2],
        context: egui::Context,
    ) -> Result<Self> {
        let attributes = Window::default_attributes()
            .with_title("uvn")
            .with_max_inner_size(PhysicalSize::new(MAX_SIDE, MAX_SIDE))
            .with_inner_size(LogicalSize::new(width, height));
        let window = Arc::new(events.create_window(attributes).context("cannot open a window")?);
        let surface = Surface::new(Arc::clone(&window)).map_err(|_| {
            anyhow!("there is no graphics adapter to show a window with; {INSTEAD}")
        })?;
        let input = egui_winit::State::new(
            context,
            egui::ViewportId::ROOT,
            &window,
            Some(window.scale_factor() as f32),
            None,
            Some(surface.max_side() as usize),
        );
        window.request_redraw();
        Ok(Self { surface, input, window, title: String::new(), is_hidden: false })
    }

    fn redraw(&mut self, interface: &mut Interface) -> Result<()> {
        let limit = self.surface.max_side().min(MAX_SIDE);
        let size = <[u32; 2]>::from(self.window.inner_size()).map(|side| side.min(limit));
        if self.is_hidden || size.contains(&0) {
            return Ok(());
        }
        let input = self.input.take_egui_input(&self.window);
        let mut output = interface.frame(input, size, self.surface.picture(size)?);
        for (kind, message) in interface.reports.drain(..) {
            report(kind, &message);
        }
        self.input
            .handle_platform_output(&self.window, std::mem::take(&mut output.platform_output));
        let title = format!("uvn - {}", interface.name());
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
        self.window.pre_present_notify();
        if !self.surface.present(&interface.context, output)? {
            self.window.request_redraw();
        }
        Ok(())
    }
}

/// The user's event is the time for which egui wants a frame.
impl ApplicationHandler<Instant> for Shell {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let open = Open::new(events, self.first_size, self.interface.context.clone());
        self.outcome = open.map(|open| self.open = Some(open));
    }

    fn user_event(&mut self, _: &ActiveEventLoop, due: Instant) {
        self.next_frame = self.next_frame.into_iter().chain([due]).min();
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = self.open.as_mut().filter(|_| self.outcome.is_ok()) else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::RedrawRequested => self.outcome = open.redraw(&mut self.interface),
            event => {
                if let WindowEvent::Occluded(is_hidden) = event {
                    open.is_hidden = is_hidden;
                }
                if open.input.on_window_event(&open.window, &event).repaint {
                    open.window.request_redraw();
                }
            }
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.outcome.is_err() || self.interface.wants_to_quit {
            return events.exit();
        }
        let is_due = self.next_frame.take_if(|due| *due <= Instant::now()).is_some();
        self.open.iter().filter(|_| is_due).for_each(|open| open.window.request_redraw());
        events.set_control_flow(self.next_frame.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    /// The surface must go before the connection to the display does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.open = None;
    }
}
