//! The one table behind the keys, the menu and the help.

use egui::Key;

use self::Command::View;
use uvn_raster::{Side, Step};

use crate::view::{Action, Channel};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Command {
    View(Action),
    /// Goes so far through the list of models.
    Step(isize),
    Together,
    Reload,
    Demo(&'static str),
    Save,
    Help,
    Quit,
}

pub(super) struct Binding {
    pub(super) key: Key,
    pub(super) shift: bool,
    pub(super) command: Command,
    pub(super) label: &'static str,
}

const fn key(key: Key, command: Command, label: &'static str) -> Binding {
    Binding { key, shift: false, command, label }
}

const fn walk(key: Key, shift: bool, step: Step, label: &'static str) -> Binding {
    Binding { key, shift, command: View(Action::Walk(step)), label }
}

pub(super) const GROUPS: [(&str, &[Binding]); 6] = [
    (
        "Look",
        &[
            key(Key::F, View(Action::Fill), "Fill"),
            key(Key::L, View(Action::Shading), "Shading"),
            key(Key::A, View(Action::Antialiasing), "Antialiasing"),
            key(Key::W, View(Action::Shadows), "Shadows"),
            key(Key::D, View(Action::DepthTest), "Depth test"),
            key(Key::C, View(Action::Cull), "Culling"),
        ],
    ),
    (
        "Show",
        &[
            key(Key::E, View(Action::Show(Channel::Depth)), "Depth"),
            key(Key::N, View(Action::Show(Channel::Normals)), "Normals"),
            key(Key::I, View(Action::Show(Channel::TriangleIds)), "Triangle ids"),
            key(Key::J, View(Action::Show(Channel::ObjectIds)), "Object ids"),
            key(Key::B, View(Action::BackFaces), "Back faces"),
            key(Key::G, View(Action::Grid), "Grid and axes"),
            key(Key::O, View(Action::Outside), "View from outside"),
        ],
    ),
    (
        "Camera",
        &[
            key(Key::Home, View(Action::Home), "Show everything"),
            key(Key::P, View(Action::Projection), "Projection"),
            key(Key::T, View(Action::Turntable), "Orbit"),
            key(Key::Num1, View(Action::Face(Side::Front)), "From the front"),
            key(Key::Num3, View(Action::Face(Side::Right)), "From the right"),
            key(Key::Num7, View(Action::Face(Side::Top)), "From the top"),
            key(Key::Period, View(Action::Cut(1)), "Cut deeper"),
            key(Key::Comma, View(Action::Cut(-1)), "Cut less"),
        ],
    ),
    (
        "Walk",
        &[
            walk(Key::ArrowUp, false, Step::Forward, "Forward"),
            walk(Key::ArrowDown, false, Step::Back, "Back"),
            walk(Key::ArrowLeft, false, Step::TurnLeft, "Turn left"),
            walk(Key::ArrowRight, false, Step::TurnRight, "Turn right"),
            walk(Key::ArrowUp, true, Step::Up, "Rise"),
            walk(Key::ArrowDown, true, Step::Down, "Sink"),
            walk(Key::ArrowLeft, true, Step::Left, "Step left"),
            walk(Key::ArrowRight, true, Step::Right, "Step right"),
        ],
    ),
    (
        "Parts",
        &[
            key(Key::Space, View(Action::Animate), "Animation"),
            key(Key::K, View(Action::NextAnimation), "Next animation"),
            key(Key::X, View(Action::Scale(1.1)), "Larger"),
            key(Key::Z, View(Action::Scale(1.0 / 1.1)), "Smaller"),
            key(Key::U, View(Action::SelectParent), "Select the parent"),
            key(Key::R, View(Action::Restore), "Put everything back"),
        ],
    ),
    (
        "Models",
        &[
            key(Key::PageDown, Command::Step(1), "Next"),
            key(Key::PageUp, Command::Step(-1), "Previous"),
            key(Key::M, Command::Together, "All together"),
            key(Key::F5, Command::Reload, "Reload"),
        ],
    ),
];

pub(super) const GENERAL: &[Binding] = &[
    key(Key::S, Command::Save, "Save a picture"),
    key(Key::H, Command::Help, "Help"),
    key(Key::Q, Command::Quit, "Quit"),
];

pub(super) const MOUSE: &[(&str, &str)] = &[
    ("Drag", "Orbit"),
    ("Right or middle drag", "Pan"),
    ("Wheel", "Dolly towards the pointer"),
    ("Ctrl+wheel", "Zoom"),
    ("Ctrl+drag", "Roll"),
    ("Double click", "Orbit about that point"),
    ("Click", "Select, or select nothing"),
    ("Shift+click", "Select one more"),
    ("Shift+drag", "Select by rectangle"),
    ("Drag the selection", "Move it"),
    ("Ctrl+drag the selection", "Turn it about its joint"),
    ("Right click", "Menu"),
    ("Drop a file", "Open it"),
];

pub(super) fn all() -> impl Iterator<Item = &'static Binding> {
    GROUPS.iter().flat_map(|(_, bindings)| *bindings).chain(GENERAL)
}

/// Shift counts only where it has a binding, since some layouts need it for digits.
pub(super) fn find(key: Key, shift: bool) -> Option<&'static Binding> {
    let with = |shift| all().find(|binding| binding.key == key && binding.shift == shift);
    with(shift).or_else(|| with(false))
}

impl Binding {
    pub(super) fn keys(&self) -> String {
        format!("{}{}", if self.shift { "Shift+" } else { "" }, self.key.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_hides_another() {
        assert!(all().all(|binding| find(binding.key, binding.shift).unwrap().command == binding.command));
    }
}
