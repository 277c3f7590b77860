//! The panel of sliders, with the list of parts.

use egui::style::ScrollStyle;
use egui::{
    Align, Align2, Button, Context, Layout, ScrollArea, Slider, SliderClamping, Ui, Window,
};
use uvn_raster::import::internal::plain_text;

use super::bindings::{self, Binding, Command};
use crate::view::{Action, Dial, PartRow, Viewer};

const WIDTH: f32 = 270.0;

struct Panel<'a> {
    viewer: &'a Viewer,
    caption: &'a dyn Fn(&Binding) -> String,
    chosen: Option<Command>,
}

/// Gives what was chosen.
pub(super) fn show(
    context: &Context,
    is_open: &mut bool,
    viewer: &Viewer,
    caption: &dyn Fn(&Binding) -> String,
) -> Option<Command> {
    let mut panel = Panel { viewer, caption, chosen: None };
    let height = (context.content_rect().height() - 48.0).clamp(1.0, f32::MAX);
    let window = Window::new("Panel").collapsible(false).fixed_size([WIDTH, height]);
    window.anchor(Align2::RIGHT_TOP, [-8.0, 8.0]).open(is_open).show(context, |ui| {
        ui.spacing_mut().scroll = ScrollStyle::solid();
        ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
            panel.switches(ui);
            ui.separator();
            panel.parts(ui);
        });
    });
    panel.chosen
}

impl Panel<'_> {
    fn switches(&mut self, ui: &mut Ui) {
        let viewer = self.viewer;
        self.button(ui, Command::View(Action::Lighting));
        self.slider(ui, "Rotation", viewer.rotation_dial(), |slider| slider.suffix("°"));
        self.slider(ui, "Exposure", viewer.exposure_dial(), |slider| slider.logarithmic(true));
        if !viewer.variants().is_empty() {
            self.button(ui, Command::NextVariant);
        }
        self.button(ui, Command::View(Action::UpAxis));
        self.button(ui, Command::View(Action::Measure));
        self.button(ui, Command::View(Action::Section));
        if let Some(dial) = viewer.section_dial() {
            self.slider(ui, "Position", dial, |slider| slider);
            self.button(ui, Command::View(Action::FlipSection));
        }
        if let Some(dial) = viewer.time_dial() {
            self.button(ui, Command::View(Action::Animate));
            self.button(ui, Command::View(Action::NextAnimation));
            self.slider(ui, "Time", dial, |slider| slider.suffix(" s"));
        }
    }

    /// Only the rows in sight are laid out, however many there are.
    fn parts(&mut self, ui: &mut Ui) {
        self.button(ui, Command::View(Action::ShowAll));
        let height = ui.spacing().interact_size.y;
        ScrollArea::vertical().show_rows(ui, height, self.viewer.part_count(), |ui, rows| {
            for row in rows {
                ui.horizontal(|ui| self.part(ui, self.viewer.part_row(row)));
            }
        });
    }

    fn part(&mut self, ui: &mut Ui, PartRow { joint, name, mut is_shown, is_selected }: PartRow) {
        let name = Button::selectable(is_selected, plain_text(&name)).truncate();
        let widgets = [
            (ui.checkbox(&mut is_shown, ""), Action::ToggleHidden(joint)),
            (ui.small_button("only"), Action::Isolate(joint)),
            (ui.add(name), Action::Select(joint)),
        ];
        if let Some((_, action)) = widgets.into_iter().find(|(widget, _)| widget.clicked()) {
            self.chosen = Some(Command::View(action));
        }
    }

    fn button(&mut self, ui: &mut Ui, command: Command) {
        for binding in bindings::all().filter(|binding| binding.command == command) {
            let button = Button::new((self.caption)(binding)).shortcut_text(binding.keys());
            if ui.add(button.truncate()).clicked() {
                self.chosen = Some(command);
            }
        }
    }

    fn slider(
        &mut self,
        ui: &mut Ui,
        label: &str,
        dial: Dial,
        style: fn(Slider<'_>) -> Slider<'_>,
    ) {
        let Dial { mut value, range, set } = dial;
        let slider = Slider::new(&mut value, range).clamping(SliderClamping::Edits).text(label);
        if ui.add(style(slider)).changed() {
            self.chosen = Some(Command::View(set(value)));
        }
    }
}
