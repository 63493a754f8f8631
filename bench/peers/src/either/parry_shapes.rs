//! Figures as parry shapes.

use super::Real;
use super::parry::bounding_volume::Aabb;
use super::parry::math::{Pose, Rotation, Vector};
use super::parry::query::{DefaultQueryDispatcher, QueryDispatcher, details};
use super::parry::shape::{Ball, ConvexPolygon, Cuboid, Polyline, PolylineFlags, Shape, SharedShape, TriMesh};
use super::parry::transformation::hertel_mehlhorn;
use geo::TriangulateEarcut;
use harness::Contender;
use harness::input::{Figure, Kind, Xy};

pub fn vector(point: Xy) -> Vector {
    Vector::new(point.x as Real, point.y as Real)
}

fn vectors(figure: &Figure) -> Vec<Vector> {
    figure.points.iter().copied().map(vector).collect()
}

/// The ways in which parry can hold a concave polygon.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Mesh,
    Compound,
    /// A closed polyline that knows its inside.
    Outline,
}

#[derive(Clone)]
pub struct Placed {
    pub pose: Pose,
    pub shape: SharedShape,
}

impl Placed {
    /// parry has no point shape, so where it has no point query either, a point is a ball of no radius.
    pub fn new(figure: &Figure, form: Form) -> Self {
        let (points, radius) = (vectors(figure), figure.radius as Real);
        let shape = match figure.kind {
            Kind::Point | Kind::Circle => SharedShape::ball(radius),
            Kind::Segment => SharedShape::segment(points[0], points[1]),
            Kind::Rect => SharedShape::cuboid((points[1].x - points[0].x) / 2.0, (points[1].y - points[0].y) / 2.0),
            Kind::Capsule => SharedShape::capsule(points[0], points[1], radius),
            Kind::Convex => SharedShape::convex_polyline_unmodified(points).expect("a convex figure"),
            Kind::Polyline => SharedShape::polyline(points, None),
            Kind::Polygon => match form {
                Form::Mesh => SharedShape::new(mesh(figure)),
                Form::Compound => compound(&mesh(figure)),
                Form::Outline => SharedShape::new(outline(points)),
            },
        };
        let is_centered = matches!(figure.kind, Kind::Point | Kind::Circle | Kind::Rect);
        Self { pose: Pose::from_translation(if is_centered { vector(figure.center()) } else { Vector::ZERO }), shape }
    }
}

/// Triangulated by geo, which is far quicker at it than parry on large outlines.
fn mesh(figure: &Figure) -> TriMesh {
    let ring = figure.points.iter().map(|point| point.to_array()).collect();
    let indices = geo::Polygon::new(ring, Vec::new()).earcut_triangulation().triangle_indices;
    let points = vectors(figure);
    let triangle = |corners: &[usize]| {
        let [a, b, c] = [0, 1, 2].map(|corner| corners[corner] % points.len());
        let turns_left = (points[b] - points[a]).perp_dot(points[c] - points[a]) > 0.0;
        (if turns_left { [a, b, c] } else { [a, c, b] }).map(|index| index as u32)
    };
    let triangles = indices.chunks(3).map(triangle).collect();
    TriMesh::new(points, triangles).expect("some triangles")
}

/// `Compound::decompose_trimesh` gives up on a whole outline for one sliver. This leaves the sliver out.
fn compound(mesh: &TriMesh) -> SharedShape {
    let parts = hertel_mehlhorn(mesh.vertices(), mesh.indices()).into_iter().filter_map(SharedShape::convex_polyline);
    SharedShape::compound(parts.map(|part| (Pose::IDENTITY, part)).collect())
}

fn outline(points: Vec<Vector>) -> Polyline {
    let count = points.len() as u32;
    let edges = (0..count).map(|corner| [corner, (corner + 1) % count]).collect();
    Polyline::with_flags(points, Some(edges), PolylineFlags::ORIENTED)
}

pub fn build(figures: &[Figure], hull: bool) -> Vec<Contender<'static>> {
    fn timed<R>(
        name: &'static str,
        figures: &[Figure],
        make: impl Fn(&[Vector]) -> Option<R> + 'static,
    ) -> Contender<'static> {
        Contender::new(
            name,
            figures.iter().map(vectors).collect(),
            move |points| make(points),
            |made| made.is_some().into(),
        )
    }
    match figures[0].kind {
        Kind::Convex if hull => vec![timed("parry", figures, ConvexPolygon::from_convex_hull)],
        Kind::Convex => {
            vec![timed("parry", figures, |points| ConvexPolygon::from_convex_polyline_unmodified(points.to_vec()))]
        }
        Kind::Polyline => vec![timed("parry", figures, |points| Some(Polyline::new(points.to_vec(), None)))],
        Kind::Polygon => vec![
            timed("parry-mesh", figures, |points| TriMesh::from_polygon(points.to_vec())),
            timed("parry-outline", figures, |points| Some(outline(points.to_vec()))),
        ],
        _ => Vec::new(),
    }
}

/// A body of a world. Balls and turned boxes are held inline, and skip parry's dispatcher where they can.
#[derive(Clone)]
pub struct Body {
    pub position: Vector,
    collider: Collider,
}

#[derive(Clone)]
enum Collider {
    Ball(Ball),
    Turned(Cuboid, Rotation),
    /// With its bounds about the body's position.
    Other(SharedShape, Aabb),
}

impl Body {
    pub fn new((figure, position): (&Figure, Xy)) -> Self {
        let Placed { pose, shape } = Placed::new(figure, Form::Mesh);
        let bounds = shape.compute_local_aabb();
        let collider = shape.as_ball().copied().map_or(Collider::Other(shape, bounds), Collider::Ball);
        Self { position: vector(position) + pose.translation, collider }
    }

    /// Only a box can be turned, and only for frames: queries take bodies to be unturned.
    #[inline]
    pub fn turn_to(&mut self, angle: Real) {
        let cuboid = match self.collider {
            Collider::Turned(cuboid, _) => cuboid,
            _ => *self.shape().as_cuboid().expect("a box"),
        };
        self.collider = Collider::Turned(cuboid, Rotation::new(angle));
    }

    #[inline]
    pub fn shape(&self) -> &dyn Shape {
        match &self.collider {
            Collider::Ball(ball) => ball,
            Collider::Turned(cuboid, _) => cuboid,
            Collider::Other(shape, _) => &**shape,
        }
    }

    #[inline]
    pub fn bounds(&self) -> Aabb {
        match &self.collider {
            Collider::Ball(ball) => Aabb::from_half_extents(self.position, Vector::splat(ball.radius)),
            Collider::Turned(cuboid, turn) => cuboid.aabb(&Pose::from_parts(self.position, *turn)),
            Collider::Other(_, bounds) => bounds.translated(self.position),
        }
    }

    /// Where `other` stands as seen from this body.
    #[inline]
    pub fn pose_of(&self, other: &Self) -> Pose {
        Pose::from_translation(other.position - self.position)
    }

    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        let pose = self.pose_of(other);
        match (&self.collider, &other.collider) {
            (Collider::Ball(a), Collider::Ball(b)) => details::intersection_test_ball_ball(pose.translation, a, b),
            (Collider::Turned(a, own), Collider::Turned(b, others)) => {
                let pose = Pose::from_parts(self.position, *own).inv_mul(&Pose::from_parts(other.position, *others));
                details::intersection_test_cuboid_cuboid(&pose, a, b)
            }
            _ => DefaultQueryDispatcher
                .intersection_test(&pose, self.shape(), other.shape())
                .is_ok_and(|test| test.intersecting),
        }
    }
}
