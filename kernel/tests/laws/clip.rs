use proptest::prelude::*;
use uvn_kernel::prelude::*;

use crate::strategies::*;
use uvn_testkit::clipping::{check_segment, check_triangle};

/// On either side of the eye, and often exactly on a plane.
fn corner() -> impl Strategy<Value = [f64; 4]> {
    prop_oneof![3 => numbers(), 1 => proptest::array::uniform((-2..=2).prop_map(f64::from))]
}

#[test]
fn outcodes_name_the_planes_of_each_depth_range() {
    let volume = ClipVolume::<MinusOneToOne>::new();
    let code = |point: [f64; 4]| volume.outcode(point.into());
    assert_eq!(code([2.0, -2.0, -2.0, 2.0]), Outcode::INSIDE);
    assert_eq!(code([-3.0, 3.0, -3.0, 2.0]), Outcode::LEFT | Outcode::TOP | Outcode::NEAR);
    assert_eq!(code([3.0, -3.0, 3.0, 2.0]), Outcode::RIGHT | Outcode::BOTTOM | Outcode::FAR);
    assert_eq!(code([0.0, 0.0, 0.0, -1.0]).bits(), 0x3f);
    assert_eq!(code([f64::NAN, 0.0, 0.0, 1.0]), Outcode::LEFT | Outcode::RIGHT);
    assert_eq!(ClipVolume::<ZeroToOne>::new().outcode([0.0, 0.0, -0.5, 1.0].into()), Outcode::NEAR);
    assert_eq!(ClipVolume::<OneToZero>::new().outcode([0.0, 0.0, -0.5, 1.0].into()), Outcode::FAR);
    assert_eq!(
        volume.with_guard_band(4.0, 2.0).unwrap().outcode([3.0, 3.0, 0.0, 1.0].into()),
        Outcode::TOP
    );

    assert_eq!(Outcode::verdict([Outcode::INSIDE; 2]), Verdict::Accept);
    assert_eq!(Outcode::verdict([Outcode::LEFT, Outcode::LEFT | Outcode::TOP]), Verdict::Reject);
    assert_eq!(Outcode::verdict([Outcode::LEFT, Outcode::TOP]), Verdict::Clip);
}

#[test]
fn bad_input_names_its_cause() {
    let (volume, fine) = (ClipVolume::<ZeroToOne>::new(), Homogeneous3::new(0.0, 0.0, 0.0, 1.0));
    assert_eq!(volume.clip_polygon([fine, fine, [f64::NAN; 4].into()]), Err(Error::NotFiniteAt(2)));
    assert_eq!(
        volume.clip_segment(fine, [f64::MAX; 4].into()),
        Err(Error::Overflow("corner to clip"))
    );
    assert_eq!(ClipPlane::<ZeroToOne>::new([0.0; 4]), Err(Error::ZeroLength("clip plane")));
    let plane = ClipPlane::new([1.0; 4]).unwrap();
    let nine = (0..9).try_fold(volume, |volume, _| volume.with_plane(plane));
    assert_eq!(nine, Err(Error::TooMany { what: "extra clip planes", limit: 8 }));
}

#[test]
fn a_distant_end_costs_no_precision() {
    let (near, far) =
        (Homogeneous3::new(-2.0, 0.25, 0.5, 1.0), Homogeneous3::new(1e20, 0.25, 0.5, 1e20));
    let kept = ClipVolume::<ZeroToOne>::new().clip_segment(far, near).unwrap().unwrap();
    assert_near!(kept.ends[1].to_array()[..], [-1.5, 0.25, 0.5, 1.5][..]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn exactly_the_inner_part_of_a_triangle_is_kept(corners in [corner(), corner(), corner()], plane in numbers()) {
        check_triangle(&ClipVolume::<MinusOneToOne>::new(), corners, 0.0);
        check_triangle(&ClipVolume::<ZeroToOne>::new().with_guard_band(4.0, 2.0)?, corners, 0.0);
        check_triangle(&ClipVolume::<OneToZero>::new().with_guard_band(8.0, 8.0)?.with_plane(ClipPlane::new(plane)?)?, corners, 0.0);
    }

    #[test]
    fn a_shared_edge_gets_bit_equal_cuts([a, b, c, d] in [numbers(), numbers(), numbers(), numbers()], plane in numbers()) {
        let volume = ClipVolume::<MinusOneToOne>::new().with_guard_band(4.0, 4.0)?.with_plane(ClipPlane::new(plane)?)?;
        let [a, b, c, d] = [a, b, c, d].map(Homogeneous3::<Clip<MinusOneToOne>>::from);
        let on_edge = |triangle: [_; 3]| {
            let kept = volume.clip_polygon(triangle.into_iter().zip([0.0, 0.0, 1.0])).unwrap();
            kept.iter().filter(|vertex| vertex.attributes == 0.0).map(|vertex| vertex.position).collect::<Vec<_>>()
        };
        let ends = volume.clip_segment(a, b)?.map_or(Vec::new(), |segment| segment.ends.to_vec());
        for cuts in [on_edge([a, b, c]), on_edge([b, a, d])] {
            assert!(cuts.len() == ends.len() && ends.iter().all(|end| cuts.contains(end)), "{cuts:?} {ends:?}");
        }
    }

    #[test]
    fn exactly_the_inner_part_of_a_segment_is_kept(a in corner(), b in corner()) {
        check_segment(&ClipVolume::<ZeroToOne>::new().with_guard_band(4.0, 4.0)?, [a, b], 0.0);
    }

    #[test]
    fn a_world_plane_keeps_its_sides_in_clip_space(camera in camera(), on in point(), normal in vector(), p in point()) {
        let (plane, to_clip) = (Plane::new(on, normal)?, camera.view_projection(OneToZero));
        let value = ClipPlane::from_plane(plane, to_clip)?.boundary_value(to_clip * p);
        assert_eq!(Sign::of(value), Sign::of(plane.signed_distance(p)));
    }
}
