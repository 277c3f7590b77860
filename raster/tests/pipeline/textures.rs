use uvn_raster::Sampler;
use uvn_raster::prelude::*;

use crate::setups::*;
use uvn_testkit::random::Random;

fn textured(texture: Texture) -> Frame {
    draw(&on_black([Object::new(sheet(0.0))
        .with_material(Material { shading: Shading::Unlit, ..texture.into() })]))
}

#[test]
fn a_texel_a_pixel_gives_the_image_back_the_right_way_up_with_any_filter() -> Result<(), Error> {
    let mut random = Random::new(1);
    let image = Image::from_fn(SIDE, SIDE, |x, y| {
        [(x + 8 * y) as u8, random.whole(0..256) as u8, y as u8, 255]
    })?;
    for filter in [Filter::Nearest, Filter::Bilinear, Filter::Trilinear] {
        let mut texture = Texture::new(image.clone());
        texture.sampler.filter = filter;
        assert_eq!(textured(texture).color().compare(&image, 0)?.pixels, 0, "{filter:?}");
    }
    Ok(())
}

#[test]
fn each_wrap_mode_continues_the_image_as_it_says() -> Result<(), Error> {
    let mut texture = Texture::new(Image::new(
        3,
        1,
        [0.0, 0.5, 1.0].map(|level| Color::gray(level).to_srgba()).to_vec(),
    )?);
    for (wrap, texels, at_the_edge) in [
        (Wrap::Repeat, [1, 2, 0, 1, 2, 0, 1], 0.5),
        (Wrap::Clamp, [0, 0, 0, 1, 2, 2, 2], 1.0),
        (Wrap::Mirror, [1, 0, 0, 1, 2, 2, 1], 1.0),
    ] {
        for filter in [Filter::Nearest, Filter::Bilinear] {
            texture.sampler = Sampler { filter, wrap: [wrap; 2] };
            for (column, texel) in (-2_i8..).zip(texels) {
                assert_close(
                    texture.sample([(f32::from(column) + 0.5) / 3.0, 7.3]).to_srgba(),
                    Color::gray(texel as f32 / 2.0),
                );
            }
        }
        assert_close(texture.sample([1.0, 0.5]).to_srgba(), Color::gray(at_the_edge));
        assert!(
            [f32::NAN, f32::INFINITY, -1e30]
                .iter()
                .all(|&wild| (0.0..=1.0).contains(&texture.sample([wild; 2]).r))
        );
    }
    Ok(())
}

#[test]
fn mipmaps_keep_the_mean_light_at_any_size() -> Result<(), Error> {
    for (width, height) in [(2, 2), (16, 4), (7, 5), (1, 13), (33, 1)] {
        let image = Image::from_fn(width, height, |x, y| {
            if (x + y) % 2 == 0 { [255; 4] } else { [0, 0, 0, 255] }
        })?;
        let mean = (width * height).div_ceil(2) as f32 / (width * height) as f32;
        let mut texture = Texture::new(image);
        texture.transform = Affine2::scale(100.0);
        textured(texture)
            .color()
            .pixels()
            .iter()
            .for_each(|&pixel| assert_close(pixel, Color::gray(mean)));
    }
    Ok(())
}

#[test]
fn the_level_follows_the_longer_step() -> Result<(), Error> {
    // Level 0 is white at this place and level 1 is grey, so the level shows as a shade.
    let stripes =
        Texture::new(Image::from_fn(
            8,
            8,
            |x, _| if x % 2 == 0 { [255; 4] } else { [0, 0, 0, 255] },
        )?);
    for (texels, level) in [(0.5, 0.0), (1.0, 0.0), (1.25, 0.322), (1.5, 0.585), (2.0, 1.0)] {
        for steps in
            [[[texels / 8.0, 0.0], [0.0, 0.01]], [[0.0; 2], [texels * 0.075, texels * 0.1]]]
        {
            assert!(
                (stripes.sample_over([0.0625, 0.5], steps).r - (1.0 - level / 2.0)).abs() < 0.003
            );
        }
    }
    Ok(())
}

#[test]
fn an_emissive_texture_glows_in_the_dark() -> Result<(), Error> {
    let emissive_texture = Some(Texture::new(Image::new(1, 1, vec![[255, 128, 0, 255]])?));
    let object = Object::new(sheet(0.0)).with_material(Material {
        emissive: Color::WHITE,
        emissive_texture,
        ..Material::default()
    });
    let frame = draw(&Scene { lights: Vec::new(), ambient: Color::BLACK, ..object.into() });
    assert_eq!(color_at(&frame, 3, 3), [255, 128, 0, 255]);
    Ok(())
}

#[test]
fn grey_and_rgb_images_survive_a_png() -> Result<(), Box<dyn std::error::Error>> {
    let (gray, rgb) =
        (Image::new(2, 1, vec![7_u8, 200])?, Image::new(1, 2, vec![[1_u8, 2, 3], [4, 5, 6]])?);
    let (mut gray_png, mut rgb_png) = (Vec::new(), Vec::new());
    gray.write_png(&mut gray_png)?;
    rgb.write_png(&mut rgb_png)?;
    assert_eq!((Image::decode(&gray_png)?, Image::decode(&rgb_png)?), (gray.into(), rgb.into()));
    Ok(())
}
