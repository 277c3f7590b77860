//! The camera and the selection, driven as a mouse and keys would.

use std::path::Path;
use std::time::{Duration, Instant};

use uvn_raster::import::Part;
use uvn_raster::kernel::shapes;
use uvn_raster::prelude::*;
use uvn_raster::{Rgba, Side, Step};

use super::probe::Pixel;
use super::stage::Stage;
use super::*;
use crate::demos;

const SIZE: [u32; 2] = [320, 240];

pub(crate) fn empty_viewer() -> Viewer {
    let mut viewer = Viewer::new(Look::default(), None, Renderer::new()).unwrap();
    viewer.resize(SIZE, 1.0);
    viewer
}

struct User {
    viewer: Viewer,
    pointer: Pointer,
    now: Instant,
}

impl User {
    fn with(name: &str, asset: Asset) -> Self {
        let (mut viewer, mut stage) = (empty_viewer(), Stage::empty().unwrap());
        stage.add(Path::new(name), asset).unwrap();
        viewer.show(stage).unwrap();
        Self { viewer, pointer: Pointer::new(), now: Instant::now() }
    }

    fn demo(name: &str) -> Self {
        Self::with(&format!("demo:{name}"), demos::build(name).unwrap())
    }

    /// The demo in perspective, and in parallel projection.
    fn both_ways(name: &str) -> [Self; 2] {
        let mut parallel = Self::demo(name);
        parallel.act(Action::Projection);
        [Self::demo(name), parallel]
    }

    fn act(&mut self, action: Action) {
        self.viewer.act(action).unwrap();
    }

    fn drag(&mut self, button: Button, held: Held, from: Pixel, to: Pixel) -> Click {
        self.pointer.move_to(&mut self.viewer, from).unwrap();
        self.pointer.press(button, held);
        for step in 1..=8 {
            self.pointer.move_to(&mut self.viewer, from.lerp(to, f64::from(step) / 8.0)).unwrap();
        }
        self.pointer.release(&mut self.viewer, button, self.now).unwrap()
    }

    fn click(&mut self, held: Held, at: Pixel) {
        self.now += Duration::from_secs(1);
        self.drag(Button::Left, held, at, at);
    }

    fn wheel(&mut self, at: Pixel, notches: f64, held: Held) {
        self.pointer.move_to(&mut self.viewer, at).unwrap();
        self.pointer.wheel(&mut self.viewer, notches, held).unwrap();
    }

    fn picture(&mut self) -> Vec<Rgba> {
        let mut picture = vec![[0; 4]; self.viewer.size.iter().product::<u32>() as usize];
        self.viewer.touch(false);
        self.viewer.draw(&mut picture, self.now).unwrap().unwrap();
        picture
    }

    fn pixel_of(&self, point: Point3) -> Pixel {
        self.viewer.camera().unwrap().project(point, self.viewer.viewport().unwrap()).unwrap().pixel
    }

    fn point_at(&mut self, pixel: Pixel) -> Point3 {
        self.viewer.hit(pixel).unwrap().unwrap().point
    }

    fn pivot(&self, name: &str) -> Point3 {
        self.viewer.stage.pivot(self.viewer.stage.scene.find(name).unwrap())
    }

    /// The centre of a pixel on the lamp's upper arm.
    fn upper_arm(&self) -> Pixel {
        let middle = self.pixel_of(self.pivot("upper arm").lerp(self.pivot("shade"), 0.4));
        middle.to_array().map(|at| at.floor() + 0.5).into()
    }

    fn pose(&self) -> Pose {
        self.viewer.navigator.pose
    }
}

fn at(x: u32, y: u32) -> Pixel {
    Point2::new(f64::from(x) + 0.5, f64::from(y) + 0.5)
}

#[track_caller]
fn assert_near<const D: usize>(a: impl Into<[f64; D]>, b: impl Into<[f64; D]>, within: f64) {
    let (a, b) = (a.into(), b.into());
    assert!(a.iter().zip(b).all(|(a, b)| (a - b).abs() <= within), "{a:?} is not {b:?}");
}

#[test]
fn a_drag_turns_the_near_side_with_the_pointer_and_keeps_the_target() {
    for turntable in [false, true] {
        let mut user = User::demo("sphere");
        user.viewer.settings.turntable = turntable;
        let (before, grabbed) = (user.pose(), user.point_at(at(160, 120)));
        user.drag(Button::Left, Held::Nothing, at(160, 120), at(190, 140));
        let moved = user.pixel_of(grabbed) - at(160, 120);
        assert!(moved.x > 15.0 && moved.y > 10.0, "{moved:?}");
        assert_near(user.pose().target(), before.target(), 1e-12);
        assert_eq!(user.pose().u().y.abs() < 1e-12, turntable, "only a turntable stays level");
    }
}

#[test]
fn a_turntable_stops_at_the_pole() {
    let mut user = User::demo("cube");
    user.act(Action::Turntable);
    user.drag(Button::Left, Held::Nothing, at(160, 0), at(160, 239));
    assert_near(*user.pose().n(), vector3(0.0, 1.0, 0.0), 1e-9);
    user.drag(Button::Left, Held::Nothing, at(160, 120), at(160, 100));
    assert!(user.pose().v().y > 0.1);
}

#[test]
fn the_model_sticks_to_a_panning_pointer() {
    for button in [Button::Right, Button::Middle] {
        for mut user in User::both_ways("teapot") {
            let grabbed = user.point_at(at(150, 140));
            assert_eq!(user.drag(button, Held::Nothing, at(150, 140), at(40, 30)), Click::Done);
            assert_near(user.pixel_of(grabbed), at(40, 30), 1e-6);
        }
    }
}

#[test]
fn the_wheel_closes_in_on_the_point_under_the_pointer_and_never_passes_it() {
    for mut user in User::both_ways("sphere") {
        let (aim, beside) = (user.point_at(at(120, 90)), user.point_at(at(125, 90)));
        user.wheel(at(120, 90), 5.0, Held::Nothing);
        assert_near(user.pixel_of(aim), at(120, 90), 1e-6);
        assert!((9.0..11.0).contains(&user.pixel_of(beside).distance_to(at(120, 90))));
        (0..500).for_each(|_| user.wheel(at(120, 90), 1.0, Held::Nothing));
        assert_near(user.pixel_of(aim), at(120, 90), 1e-3);
    }
}

#[test]
fn modifiers_zoom_and_roll_from_where_the_eye_is() {
    let mut user = User::demo("sphere");
    let (eye, right) = (user.pose().eye(), user.point_at(at(220, 120)));
    user.drag(Button::Left, Held::Control, Point2::new(260.0, 120.0), Point2::new(160.0, 220.0));
    assert_near(user.pixel_of(right), [159.5, 180.5], 1e-6);
    user.wheel(at(0, 0), 2.0, Held::Control);
    assert!(user.pixel_of(right).y > 199.0);
    assert_eq!(user.pose().eye(), eye);
}

#[test]
fn walking_moves_the_eye_and_home_brings_it_back() {
    let mut user = User::demo("lamp");
    let home = user.pose();
    user.act(Action::Walk(Step::Forward));
    assert!(home.to_view(user.pose().eye()).z < 0.0);
    user.act(Action::Walk(Step::TurnLeft));
    assert!(user.pixel_of(home.target()).x > 165.0);
    user.act(Action::Face(Side::Right));
    assert_near(*user.pose().n(), vector3(1.0, 0.0, 0.0), 1e-12);
    user.act(Action::Home);
    assert_eq!(user.pose(), home);
}

#[test]
fn the_clip_planes_cut_nothing_away_until_asked() {
    for mut user in User::both_ways("carousel") {
        let outline = user.viewer.stage.copy().outline().unwrap();
        let cut_away = |user: &User| {
            let Camera { pose, lens } = user.viewer.camera().unwrap();
            let distances = outline.iter().map(|&point| -pose.to_view(point).z);
            let in_front = distances.filter(|&distance| !lens.is_perspective() || distance > 1e-3);
            in_front
                .filter(|distance| !(lens.near()..lens.far().unwrap()).contains(distance))
                .count()
        };
        for notches in [-30.0, 25.0, 10.0, 10.0, 10.0] {
            user.wheel(at(160, 160), notches, Held::Nothing);
            user.drag(Button::Left, Held::Nothing, at(100, 100), at(150, 120));
            assert_eq!(cut_away(&user), 0);
        }
        user.act(Action::Home);
        user.act(Action::Cut(12));
        assert!((outline.len() / 4..outline.len() * 3 / 4).contains(&cut_away(&user)));
    }
}

#[test]
fn a_click_finds_what_a_ray_does() {
    for mut user in User::both_ways("carousel") {
        let (scene, camera) = (user.viewer.stage.copy(), user.viewer.camera().unwrap());
        for pixel in [at(160, 60), at(90, 170), at(200, 185)] {
            let ray = camera.pick_ray(pixel, user.viewer.viewport().unwrap()).unwrap();
            let (pick, hit) =
                (scene.pick_ray(ray).unwrap().unwrap(), user.viewer.hit(pixel).unwrap().unwrap());
            let earlier: usize =
                scene.objects[..pick.object].iter().map(|o| o.geometry.triangle_count()).sum();
            assert_eq!(
                (hit.object, hit.triangle),
                (pick.object, Some((earlier + pick.triangle) as u32))
            );
            assert_near(hit.point, pick.point, 1e-2);
        }
    }
}

#[test]
fn a_click_names_the_object_the_triangle_and_the_point_even_far_from_the_origin() {
    let corners =
        [[0.0, 0.0], [4.0, 0.0], [4.0, 3.0], [0.0, 3.0]].map(|[x, y]| point3(5e6 + x, y, 7.0));
    let mesh = Mesh::new(corners.to_vec(), vec![[0, 1, 2], [0, 2, 3]]).unwrap();
    let mut user = User::with("wall.obj", vec![Part { name: "wall".into(), ..mesh.into() }].into());
    user.click(Held::Nothing, user.pixel_of(point3(5e6 + 1.0, 2.0, 7.0)));
    let text = user.viewer.selected().unwrap();
    let point = text.strip_prefix("wall, triangle 1, at (").unwrap().trim_end_matches(')');
    assert_near(crate::numbers::numbers(point).unwrap(), [5e6 + 1.0, 2.0, 7.0], 0.02);
    user.click(Held::Nothing, at(2, 2));
    assert_eq!(user.viewer.selected(), None);
}

#[test]
fn a_rectangle_selects_what_shows_in_it_and_shift_adds_or_takes_one() {
    let ball = |x, z, radius| {
        let place = Affine3::translation(vector3(x, 0.0, z));
        Part::from(shapes::sphere(radius, [16, 8]).unwrap().transformed(place).unwrap())
    };
    let balls =
        vec![ball(-3.0, 0.0, 1.0), ball(0.0, 0.0, 1.0), ball(0.0, -2.0, 0.2), ball(3.0, 0.0, 1.0)];
    let mut user = User::with("balls.obj", balls.into());
    user.act(Action::Face(Side::Front));
    let between = user.pixel_of(point3(1.5, -2.0, 0.0));
    user.drag(Button::Left, Held::Shift, between, Point2::new(-50.0, -50.0));
    assert_eq!(user.viewer.selection.joints, [0, 1].into());
    for x in [3.0, -3.0] {
        user.click(Held::Shift, user.pixel_of(point3(x, 0.0, 0.0)));
    }
    assert_eq!(user.viewer.selection.joints, [1, 3].into());
}

#[test]
fn a_dragged_node_sticks_to_the_pointer_and_takes_only_its_children() {
    for mut user in User::both_ways("lamp") {
        let (from, pose) = (user.upper_arm(), user.pose());
        let (grabbed, before) =
            (user.point_at(from), ["lower arm", "upper arm", "bulb"].map(|n| user.pivot(n)));
        user.click(Held::Nothing, from);
        user.drag(Button::Left, Held::Nothing, from, at(250, 150));
        let step = user.pivot("upper arm") - before[1];
        assert_near(user.pixel_of(grabbed + step), at(250, 150), 1e-6);
        assert_near(user.pivot("bulb"), before[2] + step, 1e-9);
        assert_eq!((user.pivot("lower arm"), user.pose()), (before[0], pose));
        user.act(Action::Restore);
        assert_eq!(user.pivot("bulb"), before[2]);
    }
}

#[test]
fn a_node_turns_on_its_hinge_and_scales_about_its_joint() {
    let mut user = User::demo("lamp");
    let (from, elbow, bulb) = (user.upper_arm(), user.pivot("upper arm"), user.pivot("bulb"));
    let (axis, bulb_row) = (user.viewer.stage.axis(2).unwrap(), user.pixel_of(bulb).y);
    user.click(Held::Nothing, from);
    user.drag(Button::Left, Held::Control, from, from + Vector2::new(0.0, 50.0));
    assert!(user.pixel_of(user.pivot("bulb")).y > bulb_row + 30.0);
    let reach = |bulb: Point3| [bulb.distance_to(elbow), axis.dot(bulb - elbow)];
    assert_near(reach(user.pivot("bulb")), reach(bulb), 1e-9);

    user.act(Action::Scale(2.0));
    assert_near(reach(user.pivot("bulb")), reach(bulb).map(|length| 2.0 * length), 1e-9);
    assert_near(user.pivot("upper arm"), elbow, 1e-9);
    user.act(Action::SelectParent);
    assert_eq!(user.viewer.selected().unwrap(), "lower arm");
}

#[test]
fn a_double_click_orbits_about_the_point_and_a_right_click_asks_for_the_menu() {
    let mut user = User::demo("teapot");
    let point = user.point_at(at(130, 140));
    (0..2).for_each(|_| _ = user.drag(Button::Left, Held::Nothing, at(130, 140), at(130, 140)));
    assert_near(user.pose().target(), point, 1e-9);
    assert_eq!(user.drag(Button::Right, Held::Nothing, at(9, 9), at(11, 9)), Click::OpenMenu);
}

#[test]
fn animation_works_the_hinges_or_else_circles_the_model() {
    for (demo, has_hinges) in [("lamp", true), ("carousel", true), ("teapot", false)] {
        let mut user = User::demo(demo);
        let (still, pose) = (user.picture(), user.pose());
        assert_eq!(user.viewer.due(user.now), None);
        user.act(Action::Animate);
        assert!(user.picture() == still);
        user.now += Duration::from_millis(700);
        assert!(user.picture() != still && user.viewer.due(user.now).is_some());
        assert_eq!([user.pose() == pose, user.viewer.stage.moment.is_some()], [has_hinges; 2]);
    }
}

#[test]
fn each_switch_changes_the_picture_and_comes_round_again() {
    use Action::*;
    let channels =
        [Channel::Depth, Channel::Normals, Channel::TriangleIds, Channel::ObjectIds].map(Show);
    let switches = [
        Fill,
        Shading,
        Antialiasing,
        Shadows,
        DepthTest,
        Cull,
        BackFaces,
        Grid,
        Outside,
        Projection,
        Lighting,
        ShowEnvironment,
        ToneMap,
        AmbientOcclusion,
        GroundShadow,
        Section,
    ];
    let mut user = User::demo("mobius");
    let mut seen = vec![user.picture()];
    for action in switches.into_iter().chain(channels) {
        let start = user.viewer.state(action);
        user.act(action);
        let picture = user.picture();
        assert!(!seen.contains(&picture), "{action:?}");
        seen.push(picture);
        while user.viewer.state(action) != start {
            user.act(action);
        }
        assert!(user.picture() == seen[0], "{action:?}");
    }
}

#[test]
fn from_outside_only_what_the_camera_sees_keeps_its_colour() {
    let mut user = User::demo("sphere");
    user.act(Action::Outside);
    let mut jade_after = |notches| {
        user.wheel(at(80, 120), notches, Held::Control);
        let is_jade = |[r, g, b, _]: &&Rgba| g.saturating_sub(*r) > 25 && g > b && b > r;
        user.picture().chunks(320).flat_map(|row| &row[160..]).filter(is_jade).count()
    };
    let (whole, strip) = (jade_after(0.0), jade_after(12.0));
    assert!(strip > 0 && strip < whole / 3, "{strip} of {whole}");
}

#[test]
fn any_size_and_any_model_can_be_shown() {
    let lone_point =
        Mesh::new(vec![point3(1.0, 2.0, 3.0)], Vec::new()).unwrap().with_points(vec![0]).unwrap();
    let ball = |radius| shapes::sphere(radius, [8, 4]).unwrap().into();
    for asset in [Vec::new().into(), lone_point.into(), ball(1e-30), ball(1e30)] {
        let mut user = User::with("odd.ply", asset);
        [Action::Grid, Action::Shadows, Action::Outside]
            .into_iter()
            .for_each(|action| user.act(action));
        for size in [[1, 1], [2, 300], [301, 1], SIZE] {
            user.viewer.resize(size, 2.0);
            user.click(Held::Nothing, user.viewer.viewport().unwrap().center());
            user.drag(Button::Left, Held::Shift, at(0, 0), at(400, 400));
            assert!(user.picture().iter().all(|pixel| pixel[3] == u8::MAX));
        }
    }
}

#[test]
fn the_wheel_stops_at_a_surface_that_has_come_nearer() {
    let mut user = User::demo("sphere");
    let middle = user.viewer.viewport().unwrap().center();
    user.wheel(middle, 1.0, Held::Nothing);
    let mut stage = Stage::empty().unwrap();
    stage.add(Path::new("demo:sphere"), shapes::sphere(2.0, [32, 16]).unwrap().into()).unwrap();
    user.viewer.show(stage).unwrap();
    user.wheel(middle, 40.0, Held::Nothing);
    assert!(user.pose().eye().to_vector().length() > 1.9);
}

#[test]
fn back_faces_are_pink_under_any_texture() {
    let part = Part { materials: vec![Some(0)], ..shapes::sphere(1.0, [32, 16]).unwrap().into() };
    let green = Texture::new(Image::new(1, 1, vec![[0, 255, 0, 255]]).unwrap());
    let mut user =
        User::with("green.obj", Asset { materials: vec![green.into()], ..vec![part].into() });
    let is_pink = |[r, g, b, _]: Rgba| r > 150 && g < 100 && b > 100;
    user.act(Action::BackFaces);
    assert!(!is_pink(user.picture()[120 * 320 + 160]));
    user.act(Action::Cut(12));
    assert!(is_pink(user.picture()[120 * 320 + 160]));
}

#[test]
fn a_wide_model_stays_whole_beside_the_view_from_outside() {
    let mut user = User::demo("torus");
    user.act(Action::Outside);
    let outline = user.viewer.stage.copy().outline().unwrap();
    assert!(outline.into_iter().all(|point| (0.0..160.0).contains(&user.pixel_of(point).x)));
}

#[test]
fn a_skinned_model_plays_each_of_its_animations_round_and_round() {
    let file = uvn_testkit::samples::arm().to_string();
    let mut user =
        User::with("arm.gltf", Asset::from_bytes(file.as_bytes(), &Default::default()).unwrap());
    let still = user.picture();
    user.act(Action::Animate);
    user.picture();
    user.now += Duration::from_millis(500);
    let bent = user.picture();
    user.now += Duration::from_secs(2);
    assert!(bent != still && user.picture() == bent, "the animation takes two seconds");
    assert_eq!(user.viewer.state(Action::NextAnimation).unwrap(), "bend");
    user.act(Action::NextAnimation);
    assert_eq!(user.viewer.state(Action::NextAnimation).unwrap(), "swell");
    user.act(Action::Restore);
    assert!(user.picture() == still);
}

#[test]
fn a_moved_joint_keeps_its_move_while_it_plays() {
    let [mut moved, mut unmoved] = [(); 2].map(|()| User::demo("lamp"));
    let step = vector3(3.0, 0.0, 0.0);
    moved.viewer.stage.move_joints(&[0].into(), Affine3::translation(step)).unwrap();
    for user in [&mut moved, &mut unmoved] {
        assert!(user.viewer.stage.advance(1.0).unwrap());
    }
    assert_near(moved.pivot("bulb"), unmoved.pivot("bulb") + step, 1e-9);
}

/// A unit cube about the origin, and one of twice the size 4 along x.
fn two_cubes() -> User {
    let cube = |name: &str, side: f64, x| {
        let place = Affine3::translation(vector3(x, 0.0, 0.0));
        let mesh = shapes::cuboid([side; 3]).unwrap().transformed(place).unwrap();
        Part { name: name.into(), ..mesh.into() }
    };
    User::with("cubes.obj", vec![cube("small", 1.0, 0.0), cube("large", 2.0, 4.0)].into())
}

#[test]
fn hidden_parts_are_neither_drawn_nor_picked_and_keep_their_triangles_numbers() {
    let mut user = two_cubes();
    let [small, large] = [0.0, 4.0].map(|x| user.pixel_of(point3(x, 0.0, 0.0)));
    let (whole, triangle) = (user.picture(), user.viewer.hit(large).unwrap().unwrap().triangle);
    user.click(Held::Nothing, small);
    user.act(Action::HideSelection);
    assert!(user.viewer.hit(small).unwrap().is_none());
    assert_eq!(user.viewer.hit(large).unwrap().unwrap().triangle, triangle);
    assert_eq!([0, 1].map(|row| user.viewer.part_row(row).is_shown), [false, true]);
    let without_small = user.picture();

    user.act(Action::ShowAll);
    assert!(user.picture() == whole);
    user.click(Held::Nothing, large);
    user.act(Action::IsolateSelection);
    assert!(user.picture() == without_small && without_small != whole);
    user.act(Action::Home);
    assert_near(user.pose().target(), point3(4.0, 0.0, 0.0), 0.5);
}

#[test]
fn hiding_a_joint_hides_what_it_carries() {
    let mut user = User::demo("lamp");
    user.click(Held::Nothing, user.upper_arm());
    user.act(Action::HideSelection);
    let rows = (0..user.viewer.part_count()).map(|row| user.viewer.part_row(row));
    let shown: Vec<_> = rows.filter(|row| row.is_shown).map(|row| row.name).collect();
    assert_eq!(shown, ["base", "lower arm"]);
}

#[test]
fn a_section_is_capped_from_either_side_and_the_cap_belongs_to_its_part() {
    for flips in [false, true] {
        let mut user = two_cubes();
        user.act(Action::Section);
        user.act(Action::PlaceSection(4.25));
        if flips {
            user.act(Action::FlipSection);
        }
        user.act(Action::Face(if flips { Side::Left } else { Side::Right }));
        let inside = user.pixel_of(point3(4.25, 0.1, 0.2));
        let hit = user.viewer.hit(inside).unwrap().unwrap();
        assert_eq!((hit.object, hit.triangle), (1, None));
        assert_near(hit.point, point3(4.25, 0.1, 0.2), 0.03);

        user.act(Action::ToggleHidden(1));
        assert!(user.viewer.hit(inside).unwrap().is_none_or(|hit| hit.object == 0));
    }
}

#[test]
fn an_open_part_shows_its_inside_where_it_is_cut() {
    let ball = shapes::sphere(1.0, [32, 16]).unwrap();
    let bowl = ball.corners().zip(ball.triangles()).filter(|([a, ..], _)| a.y < 0.8);
    let bowl = Mesh::new(ball.positions().to_vec(), bowl.map(|(_, it)| *it).collect()).unwrap();
    let default_material = Some(Material { cull: Cull::Back, ..Material::default() });
    let mut user = User::with("bowl.glb", Asset { default_material, ..bowl.into() });
    user.act(Action::Section);
    user.act(Action::Face(Side::Right));
    let hit = user.viewer.hit(user.pixel_of(Point3::origin())).unwrap().unwrap();
    assert_near(hit.point, point3(-1.0, 0.0, 0.0), 0.05);
}

#[test]
fn the_ruler_snaps_to_corners_and_a_third_click_starts_anew() {
    let mut user = two_cubes();
    user.act(Action::Measure);
    let inward = Vector2::new(0.0, 2.0);
    user.click(Held::Nothing, user.pixel_of(point3(0.5, 0.5, 0.5)) + inward);
    user.click(Held::Nothing, at(1, 1));
    assert_eq!(user.viewer.measured().unwrap(), "Click the second point");
    user.click(Held::Nothing, user.pixel_of(point3(5.0, 1.0, 1.0)) + inward);
    assert_eq!(user.viewer.measured().unwrap(), "Distance 4.555 (x 4.500, y 0.500, z 0.500)");
    user.click(Held::Nothing, user.pixel_of(point3(4.0, 0.0, 1.0)));
    assert_eq!(user.viewer.measured().unwrap(), "Click the second point");
    assert_eq!(user.viewer.selected(), None);
    user.act(Action::Measure);
    assert_eq!(user.viewer.measured(), None);
}

#[test]
fn the_up_axis_stands_the_model_anew_and_comes_round_again() {
    let mut user = User::demo("teapot");
    let home = user.pose();
    user.act(Action::UpAxis);
    assert!(user.pose().v().z > 0.9);
    for _ in 0..6 {
        user.act(Action::UpAxis);
    }
    assert_eq!(user.pose(), home);
}

#[test]
fn exposure_changes_the_model_and_not_the_overlays() {
    let mut user = two_cubes();
    user.act(Action::Grid);
    user.act(Action::Section);
    user.act(Action::PlaceSection(4.0));
    let index = |pixel: Pixel| pixel.y as usize * 320 + pixel.x as usize;
    let [cap, face] = [4.0, 0.0].map(|x| index(user.pixel_of(point3(x, 0.0, 0.0))));
    let plain = user.picture();
    for factor in [0.25, 4.0] {
        user.act(Action::SetExposure(factor));
        let exposed = user.picture();
        assert_eq!(exposed[cap], plain[cap]);
        assert_eq!(exposed[face][0] > plain[face][0], factor > 1.0);
        assert!(exposed[220 * 320..] == plain[220 * 320..], "only the grid is there");
    }
}

#[test]
fn seeking_stops_the_animation_at_that_time() {
    let [mut sought, mut played] = [(); 2].map(|()| User::demo("lamp"));
    sought.act(Action::Animate);
    sought.act(Action::Seek(1.5));
    played.viewer.stage.advance(1.5).unwrap();
    assert!(sought.picture() == played.picture());
    assert_eq!(sought.viewer.due(sought.now), None);
    assert_eq!(sought.viewer.time_dial().map(|it| (it.value, it.range)), Some((1.5, 0.0..=9.0)));
}
