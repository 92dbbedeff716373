//! A scene as SVG.

use base64::Engine;
use itertools::Itertools;

use super::palette::{self, Rgb};
use super::png;
use super::scene::{Primitive, SIGNATURE, Scene, Xy};

/// With more squares than this, the background is one embedded image instead of paths.
const MAX_DRAWN_SQUARES: usize = 10_000;

pub fn draw(scene: &Scene) -> String {
    let [width, height] = scene.size;
    let (title, fill) = (escape(&scene.title), hex(palette::BACKGROUND));
    let head = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" \
         font-family=\"ui-monospace,Menlo,Consolas,monospace\" stroke-linecap=\"round\" \
         stroke-linejoin=\"round\">\n\
         <desc>{SIGNATURE}</desc>\n\
         <title>{title}</title>\n\
         <rect width=\"{width}\" height=\"{height}\" rx=\"8\" fill=\"{fill}\"/>"
    );
    let body = scene.primitives.iter().map(primitive).join("\n");
    format!("{head}\n{}\n{body}\n</svg>\n", background(scene))
}

fn background(Scene { squares, corner: [left, top], side, .. }: &Scene) -> String {
    if squares.width() * squares.height() > MAX_DRAWN_SQUARES {
        let data = base64::engine::general_purpose::STANDARD.encode(png::encode(squares));
        let (width, height) = (squares.width() * side, squares.height() * side);
        return format!(
            "<image x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" \
             style=\"image-rendering:pixelated\" href=\"data:image/png;base64,{data}\"/>"
        );
    }
    // One path for each colour, and one rectangle for each run of it.
    let runs = squares.rows().enumerate().flat_map(|(y, row)| {
        row.chunk_by(Rgb::eq).scan(0, move |x, run| {
            let start = std::mem::replace(x, *x + run.len());
            Some((run[0], format!("M{start} {y}h{}v1H{start}z", run.len())))
        })
    });
    let paths = runs.into_group_map().into_iter().sorted_unstable();
    let mut paths = paths
        .map(|(color, runs)| format!("<path fill=\"{}\" d=\"{}\"/>", hex(color), runs.concat()));
    format!(
        "<g transform=\"translate({left} {top}) scale({side})\" \
         shape-rendering=\"crispEdges\">\n{}\n</g>",
        paths.join("\n")
    )
}

fn primitive(primitive: &Primitive) -> String {
    let round = |number: f32| (number * 10.0).round() / 10.0;
    let list =
        |points: &[Xy]| points.iter().map(|&[x, y]| format!("{},{}", round(x), round(y))).join(" ");
    match primitive {
        Primitive::Stroke { points, width, color } if points.len() == 1 => {
            let ([x, y], radius) = (points[0].map(round), round(width / 2.0));
            format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"{}\"/>", hex(*color))
        }
        Primitive::Stroke { points, width, color } => {
            let (points, color, width) = (list(points), hex(*color), round(*width));
            format!(
                "<polyline points=\"{points}\" fill=\"none\" stroke=\"{color}\" \
                 stroke-width=\"{width}\"/>"
            )
        }
        Primitive::Polygon { corners, color } => {
            format!("<polygon points=\"{}\" fill=\"{}\"/>", list(corners), hex(*color))
        }
        Primitive::Text { at: [x, y], size, text, color } => {
            let (x, baseline, size) = (round(*x), round(y + 0.36 * size), round(*size));
            let (color, text) = (hex(*color), escape(text));
            format!(
                "<text x=\"{x}\" y=\"{baseline}\" font-size=\"{size}\" fill=\"{color}\">{text}</text>"
            )
        }
    }
}

fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
