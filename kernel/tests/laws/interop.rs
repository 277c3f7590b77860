use proptest::prelude::*;
use uvn_kernel::prelude::*;

use crate::strategies::*;

#[test]
fn points_are_plain_memory() {
    let points = [Point3::<Model, f32>::new(1.0, 2.0, 3.0); 2];
    assert_eq!(bytemuck::cast_slice::<_, f32>(&points), [1.0, 2.0, 3.0, 1.0, 2.0, 3.0]);
    assert_eq!(format!("{:?}", vector2(1.0, 2.5)), "Vector(1.0, 2.5)");
}

#[test]
fn matrices_are_read_in_either_order_and_checked() {
    let rows = [[1.0, 2.0, 3.0], [4.0, 5.0, 6.0], [0.0, 0.0, 1.0]];
    let affine = Affine2::<World>::from_rows(rows).unwrap();
    assert_eq!(affine * point2(1.0, 0.0), point2(4.0, 10.0));
    assert_eq!(affine.to_columns(), [[1.0, 4.0, 0.0], [2.0, 5.0, 0.0], [3.0, 6.0, 1.0]]);
    assert_eq!(Affine2::<World>::from_columns(rows), Err(Error::NotAffine));
    assert_eq!(Projective::<World>::from_rows([[f64::NAN; 4]; 4]), Err(Error::NotFinite("matrix")));
}

#[test]
#[cfg(feature = "serde")]
fn serde_writes_plain_lists() {
    let value = (point2(1.0, 2.0), Affine2::translation(vector2(3.0, 4.0)));
    let text = serde_json::to_string(&value).unwrap();
    assert_eq!(text, "[[1.0,2.0],[[1.0,0.0,3.0],[0.0,1.0,4.0],[0.0,0.0,1.0]]]");
    assert_eq!(serde_json::from_str(&text).ok(), Some(value));
    assert!(serde_json::from_str::<Affine2>("[[1,0,0],[0,1,0],[1,0,1]]").is_err());
}

#[test]
#[cfg(feature = "mint")]
fn mint_converts_both_ways() {
    let (point, affine) = (point3(1.0, 2.0, 3.0), Affine3::translation(vector3(4.0, 5.0, 6.0)));
    assert_eq!(mint::Point3::from(point).y, 2.0);
    assert_eq!(Point3::from(mint::Point3::from(point)), point);
    assert_eq!(mint::ColumnMatrix4::from(affine).w.x, 4.0);
    assert_eq!(mint::ColumnMatrix4::from(affine).try_into(), Ok(affine));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn nalgebra_agrees(m in affine(), rotation in rotation(), p in point(), v in vector()) {
        let (matrix, quaternion) = (nalgebra::Matrix4::from(m), nalgebra::UnitQuaternion::from(rotation));
        assert_near!(Point3::from(matrix.transform_point(&p.into())), m * p);
        assert_near!(Vector3::from(quaternion * nalgebra::Vector3::from(v)), rotation * v);
        assert_eq!((matrix.try_into()?, quaternion.into()), (m, rotation));
    }
}
