//! A `World` beside a plain list of the same bodies, which answers every question by brute force.

use std::collections::HashMap;

use kasanari::prelude::*;

use super::float::Float;

#[derive(Clone, Debug)]
pub enum Edit<T: Float> {
    Add(Twin<T>),
    Remove,
    Position([T; 2]),
    Angle(T),
    Pose([T; 2], T),
    Shapes(Vec<Shape<T>>),
    Layers(u32),
    Mask(u32),
    Group(u32),
    Data(u32),
}

/// What the model knows of a body.
#[derive(Clone, Debug)]
pub struct Twin<T: Float> {
    pub shapes: Vec<Shape<T>>,
    pub position: [T; 2],
    pub angle: T,
    pub layers: u32,
    pub mask: u32,
    pub group: u32,
    pub data: u32,
}

impl<T: Float> Twin<T> {
    pub fn new(shapes: Vec<Shape<T>>, position: [T; 2]) -> Self {
        Self { shapes, position, angle: T::from_f64(0.0), layers: 1, mask: u32::MAX, group: 0, data: 0 }
    }

    /// `None` if the world has to refuse this body.
    fn placed(&self) -> Option<Vec<Shape<T>>> {
        let pose = Pose::new(self.position, self.angle).ok().filter(|_| !self.shapes.is_empty())?;
        self.shapes.iter().map(|shape| shape.transformed(pose).ok()).collect()
    }

    fn pairs_with(&self, other: &Self) -> bool {
        self.mask & other.layers != 0 && other.mask & self.layers != 0 && (self.group == 0 || self.group != other.group)
    }
}

/// Which bodies a query is about.
#[derive(Clone, Copy, Debug)]
pub struct Wanted {
    pub layers: u32,
    pub except: Id,
    pub data_below: u32,
}

/// Evaluates `$query` with `$on` bound to the world, or to the selection that `$wanted` describes.
macro_rules! ask {
    ($model:expr, $wanted:expr, $on:ident => $query:expr) => {
        match $wanted {
            None => {
                let $on = &$model.world;
                $query
            }
            Some(Wanted { layers, except, data_below }) => {
                let $on = $model.world.select().layers(layers).except(except).filter(|_, &data| data < data_below);
                $query
            }
        }
    };
}

#[derive(Clone)]
pub struct Model<T: Float> {
    pub world: World<T, u32>,
    /// In order of index.
    pub bodies: Vec<(Id, Twin<T>)>,
    pub stale: Vec<Id>,
    reported: HashMap<(Id, Id), Relation>,
}

impl<T: Float> Model<T> {
    pub fn new() -> Self {
        let mut world = World::new();
        let gone = world.insert(Point::new(T::xy([0.0; 2])).unwrap());
        world.remove(gone).unwrap();
        Self { world, bodies: vec![], stale: vec![gone], reported: HashMap::new() }
    }

    /// Makes the edit on both sides, and checks that the world accepts just what it should. Returns whether it did.
    pub fn apply(&mut self, mut id: Id, edit: &Edit<T>) -> bool {
        let at = self.bodies.iter().position(|body| body.0 == id).filter(|_| !matches!(edit, Edit::Add(_)));
        let mut twin = at.map_or_else(|| Twin::new(vec![], T::xy([0.0; 2])), |at| self.bodies[at].1.clone());
        let (world, data) = (&mut self.world, twin.data);
        let outcome = match edit.clone() {
            Edit::Add(new) => {
                let body = Body::compound(new.shapes.clone()).at(new.position).turned(new.angle);
                twin = new;
                world
                    .add(body.layers(twin.layers).mask(twin.mask).group(twin.group).data(twin.data))
                    .map(|new| id = new)
            }
            Edit::Remove => world.remove(id).map(|returned| assert_eq!(returned, data)),
            Edit::Position(position) => {
                twin.position = position;
                world.set_position(id, position)
            }
            Edit::Angle(angle) => {
                twin.angle = angle;
                world.set_angle(id, angle)
            }
            Edit::Pose(position, angle) => {
                (twin.position, twin.angle) = (position, angle);
                Pose::new(position, angle).and_then(|pose| world.set_pose(id, pose))
            }
            Edit::Shapes(shapes) => {
                twin.shapes.clone_from(&shapes);
                if shapes.len() == 1 { world.set_shape(id, shapes[0].clone()) } else { world.set_shapes(id, shapes) }
            }
            Edit::Layers(bits) => world.set_layers(id, bits).map(|()| twin.layers = bits),
            Edit::Mask(bits) => world.set_mask(id, bits).map(|()| twin.mask = bits),
            Edit::Group(group) => world.set_group(id, group).map(|()| twin.group = group),
            Edit::Data(new) => world.data_mut(id).map(|data| (*data, twin.data) = (new, new)).ok_or(Error::Empty),
        };
        let is_allowed = (at.is_some() || matches!(edit, Edit::Add(_))) && twin.placed().is_some();
        assert_eq!(outcome.is_ok(), is_allowed, "{outcome:?} from {edit:?} on {id:?}");
        match (is_allowed, at, edit) {
            (false, ..) => {}
            (_, Some(at), Edit::Remove) => self.stale.push(self.bodies.remove(at).0),
            (_, Some(at), _) => self.bodies[at].1 = twin,
            (_, None, _) => {
                assert!(!self.stale.contains(&id), "{id:?} was given out twice");
                self.bodies.insert(self.bodies.partition_point(|body| body.0.index() < id.index()), (id, twin));
            }
        }
        self.check_body(id);
        is_allowed
    }

    pub fn check_body(&self, id: Id) {
        let (world, twin) = (&self.world, self.bodies.iter().find(|body| body.0 == id).map(|body| &body.1));
        assert_eq!((world.len(), world.contains(id)), (self.bodies.len(), twin.is_some()));
        assert_eq!(world.position(id).map(Into::into), twin.map(|twin| twin.position));
        assert_eq!(world.data(id), twin.map(|twin| &twin.data));
        let (found, expected) = (world.shapes(id).unwrap_or_default(), twin.and_then(Twin::placed).unwrap_or_default());
        assert_eq!(world.shape(id), found.first());
        let same = |(a, b): (&Shape<T>, &Shape<T>)| a == b || (a.contains(b) && b.contains(a));
        assert!(found.len() == expected.len() && found.iter().zip(&expected).all(same), "{found:?}\n{expected:?}");
    }

    fn parts(&self, id: Id) -> &[Shape<T>] {
        self.world.shapes(id).unwrap()
    }

    fn relation(&self, id: Id, shape: &Shape<T>) -> Relation {
        self.parts(id).iter().map(|part| part.relate(shape)).max().unwrap()
    }

    fn selected(&self, wanted: Option<Wanted>) -> impl Iterator<Item = Id> {
        let is_wanted = move |(id, twin): &&(Id, Twin<T>)| {
            wanted.is_none_or(|wanted| {
                twin.layers & wanted.layers != 0 && *id != wanted.except && twin.data < wanted.data_below
            })
        };
        self.bodies.iter().filter(is_wanted).map(|body| body.0)
    }

    fn pairs(&self) -> Vec<(Id, Id, Relation)> {
        let mut pairs = vec![];
        for (at, (a, twin)) in self.bodies.iter().enumerate() {
            for (b, _) in self.bodies[at + 1..].iter().filter(|other| twin.pairs_with(&other.1)) {
                pairs.push((*a, *b, self.parts(*a).iter().map(|part| self.relation(*b, part)).max().unwrap()));
            }
        }
        pairs.retain(|pair| pair.2 != Relation::Apart);
        pairs
    }

    /// Returns how many there are, as the other checks do.
    pub fn check_pairs(&mut self, in_parallel: bool) -> usize {
        let plain = |pair: Pair| (pair.a, pair.b, pair.relation);
        let found: Vec<_> = if in_parallel {
            self.world.par_pairs().map(plain).collect()
        } else {
            self.world.pairs().map(plain).collect()
        };
        assert_eq!(found, self.pairs());
        assert!(self.world.ids().eq(self.selected(None)));
        found.len()
    }

    pub fn check_contacts(&mut self) -> usize {
        let found: Vec<_> = self.world.contacts().collect();
        assert!(found.iter().map(|(pair, _)| (pair.a, pair.b, pair.relation)).eq(self.pairs()));
        for (pair, contact) in &found {
            assert_eq!(contact.depth.to_f64() == 0.0, pair.relation == Relation::Touching);
            if let ([a], [b]) = (self.parts(pair.a), self.parts(pair.b)) {
                assert_eq!(Some(contact), a.contact(b).as_ref());
            }
        }
        found.len()
    }

    pub fn check_events(&mut self) -> usize {
        let now: HashMap<_, _> = self.pairs().into_iter().map(|(a, b, relation)| ((a, b), relation)).collect();
        let state = |pairs: &HashMap<_, _>, key| pairs.get(key).copied().unwrap_or(Relation::Apart);
        let states =
            self.reported.keys().chain(now.keys()).map(|key| (*key, (state(&self.reported, key), state(&now, key))));
        let mut expected: HashMap<_, _> = states.filter(|(_, (before, after))| before != after).collect();
        let count = expected.len();
        for event in self.world.events() {
            assert_eq!(expected.remove(&(event.a, event.b)), Some((event.before, event.after)), "{event:?}");
            let kind = match (event.before, event.after) {
                (Relation::Apart, _) => EventKind::Began,
                (_, Relation::Apart) => EventKind::Ended,
                _ => EventKind::Changed,
            };
            assert_eq!(event.kind(), kind);
        }
        assert!(expected.is_empty(), "events were lost: {expected:?}");
        self.reported = now;
        count
    }

    pub fn check_query(&self, wanted: Option<Wanted>, shape: &Shape<T>) -> usize {
        let found: Vec<_> = match shape {
            Shape::Point(point) => ask!(self, wanted, on => on.query_point(point.at()).unwrap().collect()),
            _ => ask!(self, wanted, on => on.query(shape).collect()),
        };
        let expected =
            self.selected(wanted).map(|id| (id, self.relation(id, shape))).filter(|it| it.1 != Relation::Apart);
        assert_eq!(
            found.iter().map(|it| (it.id, it.relation)).collect::<Vec<_>>(),
            expected.collect::<Vec<_>>(),
            "{shape:?}"
        );
        found.len()
    }

    pub fn check_within(&self, wanted: Option<Wanted>, shape: &Shape<T>, gap: T) -> usize {
        let found: Vec<_> =
            ask!(self, wanted, on => on.within(shape, gap).unwrap().map(|it| (it.id, it.relation)).collect());
        let is_near = |&id: &Id| self.parts(id).iter().any(|part| part.cmp_gap(shape, gap).unwrap().is_le());
        let expected: Vec<_> = self.selected(wanted).filter(is_near).map(|id| (id, self.relation(id, shape))).collect();
        assert_eq!(found, expected, "within {gap:?} of {shape:?}");
        found.len()
    }

    pub fn check_nearest(&self, wanted: Option<Wanted>, shape: &Shape<T>, count: usize) -> usize {
        let found = ask!(self, wanted, on => on.nearest(shape, count));
        let distance = |id| self.parts(id).iter().map(|part| shape.distance(part).to_f64()).fold(f64::MAX, f64::min);
        let mut expected: Vec<_> = self.selected(wanted).map(|id| (id, distance(id))).collect();
        expected.sort_by(|a, b| a.1.total_cmp(&b.1));
        expected.truncate(count);
        assert_eq!(found.iter().map(|it| (it.id, it.distance.to_f64())).collect::<Vec<_>>(), expected, "{shape:?}");
        found.len()
    }

    /// `alone` makes the same cast against one shape.
    pub fn check_cast(
        &self,
        wanted: Option<Wanted>,
        cast: &impl Cast<T>,
        alone: impl Fn(&Shape<T>) -> Option<Hit<T>>,
    ) -> usize {
        let first_part = |id| {
            let hits = self.parts(id).iter().enumerate().filter_map(|(part, shape)| Some((id, part, alone(shape)?)));
            hits.min_by(|a, b| (a.2.t, !a.2.started_inside).partial_cmp(&(b.2.t, !b.2.started_inside)).unwrap())
        };
        let mut expected: Vec<_> = self.selected(wanted).filter_map(first_part).collect();
        expected.sort_by(|a, b| a.2.t.partial_cmp(&b.2.t).unwrap());
        let (all, first, any) = ask!(self, wanted, on => (on.cast_all(cast), on.cast(cast), on.cast_any(cast)));
        let found: Vec<_> = all
            .iter()
            .map(|hit| (hit.id, hit.part, hit.t, hit.point, hit.normal, hit.edge, hit.started_inside))
            .collect();
        let expected = expected
            .iter()
            .map(|(id, part, hit)| (*id, *part, hit.t, hit.point, hit.normal, hit.edge, hit.started_inside));
        assert_eq!(found, expected.collect::<Vec<_>>());
        assert_eq!((first.as_ref(), any), (all.first(), !all.is_empty()));
        all.len()
    }

    /// Goes on with a world that was saved and read back.
    pub fn reload(&mut self) {
        let save = serde_json::to_string(&self.world).unwrap();
        self.world = serde_json::from_str(&save).unwrap_or_else(|error| panic!("{error}: {save}"));
        self.selected(None).chain(self.stale.iter().copied()).for_each(|id| self.check_body(id));
    }
}
