//! Queries on Box2D's tree, used directly: its world would add bodies and filters on top.

use super::NAME;
use super::shapes::{self, capsule, circle, depth, fraction, polygon, proxy, shift, vector};
use boxdd_sys::ffi::*;
use harness::input::{Ask, Edit, Figure, Kind, Probe, REACH, Scene, Xy};
use harness::{Contender, MISS};
use std::ffi::c_void;
use std::hint::black_box;

/// A moved body gets a box this much wider, as in Box2D's world, so that small moves leave the tree alone.
const MARGIN: f32 = 0.1;

#[derive(Clone)]
enum Shape {
    Circle(b2Circle),
    /// Also a segment.
    Capsule(b2Capsule),
    Polygon(Box<b2Polygon>),
}

#[derive(Clone)]
struct Body {
    position: b2Vec2,
    shape: Shape,
}

fn minus(a: b2Vec2, b: b2Vec2) -> b2Vec2 {
    b2Vec2 { x: a.x - b.x, y: a.y - b.y }
}

fn widened(b2AABB { lowerBound, upperBound }: b2AABB, by: f32) -> b2AABB {
    b2AABB {
        lowerBound: minus(lowerBound, b2Vec2 { x: by, y: by }),
        upperBound: minus(upperBound, b2Vec2 { x: -by, y: -by }),
    }
}

impl Body {
    fn new((figure, position): (&Figure, Xy)) -> Self {
        let shape = match figure.kind {
            Kind::Point | Kind::Circle => Shape::Circle(circle(figure)),
            Kind::Segment | Kind::Capsule => Shape::Capsule(capsule(figure)),
            _ => Shape::Polygon(Box::new(polygon(figure))),
        };
        Self { position: vector(position), shape }
    }

    fn bounds(&self) -> b2AABB {
        let pose = shift(self.position);
        match &self.shape {
            Shape::Circle(shape) => unsafe { b2ComputeCircleAABB(shape, pose) },
            Shape::Capsule(shape) => unsafe { b2ComputeCapsuleAABB(shape, pose) },
            Shape::Polygon(shape) => unsafe { b2ComputePolygonAABB(&**shape, pose) },
        }
    }

    fn meets(&self, other: &Self) -> bool {
        let pose = shift(minus(other.position, self.position));
        let manifold = match (&self.shape, &other.shape) {
            (Shape::Circle(a), Shape::Circle(b)) => unsafe { b2CollideCircles(a, b, pose) },
            (Shape::Capsule(a), Shape::Circle(b)) => unsafe { b2CollideCapsuleAndCircle(a, b, pose) },
            (Shape::Capsule(a), Shape::Capsule(b)) => unsafe { b2CollideCapsules(a, b, pose) },
            (Shape::Polygon(a), Shape::Circle(b)) => unsafe { b2CollidePolygonAndCircle(&**a, b, pose) },
            (Shape::Polygon(a), Shape::Capsule(b)) => unsafe { b2CollidePolygonAndCapsule(&**a, b, pose) },
            (Shape::Polygon(a), Shape::Polygon(b)) => unsafe { b2CollidePolygons(&**a, &**b, pose) },
            _ => return other.meets(self),
        };
        depth(&manifold).is_some()
    }

    fn holds(&self, point: b2Vec2) -> bool {
        let point = minus(point, self.position);
        match &self.shape {
            Shape::Circle(shape) => unsafe { b2PointInCircle(shape, point) },
            Shape::Capsule(shape) => unsafe { b2PointInCapsule(shape, point) },
            Shape::Polygon(shape) => unsafe { b2PointInPolygon(&**shape, point) },
        }
    }

    fn hit(&self, ray: &b2RayCastInput) -> b2CastOutput {
        let ray = &b2RayCastInput { origin: minus(ray.origin, self.position), ..*ray };
        match &self.shape {
            Shape::Circle(shape) => unsafe { b2RayCastCircle(shape, ray) },
            Shape::Capsule(shape) => unsafe { b2RayCastCapsule(shape, ray) },
            Shape::Polygon(shape) => unsafe { b2RayCastPolygon(&**shape, ray) },
        }
    }

    fn swept_by(&self, mut input: b2ShapeCastInput) -> b2CastOutput {
        for point in &mut input.proxy.points[..input.proxy.count as usize] {
            *point = minus(*point, self.position);
        }
        match &self.shape {
            Shape::Circle(shape) => unsafe { b2ShapeCastCircle(shape, &input) },
            Shape::Capsule(shape) => unsafe { b2ShapeCastCapsule(shape, &input) },
            Shape::Polygon(shape) => unsafe { b2ShapeCastPolygon(&**shape, &input) },
        }
    }
}

struct World {
    tree: b2DynamicTree,
    bodies: Vec<Body>,
    proxies: Vec<i32>,
}

impl Drop for World {
    fn drop(&mut self) {
        unsafe { b2DynamicTree_Destroy(&mut self.tree) }
    }
}

/// In both callbacks `context` is the closure of type `F` that the caller passed along with them.
unsafe extern "C" fn on_overlap<F: FnMut(usize)>(_: i32, body: u64, context: *mut c_void) -> bool {
    unsafe { (*context.cast::<F>())(body as usize) };
    true
}

unsafe extern "C" fn on_cast<Input, F>(input: *const Input, _: i32, body: u64, context: *mut c_void) -> f32
where
    F: FnMut(&Input, usize) -> f32,
{
    unsafe { (*context.cast::<F>())(&*input, body as usize) }
}

impl World {
    fn new(bodies: Vec<Body>) -> Self {
        let mut tree = unsafe { b2DynamicTree_Create(bodies.len() as i32) };
        let add =
            |(body, index): (&Body, u64)| unsafe { b2DynamicTree_CreateProxy(&mut tree, body.bounds(), 1, index) };
        let proxies = bodies.iter().zip(0..).map(add).collect();
        Self { tree, bodies, proxies }
    }

    fn optimized(mut self) -> Self {
        unsafe { b2DynamicTree_Rebuild(&mut self.tree, true) };
        self
    }

    fn edit(&mut self, (index, position): Edit) {
        self.bodies[index].position = vector(position);
        let (new, old) =
            (self.bodies[index].bounds(), unsafe { b2DynamicTree_GetAABB(&self.tree, self.proxies[index]) });
        let slack = [minus(new.lowerBound, old.lowerBound), minus(old.upperBound, new.upperBound)];
        if slack.iter().any(|slack| slack.x < 0.0 || slack.y < 0.0) {
            unsafe { b2DynamicTree_MoveProxy(&mut self.tree, self.proxies[index], widened(new, MARGIN)) }
        }
    }

    fn overlap<F: FnMut(usize)>(&self, bounds: b2AABB, mut visit: F) {
        unsafe { b2DynamicTree_QueryAll(&self.tree, bounds, Some(on_overlap::<F>), (&raw mut visit).cast()) };
    }

    fn count(&self, bounds: b2AABB, test: impl Fn(&Body) -> bool) -> usize {
        let mut count = 0;
        self.overlap(bounds, |body| count += usize::from(test(&self.bodies[black_box(body)])));
        count
    }

    /// `visit` gets each hit and returns how much of the ray is left to search.
    fn cast(&self, ray: &b2RayCastInput, mut visit: impl FnMut(usize, b2CastOutput) -> f32) {
        fn run<F: FnMut(&b2RayCastInput, usize) -> f32>(tree: &b2DynamicTree, ray: &b2RayCastInput, mut visit: F) {
            unsafe { b2DynamicTree_RayCast(tree, ray, u64::MAX, Some(on_cast::<_, F>), (&raw mut visit).cast()) };
        }
        run(&self.tree, ray, |rest, body| {
            let output = self.bodies[body].hit(rest);
            if output.hit { visit(body, output) } else { rest.maxFraction }
        });
    }

    fn first_hit(&self, ray: &b2RayCastInput, is_any_enough: bool) -> Option<b2CastOutput> {
        let mut first = None;
        self.cast(ray, |_, output| {
            first = Some(output);
            if is_any_enough { 0.0 } else { output.fraction }
        });
        first
    }

    fn all_hits(&self, ray: &b2RayCastInput) -> Vec<(usize, b2CastOutput)> {
        let mut hits = Vec::new();
        self.cast(ray, |body, output| {
            hits.push((body, output));
            1.0
        });
        hits.sort_unstable_by(|a, b| a.1.fraction.total_cmp(&b.1.fraction));
        hits
    }

    fn sweep(&self, question: &Question) -> Option<f32> {
        fn run<F: FnMut(&b2BoxCastInput, usize) -> f32>(tree: &b2DynamicTree, input: &b2BoxCastInput, mut visit: F) {
            unsafe { b2DynamicTree_BoxCast(tree, input, u64::MAX, Some(on_cast::<_, F>), (&raw mut visit).cast()) };
        }
        let (proxy, translation, mut first) = (question.proxy, question.ray.translation, None);
        run(&self.tree, &b2BoxCastInput { box_: question.bounds, translation, maxFraction: 1.0 }, |rest, body| {
            let input = b2ShapeCastInput { proxy, translation, maxFraction: rest.maxFraction, canEncroach: false };
            first = fraction(self.bodies[body].swept_by(input)).or(first);
            first.unwrap_or(1.0)
        });
        first
    }
}

struct Question {
    body: Body,
    bounds: b2AABB,
    proxy: b2ShapeProxy,
    ray: b2RayCastInput,
}

pub fn insert<'a>(scene: &Scene, probe: &Figure) -> Contender<'a> {
    let probe = Body::new((probe, Xy::ZERO));
    let build = move |bodies: &Vec<Body>| World::new(bodies.clone()).count(probe.bounds(), |body| body.meets(&probe));
    Contender::new(NAME, vec![scene.bodies().map(Body::new).collect()], build, |count| count as f64)
}

pub fn queries<'a>(scene: &Scene, ask: Ask, probes: &[Probe], edits: &'a [Edit]) -> Option<Contender<'a>> {
    let question = |Probe { figure, motion }: &Probe| {
        // What lies within reach of a circle is what meets a larger one.
        let radius = figure.radius + if ask == Ask::Within { REACH } else { 0.0 };
        let body = Body::new((&Figure { radius, ..figure.clone() }, Xy::ZERO));
        Question { bounds: body.bounds(), body, proxy: proxy(figure), ray: shapes::ray(figure.points[0], *motion) }
    };
    let input =
        || (World::new(scene.bodies().map(Body::new).collect()).optimized(), probes.iter().map(question).collect());
    macro_rules! timed {
        (|$world:ident, $question:ident| $call:expr, $digest:expr) => {
            Some(Contender::editing(NAME, input(), edits, World::edit, |$world, $question: &Question| $call, $digest))
        };
    }
    let count = |count: usize| count as f64;
    let or_miss = |found: Option<f32>| found.map_or(MISS, f64::from);
    match ask {
        Ask::Point => timed!(|world, probe| world.count(probe.bounds, |body| body.holds(probe.ray.origin)), count),
        Ask::Box | Ask::Circle | Ask::Convex | Ask::Within => {
            timed!(|world, probe| world.count(probe.bounds, |body| body.meets(&probe.body)), count)
        }
        Ask::Nearest | Ask::Neighbors => None,
        Ask::FirstHit => {
            timed!(|world, probe| world.first_hit(&probe.ray, false), move |hit| or_miss(hit.and_then(fraction)))
        }
        Ask::AnyHit => timed!(|world, probe| world.first_hit(&probe.ray, true).is_some(), f64::from),
        Ask::AllHits => timed!(|world, probe| world.all_hits(&probe.ray), |hits| hits.len() as f64),
        Ask::Sweep => timed!(|world, probe| world.sweep(probe), or_miss),
    }
}
