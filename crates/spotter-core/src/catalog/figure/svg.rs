//! Frames a scene and writes it as SVG, moving or still.

use std::fmt::Write;

use super::arrow::arrow;
use super::body::Body;
use super::model::Sketch;
use super::scene::Scene;
use super::shape::{Paint, Shape, Trace, whole};
use super::space::{V, bounds, v};

/// A figure is smaller than this many bytes.
pub const SIZE_LIMIT: usize = 6000;

/// The rule that stills a moving figure. It is in each of them.
pub(super) const STYLE: &str = "@media print,(prefers-reduced-motion:reduce){\
    .fig-moves{display:none}.fig-rests{display:inline}}";

const CARD: &str = "#f6f4f0";

fn colour(paint: Paint) -> &'static str {
    match paint {
        Paint::Body | Paint::Limb => "#345",
        Paint::Far => "#89a",
        Paint::Eye => "#fff",
        Paint::Muscle => "#f93",
        Paint::Weight => "#189",
        Paint::Plate => "#acc",
        Paint::Band => "#2a6",
        Paint::Pad => "#998",
        Paint::Frame => "#bbb",
        Paint::Floor => "#ddd",
        Paint::Arrow => "#d41",
    }
}

/// A path, with any animation inside it.
fn path(shape: &Shape, inside: &str) -> String {
    let colour = colour(shape.paint);
    let look = match (shape.trace, shape.paint) {
        (Trace::Line(width), _) => {
            format!(r#" fill="none" stroke="{colour}" stroke-width="{}""#, whole(width))
        }
        (_, Paint::Body) => String::new(),
        (_, Paint::Limb) => format!(r#" stroke="{CARD}""#),
        _ => format!(r#" fill="{colour}""#),
    };
    match inside {
        "" => format!(r#"<path{look} d="{}"/>"#, shape.data()),
        _ => format!(r#"<path{look}>{inside}</path>"#),
    }
}

fn paths<'a>(shapes: impl IntoIterator<Item = &'a Shape>) -> String {
    shapes.into_iter().map(|shape| path(shape, "")).collect()
}

/// The box around some shapes, and the floor under them.
fn stage<'a>(scene: &Scene, shapes: impl Iterator<Item = &'a Shape>) -> (V, V, Option<Shape>) {
    let mut points = Vec::new();
    for shape in shapes {
        let half = if let Trace::Line(width) = shape.trace { width / 2.0 } else { 0.0 };
        points
            .extend(shape.points().flat_map(|p| [p - v(half, half, 0.0), p + v(half, half, 0.0)]));
    }
    let (view, (low, high)) = (scene.sketch.view, bounds(points.iter().copied()));
    let floor = if view.above == 0.0 {
        let ends = vec![v(low.x - 6.0, 1.0, 0.0), v(high.x + 6.0, 1.0, 0.0)];
        Some(Shape::new(Paint::Floor, Trace::Line(2.5), ends))
    } else if view.above < 60.0 && !scene.sketch.props.iter().any(|prop| prop.kind == "mat") {
        // Seen from above, the floor is a patch under the body.
        let joints = scene
            .poses
            .iter()
            .flat_map(|body| body.limbs[1].map(|leg| leg.end).into_iter().chain([body.spine[4].0]));
        let (a, b) = bounds(joints);
        let (a, b) = (a - v(30.0, 0.0, 30.0), b + v(35.0, 0.0, 30.0));
        let corners = [(a.x, a.z), (b.x, a.z), (b.x, b.z), (a.x, b.z)];
        Some(Shape::new(
            Paint::Floor,
            Trace::Polygon,
            corners.map(|(x, z)| view.flat(v(x, 0.0, z))).to_vec(),
        ))
    } else {
        None
    };
    points.extend(floor.iter().flat_map(Shape::points));
    let (low, high) = bounds(points);
    (low, high, floor)
}

/// A card of this shape around a box, with the drawing on it.
fn document(title: &str, (low, high): (V, V), aspect: f64, drawing: &str) -> String {
    let height = ((high.y - low.y).max((high.x - low.x) / aspect) * 1.08).max(130.0);
    let corner = low.mix(high, 0.5) - v(height * aspect, height, 0.0) * 0.5;
    let [x, y, w, h, round] =
        [corner.x, corner.y, height * aspect, height, height / 20.0].map(whole);
    let title = title.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"{x} {y} {w} {h}\" role=\"img\" \
         fill=\"{}\" stroke-width=\"7\" stroke-linecap=\"round\" stroke-linejoin=\"round\" \
         paint-order=\"stroke\"><title>{title}</title><rect x=\"{x}\" y=\"{y}\" width=\"{w}\" \
         height=\"{h}\" rx=\"{round}\" fill=\"{CARD}\"/>{drawing}</svg>",
        colour(Paint::Body)
    )
}

/// Each pose by itself, in a row or a column, on a card of 3 by 2. Of four poses it shows two.
pub fn still(sketch: &Sketch, title: &str) -> String {
    let scene = Scene::new(sketch);
    let shown = scene.poses.iter().step_by(if scene.poses.len() > 3 { 2 } else { 1 });
    let mut panels: Vec<Vec<Shape>> = shown.map(|body| scene.shapes(body)).collect();
    panels[0].extend(arrow(&scene, false));
    let stages: Vec<_> = panels.iter().map(|panel| stage(&scene, panel.iter())).collect();
    let arrange = |row: bool| {
        let (mut next, mut corners, mut shifts) = (0.0, Vec::new(), Vec::new());
        for &(low, high, _) in &stages {
            let shift = if row { v(next - low.x, 0.0, 0.0) } else { v(0.0, next - low.y, 0.0) };
            next += 12.0 + if row { high.x - low.x } else { high.y - low.y };
            corners.extend([low + shift, high + shift]);
            shifts.push(shift);
        }
        (bounds(corners), shifts)
    };
    let need = |((low, high), _): &((V, V), Vec<V>)| (high.y - low.y).max((high.x - low.x) / 1.5);
    let (row, column) = (arrange(true), arrange(false));
    let (frame, shifts) = if need(&row) <= need(&column) * 1.1 { row } else { column };
    let mut drawing = String::new();
    for ((panel, (.., floor)), shift) in panels.iter().zip(&stages).zip(shifts) {
        let (x, y, shapes) = (whole(shift.x), whole(shift.y), paths(floor.iter().chain(panel)));
        let _ = write!(drawing, r#"<g transform="translate({x} {y})">{shapes}</g>"#);
    }
    document(title, frame, 1.5, &drawing)
}

/// On a square card, with as many steps between its poses as fit in [`SIZE_LIMIT`].
pub fn moving(sketch: &Sketch, title: &str) -> String {
    let scene = Scene::new(sketch);
    let arrow = arrow(&scene, true);
    let mut svg = String::new();
    for (steps, slack) in [(6, 1.0), (4, 1.0), (3, 1.5), (2, 1.5), (2, 4.0), (2, 9.0), (1, 1.0)] {
        svg = animated(&scene, arrow.as_ref(), title, steps, slack);
        if svg.len() < SIZE_LIMIT {
            break;
        }
    }
    svg
}

/// A shape that strays less than `slack` from a straight course skips the steps between poses.
fn animated(scene: &Scene, arrow: Option<&Shape>, title: &str, steps: usize, slack: f64) -> String {
    let (count, loops) = (scene.poses.len(), scene.sketch.loops);
    let moves = if loops { count } else { count - 1 };
    let body = |n: usize| -> Body {
        match (n / steps % count, n % steps) {
            (pose, 0) => scene.poses[pose],
            (pose, step) => scene.between(pose, (pose + 1) % count, step as f64 / steps as f64),
        }
    };
    let frames: Vec<Vec<Shape>> = (0..=moves * steps).map(|n| scene.shapes(&body(n))).collect();
    let (low, high, floor) = stage(scene, frames.iter().flatten().chain(arrow));
    let (first, last) = (&frames[0], &frames[steps * if count > 3 { 2 } else { count - 1 }]);
    let is_fixed =
        |at: usize| frames.iter().all(|frame| frame[at].strays(&first[at], &first[at], 0.0) < 0.6);
    let scenery = (0..first.len()).take_while(|&at| is_fixed(at)).count();
    let mut drawing = paths(floor.iter().chain(&first[..scenery]));
    if scenery < first.len() {
        let _ = write!(drawing, r#"<style>{STYLE}</style><g class="fig-moves">"#);
        for at in scenery..first.len() {
            let course: Vec<&Shape> = frames.iter().map(|frame| &frame[at]).collect();
            let inside =
                if is_fixed(at) { String::new() } else { animation(&course, steps, slack, loops) };
            drawing += &path(&first[at], &inside);
        }
        // At rest, the end stands over a shadow of the start.
        let moved = (scenery..first.len())
            .filter(|&at| !is_fixed(at) && !matches!(first[at].paint, Paint::Muscle | Paint::Eye));
        let shadow = moved.map(|at| match &first[at] {
            shape if shape.trace == Trace::Smooth => format!(r#"<path d="{}"/>"#, shape.data()),
            shape => path(shape, ""),
        });
        let (shadow, end) = (shadow.collect::<String>(), paths(&last[scenery..]));
        let _ = write!(
            drawing,
            r#"</g><g class="fig-rests" display="none"><g opacity=".25">{shadow}</g>{end}</g>"#
        );
    }
    drawing += &paths(arrow);
    document(title, (low, high), 1.0, &drawing)
}

fn animation(course: &[&Shape], steps: usize, slack: f64, loops: bool) -> String {
    let moves = (course.len() - 1) / steps;
    let straight = (0..course.len() - 1).all(|n| {
        let (start, t) = (n - n % steps, (n % steps) as f64 / steps as f64);
        course[n].strays(course[start], course[start + steps], t) < slack
    });
    let every = if straight { steps } else { 1 };
    let mut values: Vec<String> = course.iter().step_by(every).map(|shape| shape.data()).collect();
    if !loops {
        values.extend(values.clone().into_iter().rev().skip(1));
    }
    let seconds = if loops { moves.div_ceil(2) + 1 } else { 2 * moves + 1 };
    let values = values.join(";");
    format!(
        r#"<animate attributeName="d" dur="{seconds}s" repeatCount="indefinite" values="{values}"/>"#
    )
}
