//! One frame of the program: input goes to the view, which is drawn under the menus.

mod input;

use std::io::{self, Write};
use std::mem::replace;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;
use egui::{Color32, Context, LayerId, Pos2, Rect};
use uvn_raster::import::Key;
use uvn_raster::import::internal::plain_text;
use uvn_raster::{Geometry, Rgba, Samples};

use super::bindings::{self, Binding, Command};
use super::dialog::{Dialog, is_environment};
use super::status::{self, Notice};
use super::{help, menu, panel};
use crate::search::find_models;
use crate::view::{Library, Pointer, Viewer};

pub(crate) struct Interface {
    pub(super) context: Context,
    pub(super) wants_to_quit: bool,
    /// The kind and the text of each line for standard error that the shell has yet to print.
    pub(super) reports: Vec<(&'static str, String)>,
    viewer: Viewer,
    pointer: Pointer,
    library: Library,
    notice: Option<Notice>,
    menu: Option<Pos2>,
    dialog: Dialog,
    shows_panel: bool,
    shows_help: bool,
    has_hinted: bool,
    frame_time: Duration,
    prints_frames: bool,
}

impl Interface {
    /// Starts to load the first of `models`.
    pub(crate) fn new(
        viewer: Viewer,
        models: Vec<PathBuf>,
        variant: Option<Key>,
        prints_frames: bool,
    ) -> Self {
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
        let mut library = Library::new(variant, move || waker.request_repaint());
        library.open(models);
        Self {
            reports: Vec::new(),
            context,
            wants_to_quit: false,
            viewer,
            pointer: Pointer::new(),
            library,
            notice: None,
            menu: None,
            dialog: Dialog::new(),
            shows_panel: false,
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
        let variant = self.viewer.variant().map(|variant| format!(", {variant}"));
        plain_text(&(name + &variant.unwrap_or_default() + &place.unwrap_or_default()))
    }

    /// Takes the input, brings `picture` up to date, and gives what lies over it.
    pub(super) fn frame(
        &mut self,
        input: egui::RawInput,
        size: [u32; 2],
        picture: &mut [Rgba],
    ) -> egui::FullOutput {
        let now = Instant::now();
        self.context.clone().run(input, |context| {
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
            self.show_panel(now);
            let chosen = self.dialog.show(context);
            let outcome = self.open(chosen);
            self.note(outcome);
            let outcome = self.draw(picture, now);
            self.note(outcome);
            self.show_overlays(now);
            if let Some(due) = self.viewer.due(now).into_iter().chain(self.library.due()).min() {
                context.request_repaint_after(due.saturating_duration_since(now));
            }
        })
    }

    fn note(&mut self, outcome: Result<()>) {
        if let Err(error) = outcome {
            let text = format!("{error:#}");
            self.notice = Some(Notice::error(&text));
            self.reports.push(("error", text));
        }
    }

    /// Takes models, folders of them and environments.
    fn open(&mut self, files: Vec<PathBuf>) -> Result<()> {
        let (environments, models): (Vec<_>, _) =
            files.into_iter().partition(|it| is_environment(it));
        if !models.is_empty() {
            self.library.open(find_models(&models)?.models);
        }
        environments.last().map_or(Ok(()), |file| self.viewer.load_environment(file))
    }

    fn run(&mut self, command: Command, now: Instant) -> Result<()> {
        match command {
            Command::View(action) => self.viewer.act(action)?,
            Command::Step(by) => self.library.step(by),
            Command::Together => self.library.toggle_together(),
            Command::Reload => self.library.reload(),
            Command::NextVariant => self.library.next_variant(self.viewer.variants()),
            Command::Open => self.dialog.open(),
            Command::Panel => self.shows_panel ^= true,
            Command::Demo(name) => self.library.open(vec![format!("demo:{name}").into()]),
            Command::Save => self.save(now)?,
            Command::Help => self.shows_help ^= true,
            Command::Quit => self.wants_to_quit = true,
        }
        let switch = bindings::all()
            .find(|binding| binding.command == command && self.state(command).is_some());
        // A variant takes a while to come, and the status line then names it.
        let is_pending = command == Command::NextVariant && !self.viewer.variants().is_empty();
        if let Some(binding) = switch.filter(|_| !is_pending) {
            self.notice = Some(Notice::news(&self.caption(binding), now));
        }
        Ok(())
    }

    fn state(&self, command: Command) -> Option<String> {
        match command {
            Command::View(action) => self.viewer.state(action),
            Command::Together => Some(if self.library.is_together() { "on" } else { "off" }.into()),
            Command::NextVariant if self.viewer.variants().is_empty() => {
                Some("the model has none".into())
            }
            Command::NextVariant => Some(plain_text(self.viewer.variant().unwrap_or("default"))),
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
            let left_out = snapshot.left_out.join(", ");
            self.reports.push(("note", format!("the command leaves out {left_out}")));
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
        self.reports.extend(warnings.into_iter().map(|warning| ("warning", warning)));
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
                "measurement": self.viewer.measured(),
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

    fn show_panel(&mut self, now: Instant) {
        let mut is_open = self.shows_panel;
        let chosen = panel::show(&self.context, &mut is_open, &self.viewer, &|it| self.caption(it));
        self.shows_panel = is_open;
        let outcome = chosen.map_or(Ok(()), |command| self.run(command, now));
        self.note(outcome);
    }

    fn show_overlays(&mut self, now: Instant) {
        let context = &self.context;
        self.viewer.measured().inspect(|text| status::show_measurement(context, text));
        status::show_line(context, &self.name(), &self.viewer, self.frame_time);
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
            let color = context.style().visuals.warn_fg_color;
            let (rect, painter) =
                (Rect::from_two_pos(a, b), context.layer_painter(LayerId::background()));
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
