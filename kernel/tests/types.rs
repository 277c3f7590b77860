//! Wrong geometry does not compile.

#[test]
#[rustversion::attr(not(stable(1.100)), ignore = "needs Rust 1.100, whose messages are pinned")]
fn wrong_geometry_does_not_compile() {
    trybuild::TestCases::new().compile_fail("tests/compile_fail/*.rs");
}
