use uvn_raster::kernel::shapes::{self, Platonic};
use uvn_raster::prelude::*;

use crate::setups::*;
use uvn_testkit::random::Random;

/// In 1/256 of a pixel, from the frame's corner.
pub(crate) type Fixed = [i64; 2];

/// The standard places of four samples, in eighths of a pixel from its corner.
pub(crate) const FOUR_PLACES: [[i32; 2]; 4] = [[3, 1], [7, 3], [1, 5], [5, 7]];

pub(crate) fn in_world([x, y]: Fixed) -> Point3 {
    at(x as f64 / 256.0, y as f64 / 256.0, 0.0)
}

/// The top-left rule: a sample a hair to the right and a far smaller hair down is on no edge.
pub(crate) fn covers([a, b, c]: [Fixed; 3], sample: Fixed) -> bool {
    let side = |p: Fixed, q: Fixed| {
        let [x, y] = [((sample[0] - p[0]) << 32) + (1 << 16), ((sample[1] - p[1]) << 32) + 1];
        ((q[0] - p[0]) * y - (q[1] - p[1]) * x).signum()
    };
    (side(a, b) + side(b, c) + side(c, a)).abs() == 3
}

/// Mostly on a grid of quarter pixels, where every kind of tie happens.
fn vertex(random: &mut Random) -> Fixed {
    let step = random.one_of(&[1, 64, 64, 128]);
    [(); 2].map(|()| i64::from(random.whole(-1024..9216) / step * step))
}

fn check(object: Object, expected: impl Fn(Fixed) -> bool) {
    let frame = draw(&on_black([object]));
    let expected = Image::from_fn(SIDE, SIDE, |x, y| {
        expected([x, y].map(|pixel| i64::from(pixel) * 256 + 128))
    })
    .unwrap();
    assert_eq!(frame.objects().unwrap().map(|id| id != 0).pixels(), expected.pixels());
}

/// Light that adds up, so that a sample drawn twice is brighter.
pub(crate) fn tally(mesh: &Mesh) -> Scene {
    on_black([Object::new(mesh)
        .with_material(Material { alpha: AlphaMode::Add, ..unlit(Color::gray(0.25)) })])
}

#[test]
fn triangles_cover_the_centres_inside_them_and_on_their_top_and_left_edges() {
    let mut random = Random::new(1);
    for _ in 0..400 {
        let [a, b, c] = [(); 3].map(|()| vertex(&mut random));
        let inside = |sample| covers([a, b, c], sample);
        check(Object::new(built(Topology::Triangles, [a, b, c].map(in_world))), inside);
    }
}

#[test]
fn lines_follow_the_diamond_exit_rule() {
    let mut random = Random::new(2);
    for round in 0..1500 {
        let start = vertex(&mut random);
        let nearby = start.map(|value| value + i64::from(random.whole(-12..13)) * 64);
        let end = if round % 3 == 0 { vertex(&mut random) } else { nearby };
        let leaves_diamond = |center: Fixed| {
            // Both ends move by (−ε, −ε²). Turned by 45°, the open diamond is an open square.
            let turned = |p: Fixed| {
                let [x, y] = [
                    (i128::from(p[0] - center[0]) << 40) - (1 << 20),
                    (i128::from(p[1] - center[1]) << 40) - 1,
                ];
                [x + y, x - y]
            };
            let (p, q, reach) = (turned(start), turned(end), 128 << 40);
            let boxes_meet = (0..2).all(|i| p[i].min(q[i]) < reach && p[i].max(q[i]) > -reach);
            let line_meets = (p[0] * q[1] - p[1] * q[0]).abs()
                < reach * ((q[0] - p[0]).abs() + (q[1] - p[1]).abs());
            boxes_meet && line_meets && q.iter().any(|value| value.abs() >= reach)
        };
        check(Object::new(built(Topology::Lines, [start, end].map(in_world))), leaves_diamond);
    }
}

#[test]
fn wide_lines_and_large_points_have_their_size() {
    let style = Style { line_width: 3.0, point_size: 4.0, ..Style::default() };
    let pixel = |center: Fixed| center.map(|value| value / 256);
    let line = Object::new(built(Topology::Lines, [at(2.5, 10.5, 0.0), at(22.5, 10.5, 0.0)]));
    check(line.with_style(style), |center| matches!(pixel(center), [2..22, 9..12]));
    // The square's sides pass through centres, and it owns those on its top and left.
    let point = Object::new(built(Topology::Points, [at(6.5, 7.5, 0.0), at(-1.0, 20.0, 0.0)]));
    check(point.with_style(style), |center| matches!(pixel(center), [4..8, 5..9] | [0, 18..22]));
}

#[test]
fn triangles_that_share_edges_cover_each_sample_once() {
    let mut random = Random::new(3);
    for samples in [Samples::One, Samples::Four].into_iter().cycle().take(40) {
        let grid = shapes::grid([64.0; 2], [16; 2]).unwrap();
        let step = random.one_of(&[2.0, 8.0, 1e6]);
        let mut jitter = |value: f64| value + (random.within(0.9) * step).round() / step;
        let points = grid
            .positions()
            .iter()
            .map(|p| at(jitter(p.x + 16.5), jitter(p.y + 16.5), 0.0))
            .collect();
        let mesh = Mesh::new(points, grid.triangles().to_vec()).unwrap();
        let frame = render(
            &tally(&mesh),
            &pixel_camera(SIDE),
            Frame::new(SIDE, SIDE).unwrap().with_samples(samples),
        );
        assert!(frame.color().pixels().iter().all(|&pixel| pixel == Color::gray(0.25).to_srgba()));
    }
}

#[test]
fn from_inside_a_closed_mesh_each_sample_is_covered_once_at_any_field_of_view() -> Result<(), Error>
{
    let mut random = Random::new(4);
    let rooms = [
        Platonic::Tetrahedron.mesh(3.0)?,
        shapes::cuboid([2.0, 3.0, 900.0])?,
        shapes::sphere(1.5, [24, 12])?,
    ];
    for (room, fov) in
        rooms.iter().flat_map(|room| [0.05, 1.0, 30.0, 90.0, 150.0, 179.0].map(|fov| (room, fov)))
    {
        for samples in [Samples::One, Samples::Four, Samples::One] {
            let eye = Point3::origin() + random.vector(0.4);
            let corner = room.positions()[random.whole(0..4) as usize];
            let pose =
                Pose::look_at(eye, random.one_of(&[corner, Point3::origin()]), random.direction())?;
            let camera =
                Camera::new(pose, Lens::perspective(degrees(fov), 1.3, 1e-4, f64::INFINITY)?);
            let frame = Frame::new(91, 70)?.with_samples(samples).with_ids();
            let opaque = render(&Scene::from(room), &camera, frame.clone());
            assert!(!opaque.ids().unwrap().pixels().contains(&0), "a hole at {fov}°");
            let counted = render(&tally(room), &camera, frame);
            assert!(
                counted.color().pixels().iter().all(|&pixel| pixel == Color::gray(0.25).to_srgba()),
                "at {fov}°"
            );
        }
    }
    Ok(())
}

#[test]
fn four_samples_lie_at_the_standard_places() {
    // A sliver of a column or a row catches the one sample in it.
    for (x, y) in (0..8).flat_map(|x| (0..8).map(move |y| (x, y))) {
        let point =
            built(Topology::Points, [at(4.0 + f64::from(x) / 8.0, 4.0 + f64::from(y) / 8.0, 0.0)]);
        let speck = Object::new(&point)
            .with_material(unlit(Color::WHITE))
            .with_style(Style { point_size: 0.1, ..Style::default() });
        let frame = render(
            &on_black([speck]),
            &pixel_camera(SIDE),
            Frame::new(SIDE, SIDE).unwrap().with_samples(Samples::Four),
        );
        assert_eq!(
            color_at(&frame, 4, 4),
            Color::gray(if FOUR_PLACES.contains(&[x, y]) { 0.25 } else { 0.0 }).to_srgba()
        );
    }
}

#[test]
fn a_clip_plane_and_its_opposite_keep_complementary_pixels() {
    let mut random = Random::new(5);
    for _ in 0..30 {
        let (point, normal) = (at(16.0, 16.0, 0.0) + random.vector(9.0), random.direction());
        let [front, back] = [normal, -normal].map(|normal| {
            draw(&Scene {
                clip_planes: vec![Plane::new(point, normal).unwrap()],
                ..Scene::from(&sheet(0.0))
            })
        });
        for (x, y) in (0..SIDE).flat_map(|x| (0..SIDE).map(move |y| (x, y))) {
            let [in_front, behind] =
                [&front, &back].map(|frame| frame.ids().unwrap().get(x, y) != Some(0));
            let height = normal.dot(at(f64::from(x) + 0.5, f64::from(y) + 0.5, 0.0) - point);
            assert!(in_front != behind && (height.abs() < 0.01 || in_front == (height > 0.0)));
        }
    }
}
