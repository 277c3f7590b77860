//! Triangulations of polygons with holes, and of faces; and prisms over the polygons.

#![no_main]

use uvn_fuzz::Points;
use uvn_testkit::surfaces::polygons::{
    check_extrusion, checked, checked_face, has_crossing, is_simple, opened, polygon,
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    run(bytes);
});

fn run(bytes: &[u8]) -> Option<()> {
    let mut input = Points::new(bytes)?;
    let axis = usize::from(input.byte()? % 3);
    let ring = || input.byte().map(|length| input.up_to(usize::from(length % 16)));
    let rings: Vec<_> =
        std::iter::from_fn(ring).take_while(|ring| ring.len() >= 3).take(4).collect();
    let outline = rings.get(..1)?;

    let face = checked_face(&outline[0], axis);
    assert!(face.is_ok() || checked(outline).is_err() || has_crossing(outline), "{outline:?}");
    let (outcome, is_simple) = (checked(&rings), is_simple(&rings));
    assert_eq!(polygon(&rings).is_simple(), is_simple, "{rings:?}");
    if let Ok(triangles @ [_, ..]) = outcome.as_deref() {
        check_extrusion(&rings, triangles.len());
    }
    if is_simple {
        assert_eq!(outcome.unwrap().len(), opened(&rings).concat().len() + 2 * rings.len() - 4);
    }
    Some(())
}
