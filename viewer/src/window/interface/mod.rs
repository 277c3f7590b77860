//! One frame of the program: input goes to the view, which is drawn under the menus.

mod input;

use std::io::{self, Write};
use std::mem::replace;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;
use egui::{Color32, Context, Pos2};
use uvn_raster::import::internal::plain_text;
use uvn_raster::{Geometry, Rgba, Samples};

use super::bindings::{self, Binding, Command};
use super::status::{self, Notice};
use super::{help, menu};
use crate::report::report;
use crate::view::{Library, Pointer, Viewer};

pub(crate) struct Interface {
    pub(super) context: Context,
    pub(super) wants_to_quit: bool,
    viewer: Viewer,
    pointer: Pointer,
    library: Library,
    notice: Option<Notice>,
    menu: Option<Pos2>,
    shows_help: bool,
    has_hinted: bool,
    frame_time: Duration,
    prints_frames: bool,
}

impl Interface {
    /// Starts to load the first of `models`.
    pub(crate) fn new(viewer: Viewer, models: Vec<PathBuf>, prints_frames: bool) -> Self {
        let context = Context::default();
        context.set_theme(egui::Theme::Dark);
        context.all_styles_mut(|style| {
            style.animation_time = 0.0;
            style.text_styles.values_mut().for_each(|font| font.size += 1.0);
            style.interaction.selectable_labels = false;
            style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(190);
            style.visuals.error_fg_color = Color32::from_rgb(255, 120, 110);
            style.visuals.warn_fg_color = Color32::from_rgb(255, 206, 80);
        });
        let waker = context.clone();
        let mut library = Library::new(move || waker.request_repaint());
        library.open(models);
        Self {
            context,
            wants_to_quit: false,
            viewer,
            pointer: Pointer::new(),
            library,
            notice: None,
            menu: None,
            shows_help: false,
            has_hinted: false,
            frame_time: Duration::ZERO,
            prints_frames,
        }
    }

    /// What is shown, for the title and the status line.
    pub(super) fn name(&self) -> String {
        let name = match self.viewer.models() {
            [only] => only.file_name().unwrap_or_default().display().to_string(),
            [] => "no model".into(),
            many => format!("{} models", many.len()),
        };
        let place = self.library.place().map(|[this, all]| format!(" ({this} of {all})"));
        plain_text(&(name + &place.unwrap_or_default()))
    }

    /// Takes the input, brings `picture` up to date, and gives what lies over it.
    pub(super) fn frame(
        &mut self,
        input: egui::RawInput,
        size: [u32; 2],
        picture: &mut [Rgba],
    ) -> egui::FullOutput {
        let now = Instant::now();
        let context = self.context.clone();
        context.run_ui(input, |root| {
            self.viewer.resize(size, context.pixels_per_point());
            let menu_was_open = self.menu.is_some();
            let outcome = self.take_input(now).and_then(|()| self.take_models(now));
            self.note(outcome);
            // The click that opens the menu must not close it.
            if menu_was_open {
                self.show_menu(now);
            } else if self.menu.is_some() {
                context.request_repaint();
            }
            let outcome = self.draw(picture, now);
            self.note(outcome);
            self.show_overlays(root, now);
            if let Some(due) = self.viewer.due(now).into_iter().chain(self.library.due()).min() {
                context.request_repaint_after(due.saturating_duration_since(now));
            }
        })
    }

    fn note(&mut self, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.notice = Some(Notice::error(&error));
        }
    }

    fn run(&mut self, command: Command, now: Instant) -> Result<()> {
        match command {
            Command::View(action) => self.viewer.act(action)?,
            Command::Step(by) => self.library.step(by),
            Command::Together => self.library.toggle_together(),
            Command::Reload => self.library.reload(),
            Command::Demo(name) => self.library.open(vec![format!("demo:{name}").into()]),
            Command::Save => self.save(now)?,
            Command::Help => self.shows_help ^= true,
            Command::Quit => self.wants_to_quit = true,
        }
        let switch = bindings::all()
            .find(|binding| binding.command == command && self.state(command).is_some());
        if let Some(binding) = switch {
            self.notice = Some(Notice::news(&self.caption(binding), now));
        }
        Ok(())
    }

    fn state(&self, command: Command) -> Option<String> {
        match command {
            Command::View(action) => self.viewer.state(action),
            Command::Together => Some(if self.library.is_together() { "on" } else { "off" }.into()),
            _ => None,
        }
    }

    fn caption(&self, binding: &Binding) -> String {
        let label = binding.label;
        self.state(binding.command).map_or(label.into(), |state| format!("{label}: {state}"))
    }

    fn save(&mut self, now: Instant) -> Result<()> {
        let snapshot = self.viewer.save(Path::new(""))?;
        print(&snapshot.command);
        if !snapshot.left_out.is_empty() {
            report("note", &format!("the command leaves out {}", snapshot.left_out.join(", ")));
        }
        self.notice = Some(Notice::news(&format!("Saved {}", snapshot.file.display()), now));
        Ok(())
    }

    fn take_models(&mut self, now: Instant) -> Result<()> {
        let Some(loaded) = self.library.poll(now).transpose()? else { return Ok(()) };
        let mut warnings = loaded.warnings;
        warnings.extend(self.viewer.show(loaded.stage)?);
        let hint = (self.library.place().is_some() && !replace(&mut self.has_hinted, true))
            .then(|| Notice::news("Page Down shows the next model, and M all together", now));
        self.notice = Notice::warnings(&warnings, now).or(hint);
        Ok(())
    }

    fn draw(&mut self, picture: &mut [Rgba], now: Instant) -> Result<()> {
        let Some(samples) = self.viewer.draw(picture, now)? else { return Ok(()) };
        self.frame_time = now.elapsed();
        if self.prints_frames {
            let models: Vec<_> =
                self.viewer.models().iter().map(|model| model.to_string_lossy()).collect();
            let line = serde_json::json!({
                "models": models, "size": self.viewer.main_size(), "samples": if samples == Samples::One { 1 } else { 4 },
                "triangles": self.viewer.count(Geometry::triangle_count), "camera": self.viewer.camera_spec()?,
                "selection": self.viewer.selected().map(|text| plain_text(&text)),
                "frame_ms": self.frame_time.as_secs_f64() * 1e3,
            });
            print(&line.to_string());
        }
        Ok(())
    }

    fn show_menu(&mut self, now: Instant) {
        let mut place = self.menu;
        let chosen = menu::show(&self.context, &mut place, |binding| self.caption(binding));
        self.menu = place;
        let outcome = chosen.map_or(Ok(()), |command| self.run(command, now));
        self.note(outcome);
    }

    fn show_overlays(&mut self, root: &mut egui::Ui, now: Instant) {
        let context = &self.context;
        status::show_line(root, &self.name(), &self.viewer, self.frame_time);
        self.viewer.selected().inspect(|text| status::show_selection(context, text));
        if let Some(progress) = self.library.progress() {
            self.notice.take_if(|notice| notice.is_error());
            status::show_progress(context, progress);
        }
        self.notice.take_if(|notice| notice.show(context, now));
        help::show(context, &mut self.shows_help);
        if let Some(corners) = self.pointer.sweep() {
            let [a, b] =
                corners.map(|at| Pos2::new(at.x as f32, at.y as f32) / context.pixels_per_point());
            let color = root.visuals().warn_fg_color;
            let (rect, painter) = (
                egui::Rect::from_two_pos(a, b),
                context.layer_painter(egui::LayerId::background()),
            );
            painter.rect(
                rect,
                0.0,
                color.gamma_multiply(0.08),
                (1.0, color),
                egui::StrokeKind::Inside,
            );
        }
    }
}

/// The window is still wanted when nobody reads its output.
fn print(line: &str) {
    let _ = writeln!(io::stdout(), "{}", plain_text(line));
}
