//! Light and curves.

use uvn_book::Result;
use uvn_kernel::algebra::tween;
use uvn_kernel::prelude::*;
use uvn_kernel::shapes;

use crate::sketch::*;

#[test]
fn blinn_phong() -> Result {
    let (spot, normal, light, eye) =
        (point2(0.0, 0.0), heading(90.0), heading(142.0), heading(12.0));
    let mut sketch = Sketch::new(2, 210.0);
    let ground = |sketch: &mut Sketch| -> Result {
        sketch.panel("", [-1.35, 1.35], [-0.25, 1.25])?;
        sketch.fill(rectangle([-1.25, 1.25], [-0.22, 0.0]), INK.faded(0.15));
        sketch.line([[-1.25, 0.0], [1.25, 0.0]], INK);
        sketch.arrow(spot, spot + normal, BLUE);
        sketch.symbol(spot + normal, [0, 12], "n", BLUE);
        Ok(())
    };

    ground(&mut sketch)?;
    let source = |across: f64| spot + light * 1.25 + light.perp() * across;
    let landing = |across: f64| source(across) - light * (source(across).y / light.y);
    sketch.fill([source(-0.3), source(0.3), landing(0.3), landing(-0.3)], GOLD.faded(0.18));
    steps(-0.3, 0.3, 2)
        .for_each(|across| sketch.arrow(source(across), landing(across), GOLD.wide(1.2)));
    sketch.line([source(-0.3), source(0.3)], GOLD.wide(3.0));
    sketch.line([landing(-0.3), landing(0.3)], GOLD.wide(3.0));
    sketch.line(arc(spot, 0.62, [90.0, 142.0]), INK);
    sketch.symbol(spot + heading(106.0) * 0.74, [0, 0], "θ", INK);
    sketch.symbol(source(0.0), [-12, 10], "1", GOLD);
    sketch.symbol(spot, [0, -15], "1 / cos θ", GOLD);

    ground(&mut sketch)?;
    let halfway = (light + eye).normalize()?;
    sketch.line(arc(spot, 0.4, [12.0, 142.0]), INK.dashed());
    for (way, name, pen) in [(light, "l", GOLD), (eye, "e", JADE), (*halfway, "h", CLAY)] {
        sketch.arrow(spot, spot + way, pen);
        sketch.symbol(spot + way * 1.1, [0, 0], name, pen);
    }
    sketch.check("blinn-phong")
}

#[test]
fn bezier() -> Result {
    let control = [point2(0.0, 0.0), point2(1.2, 3.6), point2(6.0, 4.0), point2(8.0, 0.3)];
    let mut sketch = Sketch::new(1, 230.0);
    sketch.panel("", [-0.3, 8.3], [-0.2, 4.2])?;
    sketch.line(steps(0.0, 1.0, 60).map(|t| shapes::bezier(control, t)), BLUE.wide(3.0));
    let mut points = control.to_vec();
    for pen in [INK, JADE, GOLD, CLAY.wide(2.6)] {
        sketch.line(points.clone(), pen.wide(1.3));
        points.iter().for_each(|&point| {
            sketch.dot(point, if points.len() > 1 { pen.wide(1.8) } else { pen })
        });
        points = tween(&points[..points.len() - 1], &points[1..], 0.4)?;
    }
    sketch.symbol(shapes::bezier(control, 0.4), [6, -22], "t = 0.4", CLAY);
    sketch.check("bezier")
}
