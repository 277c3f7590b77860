use fearless_simd::{dispatch, f32x16, prelude::SimdInto};
use proptest::prelude::*;
use uvn_kernel::prelude::*;
use uvn_kernel::simd::{IntLanes, Lanes};

use crate::strategies::*;

const AWKWARD: [f32; 16] = [
    0.0,
    -0.0,
    0.5,
    1.5,
    2.5,
    -2.5,
    1.0,
    -1.0,
    1e-45,
    4e6,
    -4e6,
    0.1,
    f32::MAX,
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::NAN,
];

#[inline(always)]
fn every_operation<L: Lanes>(a: L, b: L) -> [L; 10] {
    let whole = a.within(-4e6, 4e6).round_to_int();
    let other = b.within(-4e6, 4e6).round_to_int();
    let mixed =
        (whole * other + whole.shift_left(3) - other.shift_right(2)).least(whole).greatest(other);
    let code = ClipVolume::<OneToZero, f32>::new().outcodes_of_lanes([a, b, a * 0.5, b.abs()]);
    let chosen = L::select(a.less_or_equal(b) & !a.less(b), a, -b);
    [
        a.at_least(b),
        a.at_most(b),
        a.sqrt() / b,
        a * b + a,
        chosen,
        whole.to_f32(),
        a.floor(),
        a.within(-4e6, 4e6).truncate().to_f32(),
        mixed.to_f32(),
        code.to_f32(),
    ]
}

#[test]
fn sixteen_lanes_give_the_bits_of_one_on_every_instruction_set() {
    let bits = |value: f32| (!value.is_nan()).then_some(value.to_bits());
    for (set, b) in
        InstructionSet::available().into_iter().flat_map(|set| AWKWARD.map(|b| (set, b)))
    {
        let wide = dispatch!(set.level(), simd => {
            every_operation::<f32x16<_>>(AWKWARD.simd_into(simd), b.simd_into(simd)).map(|lanes| *lanes)
        });
        for (lane, a) in AWKWARD.into_iter().enumerate() {
            assert_eq!(
                wide.map(|lanes| bits(lanes[lane])),
                every_operation(a, b).map(bits),
                "{a} {b} {}",
                set.name()
            );
        }
    }
    assert_eq!(
        [0.5f32, 1.5, 2.5, -2.5, -2.6].map(|value| value.round_to_int().0),
        [0, 2, 2, -2, -3]
    );
}

#[test]
fn caps_parse() {
    assert_eq!("baseline".parse(), Ok(InstructionSet::available()[0]));
    assert_eq!("best".parse::<InstructionSet>().ok(), InstructionSet::available().pop());
    assert_ne!("avx2".parse::<InstructionSet>().unwrap().name(), "avx512");
    assert_eq!("fast".parse::<InstructionSet>(), Err(Error::UnknownInstructionSet));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn batches_give_the_bits_of_single_points(m in affine(), camera in camera(), points in proptest::collection::vec(point(), 0..70)) {
        let (small, projective) = (m.cast::<f32>(), camera.view_projection(ZeroToOne).cast::<f32>());
        let rounded: Vec<_> = points.iter().map(|point| point.cast::<f32>()).collect();
        for set in InstructionSet::available() {
            let (mut precise, mut moved) = (points.clone(), rounded.clone());
            let mut projected = vec![Homogeneous3::from([0.0; 4]); points.len()];
            m.apply_to_points(&points, &mut precise, set)?;
            small.apply_to_points(&rounded, &mut moved, set)?;
            projective.apply_to_points(&rounded, &mut projected, set)?;
            assert!(precise.into_iter().eq(points.iter().map(|&point| m * point)));
            assert!(moved.into_iter().eq(rounded.iter().map(|&point| small * point)));
            assert!(projected.into_iter().eq(rounded.iter().map(|&point| projective * point)));
            assert_eq!(m.apply_to_points(&points, &mut [], set).is_ok(), points.is_empty());
        }
    }

    #[test]
    fn outcodes_of_lanes_are_the_plain_ones(point in numbers(), plane in numbers()) {
        let (volume, point) = (ClipVolume::<MinusOneToOne, f32>::new().with_plane(ClipPlane::new(plane)?.cast())?, point.map(|value| value as f32));
        assert_eq!(volume.outcodes_of_lanes(point).0, i32::from(volume.outcode(point.into()).bits()));
    }
}
