//! Renderers against the reference.

use rand::Rng;
use uvn_raster::prelude::*;

use super::random::Random;

/// Every array as bits, so that even the sign of a zero counts.
pub fn bytes(frame: &Frame) -> [Vec<u32>; 5] {
    fn words<P: bytemuck::Pod>(image: Option<&Image<P>>) -> Vec<u32> {
        image.map_or(Vec::new(), |image| {
            bytemuck::cast_slice::<_, [u8; 4]>(image.pixels())
                .iter()
                .map(|word| u32::from_le_bytes(*word))
                .collect()
        })
    }
    [
        words(Some(frame.color())),
        words(frame.depth()),
        words(frame.ids()),
        words(frame.objects()),
        words(frame.normals()),
    ]
}

/// The reference's frame of a random scene, or else where one of `renderers` differs from it.
pub fn checked_frame(
    mut random: Random<impl Rng>,
    renderers: &mut [Renderer],
) -> Result<Frame, String> {
    let (scene, camera, blank) = (random.scene(), random.camera(), random.frame());
    let render = |renderer: &mut Renderer| {
        let mut frame = blank.clone();
        renderer.render(&scene, &camera, &mut frame).unwrap();
        frame
    };
    let reference = render(&mut Renderer::reference());
    let expected = bytes(&reference);
    for (place, renderer) in renderers.iter_mut().enumerate() {
        for (array, (found, expected)) in bytes(&render(renderer)).iter().zip(&expected).enumerate()
        {
            if let Some(word) = found.iter().zip(expected).position(|(a, b)| a != b) {
                return Err(format!("renderer {place}, {renderer:?}: array {array}, word {word}"));
            }
        }
    }
    Ok(reference)
}
