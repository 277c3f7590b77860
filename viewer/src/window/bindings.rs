//! The one table behind the keys, the menu and the help.

use egui::Key;

use self::Command::View;
use uvn_raster::{Side, Step};

use crate::view::{Action, Channel, Held};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Command {
    View(Action),
    /// Goes so far through the list of models.
    Step(isize),
    Together,
    Reload,
    NextVariant,
    Open,
    Demo(&'static str),
    Save,
    Panel,
    Help,
    Quit,
}

pub(super) struct Binding {
    pub(super) key: Key,
    pub(super) held: Held,
    pub(super) command: Command,
    pub(super) label: &'static str,
}

const fn key(key: Key, command: Command, label: &'static str) -> Binding {
    Binding { key, held: Held::Nothing, command, label }
}

const fn shift(key: Key, command: Command, label: &'static str) -> Binding {
    Binding { key, held: Held::Shift, command, label }
}

/// Half a stop.
const BRIGHTER: f32 = std::f32::consts::SQRT_2;

pub(super) const GROUPS: [(&str, &[Binding]); 8] = [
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
        "Light",
        &[
            shift(Key::E, View(Action::Lighting), "Environment"),
            shift(Key::B, View(Action::ShowEnvironment), "Environment as background"),
            key(Key::Plus, View(Action::Expose(BRIGHTER)), "Brighter"),
            key(Key::Minus, View(Action::Expose(1.0 / BRIGHTER)), "Darker"),
            shift(Key::T, View(Action::ToneMap), "Tone map"),
            shift(Key::A, View(Action::AmbientOcclusion), "Ambient occlusion"),
            shift(Key::G, View(Action::GroundShadow), "Ground shadow"),
        ],
    ),
    (
        "Inspect",
        &[
            shift(Key::C, View(Action::Section), "Section"),
            key(Key::CloseBracket, View(Action::MoveSection(1)), "Section deeper"),
            key(Key::OpenBracket, View(Action::MoveSection(-1)), "Section less deep"),
            shift(Key::F, View(Action::FlipSection), "Keep the other side"),
            shift(Key::M, View(Action::Measure), "Measure"),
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
            key(Key::Y, View(Action::UpAxis), "Up axis"),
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
            key(Key::ArrowUp, View(Action::Walk(Step::Forward)), "Forward"),
            key(Key::ArrowDown, View(Action::Walk(Step::Back)), "Back"),
            key(Key::ArrowLeft, View(Action::Walk(Step::TurnLeft)), "Turn left"),
            key(Key::ArrowRight, View(Action::Walk(Step::TurnRight)), "Turn right"),
            shift(Key::ArrowUp, View(Action::Walk(Step::Up)), "Rise"),
            shift(Key::ArrowDown, View(Action::Walk(Step::Down)), "Sink"),
            shift(Key::ArrowLeft, View(Action::Walk(Step::Left)), "Step left"),
            shift(Key::ArrowRight, View(Action::Walk(Step::Right)), "Step right"),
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
            shift(Key::H, View(Action::HideSelection), "Hide the selection"),
            shift(Key::I, View(Action::IsolateSelection), "Isolate the selection"),
            shift(Key::U, View(Action::ShowAll), "Show all parts"),
            key(Key::R, View(Action::Restore), "Put everything back"),
        ],
    ),
    (
        "Models",
        &[
            key(Key::PageDown, Command::Step(1), "Next"),
            key(Key::PageUp, Command::Step(-1), "Previous"),
            key(Key::M, Command::Together, "All together"),
            key(Key::V, Command::NextVariant, "Variant"),
            key(Key::F5, Command::Reload, "Reload"),
        ],
    ),
];

pub(super) const GENERAL: &[Binding] = &[
    Binding { key: Key::O, held: Held::Control, command: Command::Open, label: "Open" },
    key(Key::S, Command::Save, "Save a picture"),
    key(Key::F2, Command::Panel, "Panel"),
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
pub(super) fn find(key: Key, held: Held) -> Option<&'static Binding> {
    // Where Plus needs Shift, Equals is the same key.
    let key = if key == Key::Equals { Key::Plus } else { key };
    let with = |held| all().find(|binding| binding.key == key && binding.held == held);
    with(held).or_else(|| with(Held::Nothing).filter(|_| held == Held::Shift))
}

impl Binding {
    pub(super) fn keys(&self) -> String {
        let modifier = match self.held {
            Held::Nothing => "",
            Held::Shift => "Shift+",
            Held::Control => "Ctrl+",
        };
        format!("{modifier}{}", self.key.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_hides_another() {
        assert!(
            all()
                .all(|binding| find(binding.key, binding.held).unwrap().command == binding.command)
        );
    }
}
