//! The status line, and the cards that show over the view.

use std::time::{Duration, Instant};

use egui::{
    Align, Align2, Area, Context, Frame, Label, Layout, ProgressBar, RichText, TopBottomPanel, Ui,
};
use uvn_raster::Geometry;
use uvn_raster::import::internal::plain_text;

use crate::view::{Progress, Viewer};

/// A load that is over sooner shows no progress.
const MOMENT: Duration = Duration::from_millis(150);

/// A message over the view.
pub(super) struct Notice {
    text: String,
    kind: Kind,
    /// An error stays until something succeeds or the user clicks.
    until: Option<Instant>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    News,
    Warning,
    Error,
}

impl Notice {
    pub(super) fn news(text: &str, now: Instant) -> Self {
        Self { text: plain_text(text), kind: Kind::News, until: Some(now + Duration::from_secs(3)) }
    }

    /// Shows the first.
    pub(super) fn warnings(warnings: &[String], now: Instant) -> Option<Self> {
        let text = match warnings {
            [] => return None,
            [only] => plain_text(only),
            [first, more @ ..] => format!("{} (and {} more)", plain_text(first), more.len()),
        };
        Some(Self { text, kind: Kind::Warning, until: Some(now + Duration::from_secs(8)) })
    }

    pub(super) fn error(text: &str) -> Self {
        Self { text: plain_text(text), kind: Kind::Error, until: None }
    }

    pub(super) fn is_error(&self) -> bool {
        self.kind == Kind::Error
    }

    /// Tells whether its time is over, and else shows it.
    pub(super) fn show(&self, context: &Context, now: Instant) -> bool {
        if self.until.is_some_and(|until| until <= now) {
            return true;
        }
        card(context, "notice", Align2::CENTER_TOP, [0.0, 12.0], |ui| {
            let color = match self.kind {
                Kind::News => ui.visuals().strong_text_color(),
                Kind::Warning => ui.visuals().warn_fg_color,
                Kind::Error => ui.visuals().error_fg_color,
            };
            ui.colored_label(color, &self.text);
        });
        self.until.inspect(|&until| context.request_repaint_after(until - now));
        false
    }
}

pub(super) fn show_progress(context: &Context, progress: &Progress) {
    context.request_repaint_after(MOMENT);
    let elapsed = progress.started.elapsed();
    if elapsed > MOMENT {
        card(context, "progress", Align2::CENTER_CENTER, [0.0; 2], |ui| {
            let Progress { doing, done, steps, .. } = progress;
            let (step, seconds) = (done + 1, elapsed.as_secs_f32());
            ui.strong(format!("{} (step {step} of {steps}, {seconds:.1} s)", plain_text(doing)));
            let bar = ProgressBar::new(*done as f32 / *steps as f32);
            ui.add(bar.desired_width(280.0).desired_height(6.0));
        });
    }
}

pub(super) fn show_selection(context: &Context, description: &str) {
    card(context, "selection", Align2::LEFT_BOTTOM, [8.0, -32.0], |ui| {
        ui.label(RichText::new(plain_text(description)).color(ui.visuals().warn_fg_color));
        ui.label("Drag moves it, Ctrl+drag turns it, a click beside it lets go.");
    });
}

pub(super) fn show_measurement(context: &Context, description: &str) {
    card(context, "measurement", Align2::LEFT_TOP, [8.0, 8.0], |ui| {
        ui.label(RichText::new(description).color(ui.visuals().warn_fg_color));
    });
}

pub(super) fn show_line(context: &Context, name: &str, viewer: &Viewer, frame_time: Duration) {
    let frame = Frame::side_top_panel(&context.style()).multiply_with_opacity(0.85);
    TopBottomPanel::bottom("status").frame(frame).show_separator_line(false).show(context, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.available_width() > 640.0 {
                ui.label("Right click: menu     F2: panel     H: help");
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let time = frame_time.as_secs_f64() * 1e3;
                let line = format!("{}     {time:.1} ms     {name}", census(viewer));
                ui.add(
                    Label::new(RichText::new(line).strong())
                        .truncate()
                        .show_tooltip_when_elided(false),
                );
            });
        });
    });
}

/// How many primitives there are, of each kind that there is.
fn census(viewer: &Viewer) -> String {
    let counts = [
        (viewer.count(Geometry::triangle_count), "triangle"),
        (viewer.count(Geometry::line_count), "line"),
        (viewer.count(Geometry::point_count), "point"),
    ];
    let in_words = |(count, kind)| match count {
        0 => None,
        1 => Some(format!("1 {kind}")),
        _ => Some(format!("{} {kind}s", indicatif::HumanCount(count as u64))),
    };
    counts.into_iter().filter_map(in_words).collect::<Vec<_>>().join(", ")
}

/// The pointer goes through it to the view.
fn card(
    context: &Context,
    id: &str,
    corner: Align2,
    offset: [f32; 2],
    contents: impl FnOnce(&mut Ui),
) {
    Area::new(egui::Id::new(id)).anchor(corner, offset).interactable(false).show(context, |ui| {
        ui.set_max_width((context.content_rect().width() - 48.0).clamp(1.0, 900.0));
        Frame::popup(ui.style()).show(ui, contents);
    });
}
