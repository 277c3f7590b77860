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
#[cfg(feature = "serde")]
fn serde_checks_shapes_and_cameras() -> Result<(), Box<dyn std::error::Error>> {
    fn refusal<V: serde::de::DeserializeOwned>(text: &str) -> String {
        serde_json::from_str::<V>(text).err().unwrap().to_string()
    }
    let text = "[[[[0.0,0.0],[2.0,0.0],[0.0,1.0]]]]";
    let shape: MultiPolygon = serde_json::from_str(text)?;
    assert_eq!(serde_json::to_string(&shape)?, text);
    assert_eq!(serde_json::to_string(&shape.bounds()?)?, r#"{"min":[0.0,0.0],"max":[2.0,1.0]}"#);
    assert!(refusal::<Polygon>("[[]]").contains("no points"));
    assert!(refusal::<Aabb2>(r#"{"min":[0,2],"max":[1,1]}"#).contains("reversed"));

    let pose = r#"{"eye":[0,0,0],"u":[1,0,0],"v":[0,1,0],"n":[0,0,-1],"target_distance":1}"#;
    assert!(refusal::<Pose>(pose).contains("not a rotation"));
    let lens = r#"{"projection":"perspective","window":{"min":[0,0],"max":[1,1]},"near":0}"#;
    assert!(refusal::<Lens>(lens).contains("near distance"));
    Ok(())
}

#[test]
fn values_print_with_the_precision_asked_for() {
    let (point, step) = (point2(1.0, 2.5).extend(-3.0), vector3(2.0, 3.0, 4.0));
    assert_eq!(
        format!("{point} {:.2} {}", point.xy(), degrees(90.0)),
        "(1, 2.5, -3) (1.00, 2.50) 90°"
    );
    assert_eq!(Affine2::translation(step.xy()).to_string(), "((1, 0, 2), (0, 1, 3), (0, 0, 1))");
    assert_eq!(step.component_mul(step).component_div([2.0; 3]), vector3(2.0, 4.5, 8.0));
}

#[test]
#[cfg(feature = "glam")]
fn glam_agrees() -> Result<(), Error> {
    let turn = Rotation::new(vector3(1.0, 2.0, 3.0).normalize()?, degrees(40.0))?;
    let (m, p) = (Affine3::translation(vector3(4.0, 5.0, 6.0)) * turn, point3(1.0, -2.0, 0.5));
    assert_near!(Point3::from(glam::DMat4::from(m).transform_point3(p.into())), m * p);
    assert_near!(Point3::from(glam::DAffine3::from(m).transform_point3(p.into())), m * p);
    assert_near!(Point3::from(glam::DQuat::from(turn) * glam::DVec3::from(p)), turn * p);
    assert_near!(Rotation::try_from(glam::DQuat::from(turn))? * p, turn * p);
    assert_eq!(Affine3::from(glam::Affine3A::from(m.cast::<f32>())), m.cast::<f32>());
    assert_eq!(Affine3::try_from(glam::Mat4::from(m.cast::<f32>()))?, m.cast::<f32>());
    assert_eq!(<Affine2>::try_from(glam::DMat3::ZERO), Err(Error::NotAffine));
    Ok(())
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
    #[cfg(feature = "serde")]
    fn a_camera_survives_serde_bit_for_bit(camera in camera()) {
        assert_eq!(serde_json::from_str::<Camera>(&serde_json::to_string(&camera)?)?, camera);
    }

    #[test]
    fn nalgebra_agrees(m in affine(), rotation in rotation(), p in point(), v in vector()) {
        let (matrix, quaternion) = (nalgebra::Matrix4::from(m), nalgebra::UnitQuaternion::from(rotation));
        assert_near!(Point3::from(matrix.transform_point(&p.into())), m * p);
        assert_near!(Vector3::from(quaternion * nalgebra::Vector3::from(v)), rotation * v);
        assert_eq!((matrix.try_into()?, quaternion.into()), (m, rotation));
    }
}
