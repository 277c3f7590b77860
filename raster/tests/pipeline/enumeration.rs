//! Every triangle on small sub-pixel lattices, each in a cell of its own, by every renderer.

use itertools::{Itertools, iproduct};
use uvn_raster::prelude::*;

use crate::coverage::{FOUR_PLACES, Fixed, covers, in_world, tally};
use crate::setups::{on_black, pixel_camera, unlit};

const SIDE: u32 = 1024;
const CENTER: i64 = 128;

type Corners = [Fixed; 3];

/// A triangle, and those that are drawn to cover it.
type Case<const N: usize> = (Corners, [Corners; N]);

/// The points with these coordinates on both axes.
struct Lattice(Vec<i64>);

impl Lattice {
    fn stepping(first: i64, step: i64, count: i64) -> Self {
        Self((0..count).map(|i| first + i * step).collect())
    }

    fn points(&self) -> impl Iterator<Item = Fixed> + Clone {
        iproduct!(&self.0, &self.0).map(|(&x, &y)| [x, y])
    }

    /// In every order, the flat ones among them.
    fn triangles(&self) -> impl Iterator<Item = Corners> {
        iproduct!(self.points(), self.points(), self.points()).map(Corners::from)
    }

    fn check_each_triangle(&self, samples: Samples) {
        let opaque =
            |mesh: &Mesh| on_black([Object::new(mesh).with_material(unlit(Color::gray(0.25)))]);
        self.check(self.triangles().map(|whole| (whole, [whole])), samples, opaque);
    }

    /// Checks that each sample of each cell is lit once if its triangle covers it, and else not.
    fn check<const N: usize>(
        &self,
        cases: impl Iterator<Item = Case<N>>,
        samples: Samples,
        scene_of: impl Fn(&Mesh) -> Scene,
    ) {
        // An odd side puts cells in every place relative to blocks and tiles.
        let cell = (self.0.last().unwrap() / 256 + 1) | 1;
        let across = i64::from(SIDE) / cell;
        let corner_of = |index: usize| [index as i64 % across * cell, index as i64 / across * cell];
        let places = match samples {
            Samples::One => vec![[CENTER; 2]],
            Samples::Four => FOUR_PLACES.map(|place| place.map(|v| i64::from(v) * 32)).to_vec(),
        };
        let shade = |covered| Color::gray(0.25 * covered as f32 / places.len() as f32).to_srgba();
        let shades: Vec<_> = (0..=places.len()).map(shade).collect();

        for batch in &cases.chunks((across * across) as usize) {
            let (batch, mut points): (Vec<_>, _) = (batch.collect(), Vec::new());
            let mut expected = Image::from_fn(SIDE, SIDE, |_, _| shades[0]).unwrap();
            for (index, (whole, parts)) in batch.iter().enumerate() {
                let [left, top] = corner_of(index);
                let placed = |&[x, y]: &Fixed| in_world([x + left * 256, y + top * 256]);
                points.extend(parts.as_flattened().iter().map(placed));
                for (y, x) in iproduct!(0..cell, 0..cell) {
                    let is_covered =
                        |at: &&Fixed| covers(*whole, [x * 256 + at[0], y * 256 + at[1]]);
                    expected.pixels_mut()[((top + y) * i64::from(SIDE) + left + x) as usize] =
                        shades[places.iter().filter(is_covered).count()];
                }
            }
            let triangles =
                (0..points.len() as u32).tuples::<(_, _, _)>().map(Into::into).collect();
            for (renderer, picture) in
                pictures(&scene_of(&Mesh::new(points, triangles).unwrap()), samples)
            {
                let wrong =
                    picture.pixels().iter().zip(expected.pixels()).position(|(a, b)| a != b);
                let case = wrong.map(|pixel| {
                    let [x, y] = [pixel as i64 % i64::from(SIDE), pixel as i64 / i64::from(SIDE)];
                    batch.get((y / cell * across + x / cell) as usize)
                });
                assert_eq!(case, None, "{renderer:?}");
            }
        }
    }
}

/// By the reference, and by the tiled renderer on each instruction set.
fn pictures(scene: &Scene, samples: Samples) -> impl Iterator<Item = (Renderer, Image)> {
    let tiled =
        InstructionSet::available().into_iter().map(|set| Renderer::new().with_instructions(set));
    tiled.chain([Renderer::reference()]).map(move |mut renderer| {
        let mut frame = Frame::new(SIDE, SIDE).unwrap().with_samples(samples);
        renderer.render(scene, &pixel_camera(SIDE), &mut frame).unwrap();
        (renderer, frame.into_color())
    })
}

#[test]
fn every_triangle_on_quarter_pixels_covers_what_the_rule_says() {
    Lattice::stepping(CENTER, 64, 9).check_each_triangle(Samples::One);
}

#[test]
fn every_triangle_a_sub_pixel_from_the_centres_covers_what_the_rule_says() {
    Lattice(vec![127, 128, 129, 256, 383, 384, 385]).check_each_triangle(Samples::One);
}

#[test]
fn every_triangle_across_many_blocks_covers_what_the_rule_says() {
    Lattice::stepping(CENTER, 6 * 256, 4).check_each_triangle(Samples::One);
}

#[test]
fn every_triangle_on_eighths_of_a_pixel_covers_its_share_of_four_samples() {
    Lattice::stepping(32, 32, 7).check_each_triangle(Samples::Four);
}

#[test]
fn every_triangle_split_in_three_lights_each_of_its_samples_once() {
    let lattice = Lattice::stepping(CENTER, 128, 5);
    let turn = |[a, b, c]: Corners| (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
    let splits = iproduct!(lattice.triangles(), lattice.points())
        .map(|([a, b, c], at)| ([a, b, c], [[a, b, at], [b, c, at], [c, a, at]]))
        .filter(|&(whole, parts)| {
            parts.map(|part| turn(part).abs()).iter().sum::<i64>() == turn(whole).abs()
        })
        .filter(|&(whole, _)| turn(whole) != 0);
    lattice.check(splits, Samples::One, tally);
}
