//! Figures as Box2D shapes.

use super::NAME;
use boxdd_sys::ffi::*;
use harness::Contender;
use harness::input::{Figure, Kind, TURN, Xy};

const MOST_CORNERS: usize = 8;

pub fn is_supported(figure: &Figure) -> bool {
    figure.kind.is_convex() && figure.points.len() <= MOST_CORNERS
}

pub fn vector(point: Xy) -> b2Vec2 {
    b2Vec2 { x: point.x as f32, y: point.y as f32 }
}

pub fn shift(p: b2Vec2) -> b2Transform {
    b2Transform { p, q: b2Rot { c: 1.0, s: 0.0 } }
}

pub fn turn(position: Xy) -> b2Transform {
    b2Transform { p: vector(position), q: b2Rot { c: TURN.cos() as f32, s: TURN.sin() as f32 } }
}

pub fn circle(figure: &Figure) -> b2Circle {
    b2Circle { center: vector(figure.points[0]), radius: figure.radius as f32 }
}

pub fn segment(figure: &Figure) -> b2Segment {
    b2Segment { point1: vector(figure.points[0]), point2: vector(figure.points[1]) }
}

pub fn capsule(figure: &Figure) -> b2Capsule {
    b2Capsule { center1: vector(figure.points[0]), center2: vector(figure.points[1]), radius: figure.radius as f32 }
}

pub fn polygon(figure: &Figure) -> b2Polygon {
    hull_polygon(&corners(figure))
}

pub fn proxy(figure: &Figure) -> b2ShapeProxy {
    let points = corners(figure);
    unsafe { b2MakeProxy(points.as_ptr(), points.len() as i32, figure.radius as f32) }
}

pub fn ray(origin: Xy, motion: Xy) -> b2RayCastInput {
    b2RayCastInput { origin: vector(origin), translation: vector(motion), maxFraction: 1.0 }
}

fn corners(figure: &Figure) -> Vec<b2Vec2> {
    figure.corners().into_iter().map(vector).collect()
}

fn hull_polygon(points: &[b2Vec2]) -> b2Polygon {
    unsafe { b2MakePolygon(&b2ComputeHull(points.as_ptr(), points.len() as i32), 0.0) }
}

/// How deep the shapes overlap, if they meet. A manifold also holds points that are a little way apart.
pub fn depth(manifold: &b2LocalManifold) -> Option<f32> {
    let points = &manifold.points[..manifold.pointCount as usize];
    points.iter().map(|point| -point.separation).reduce(f32::max).filter(|&depth| depth >= 0.0)
}

pub fn distance(input: &b2DistanceInput) -> b2DistanceOutput {
    let mut cache = b2SimplexCache { count: 0, indexA: [0; 3], indexB: [0; 3] };
    unsafe { b2ShapeDistance(input, &mut cache, std::ptr::null_mut(), 0) }
}

pub fn fraction(output: b2CastOutput) -> Option<f32> {
    output.hit.then_some(output.fraction)
}

pub fn build(figures: &[Figure]) -> Option<Contender<'static>> {
    (figures[0].kind == Kind::Convex && is_supported(&figures[0])).then(|| {
        let cases = figures.iter().map(corners).collect();
        Contender::new(NAME, cases, |points| hull_polygon(points), |polygon| (polygon.count > 0).into())
    })
}

pub fn transform(figures: &[Figure]) -> Option<Contender<'static>> {
    matches!(figures[0].kind, Kind::Rect | Kind::Convex).then(|| {
        let cases = figures.iter().map(|figure| (turn(figure.center()), polygon(figure))).collect();
        let call = |(pose, polygon): &(b2Transform, b2Polygon)| unsafe { b2TransformPolygon(*pose, polygon) };
        Contender::new(NAME, cases, call, |polygon| (polygon.count > 0).into())
    })
}
