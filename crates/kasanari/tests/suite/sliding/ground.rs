//! Laws on still ground, for movers that run and jump over seeded random levels. Lengths are in pixels, with y up.

use fastrand::Rng;
use kasanari::prelude::*;

use crate::support::float::{Float, apart_by, in_both_floats, wide};
use crate::support::generate::{rounds, seeded};
use crate::support::sample::build;
use crate::support::spec::{Spec, Xy};

in_both_floats!(
    the_same_walk_in_all_eight_orientations_and_any_order_of_insertion,
    the_same_walk_over_one_polygon_or_its_pieces,
    whole_speed_and_a_floor_in_every_frame_on_walkable_ground,
    no_snag_without_options,
    it_comes_to_rest,
    steps_never_climb_a_slope_over_the_limit,
    a_seam_of_one_way_tiles_is_no_floor,
    a_round_mover_is_snapped_off_a_ledge,
    a_corner_on_the_tip_of_a_steep_slope_has_a_level_floor,
    a_narrow_wedge_holds_it_still,
    a_one_way_ramp_is_walked_up_from_the_floor,
    a_rising_mover_has_no_floor,
);

/// A box, a bevelled box, a diamond, a capsule, a ball and a turned polygon, each with its feet at its origin.
pub fn movers() -> [Spec; 6] {
    let convex = |points: &[Xy]| Spec::Convex { points: points.to_vec(), radius: 0.0 };
    [
        Spec::Rect { min: [-6.0, 0.0], max: [6.0, 20.0] },
        convex(&[[-4., 0.], [4., 0.], [6., 2.], [6., 18.], [4., 20.], [-4., 20.], [-6., 18.], [-6., 2.]]),
        convex(&[[0.0, 0.0], [8.0, 7.0], [0.0, 20.0], [-8.0, 7.0]]),
        Spec::Capsule { a: [0.0, 6.0], b: [0.0, 14.0], radius: 6.0 },
        Spec::Circle { center: [0.0, 6.0], radius: 6.0 },
        convex(&[[-1.25, 0.0], [6.5, 2.375], [4.125, 15.5], [-3.75, 16.25], [-7.0, 5.125]]),
    ]
}

pub fn platformer<T: Float>() -> SlideOptions<T> {
    let [step_height, snap_distance] = T::xy([4.0; 2]);
    let (up, max_slope) = (Some(T::xy([0.0, 1.0])), Some(T::from_f64(45_f64.to_radians())));
    SlideOptions { up, max_slope, hold_on_slopes: true, step_height, snap_distance, ..SlideOptions::default() }
}

/// The tops of 48 columns, 16 wide, each with one of `rises` and now and then one of `steps` before it.
fn profile(rng: &mut Rng, rises: &[f64], steps: &[f64]) -> Vec<[Xy; 2]> {
    let (mut height, mut rise) = (0.0, 0.0);
    let column = |at: i32| {
        let sign = |rng: &mut Rng| if rng.bool() { 1.0 } else { -1.0 };
        rise = if rng.bool() { rise } else { rng.choice(rises).unwrap() * sign(rng) };
        let left = height + rng.choice(steps).filter(|_| rng.u32(0..4) == 0).map_or(0.0, |step| step * sign(rng));
        height = left + rise;
        [[16.0 * f64::from(at), left], [16.0 * f64::from(at + 1), height]]
    };
    (-24..24).map(column).collect()
}

/// That ground as columns, as triangles on boxes, as one polygon, as a polyline and as segments.
fn spellings(tops: &[[Xy; 2]]) -> [Vec<Spec>; 5] {
    let base = tops.iter().flatten().fold(0.0, |low: f64, top| low.min(top[1])) - 32.0;
    let convex = |points: Vec<Xy>| Spec::Convex { points, radius: 0.0 };
    let tiles = |&[a, b]: &[Xy; 2]| {
        let low = a[1].min(b[1]);
        let corner = if a[1] < b[1] { [b[0], low] } else { [a[0], low] };
        [Spec::Rect { min: [a[0], base], max: [b[0], low] }]
            .into_iter()
            .chain((a[1] != b[1]).then(|| convex(vec![a, b, corner])))
    };
    let mut line = tops.concat();
    line.dedup();
    let ring = line.iter().copied().chain([[line[line.len() - 1][0], base], [line[0][0], base]]);
    [
        tops.iter().map(|&[a, b]| convex(vec![a, b, [b[0], base], [a[0], base]])).collect(),
        tops.iter().flat_map(tiles).collect(),
        vec![Spec::Polygon { points: ring.collect(), holes: vec![] }],
        vec![Spec::Polyline { points: line.clone() }],
        line.windows(2).map(|ends| Spec::Segment { a: ends[0], b: ends[1] }).collect(),
    ]
}

/// The loop of the manual, in one of the eight orientations.
pub struct Game<T: Float> {
    pub world: World<T>,
    pub player: Id,
    pub options: SlideOptions<T>,
    pub fall: f64,
    image: u32,
}

pub fn oriented(image: u32, [x, y]: Xy) -> Xy {
    let [x, y] = if image & 4 == 0 { [x, y] } else { [y, x] };
    [if image & 1 == 0 { x } else { -x }, if image & 2 == 0 { y } else { -y }]
}

impl<T: Float> Game<T> {
    pub fn new(mover: &Spec, at: Xy, level: &[Spec], options: SlideOptions<T>) -> Self {
        Self::in_image(0, mover, at, level, options)
    }

    pub fn in_image(image: u32, mover: &Spec, at: Xy, level: &[Spec], options: SlideOptions<T>) -> Self {
        let shape = |spec: &Spec| build::<T>(&spec.map(|point| oriented(image, point), |radius| radius)).unwrap();
        let mut world = World::new();
        level.iter().for_each(|spec| _ = world.insert(shape(spec)));
        let player = world.add(Body::new(shape(mover)).at(T::xy(oriented(image, at)))).unwrap();
        let up = options.up.map(|up| T::xy(oriented(image, wide(up))));
        Self { world, player, options: SlideOptions { up, ..options }, fall: 0.0, image }
    }

    pub fn at(&self) -> Xy {
        let [x, y] = oriented(self.image & 3, wide(self.world.position(self.player).unwrap()));
        if self.image & 4 == 0 { [x, y] } else { [y, x] }
    }

    /// Checks that it ends in no solid, unless it is stuck.
    #[track_caller]
    pub fn step(&mut self, motion: Xy) -> Slide<T> {
        let motion = T::xy(oriented(self.image, motion));
        let slide = self.world.move_and_slide_with(self.player, motion, &self.options, |_, _| Response::Slide).unwrap();
        self.options.riding = slide.floor;
        let solids = self.world.select().layers(!self.options.one_way_layers);
        assert!(slide.stuck || solids.fits_at(self.player, slide.position).unwrap(), "{slide:?}");
        assert!(!slide.is_cut_short, "{slide:?}");
        slide
    }

    #[track_caller]
    pub fn frame(&mut self, run: f64) -> Slide<T> {
        self.fall = if self.options.up.is_some() { self.fall + 0.25 } else { 1.0 };
        let slide = self.step([run, -self.fall]);
        if slide.floor.is_some() || slide.ceiling.is_some() {
            self.fall = 0.0;
        }
        slide
    }

    pub fn land(&mut self) {
        self.step([0.0, -999.0]);
    }
}

/// Runs both ways at whole and other speeds, with a few jumps.
fn walk<T: Float>(mut game: Game<T>, seed: u64) -> Vec<(Xy, bool)> {
    let (mut rng, mut run) = (Rng::with_seed(seed), 0.0);
    game.land();
    let frame = |frame: u32| {
        if frame.is_multiple_of(30) {
            run = rng.choice([1.0, 2.0, 3.0, 1.7]).unwrap() * if rng.bool() { 1.0 } else { -1.0 };
        }
        if rng.u32(0..40) == 0 && game.options.riding.is_some() {
            game.fall = -4.0;
        }
        let slide = game.frame(run);
        assert!(!slide.stuck);
        (game.at(), slide.floor.is_some())
    };
    (0..120).map(frame).collect()
}

/// Rough ground, a mover and options.
fn for_levels<T: Float>(seed: u64, count: usize, mut check: impl FnMut(&[[Xy; 2]], &Spec, SlideOptions<T>, &mut Rng)) {
    let mut rng = seeded(seed);
    for _ in rounds(count) {
        let tops = profile(&mut rng, &[0.0, 0.0, 4.0, 8.0, 16.0, 32.0], &[2.0, 4.0, 8.0, 24.0]);
        let (full, plain) = (platformer(), SlideOptions::default());
        let all =
            [plain, SlideOptions { up: full.up, ..plain }, SlideOptions { hold_on_slopes: false, ..full }, full, full];
        movers().iter().for_each(|mover| check(&tops, mover, rng.choice(all).unwrap(), &mut rng));
    }
}

#[track_caller]
fn assert_same_walk(first: &[(Xy, bool)], second: &[(Xy, bool)], report: impl Fn() -> String) {
    if let Some(at) =
        (0..first.len()).find(|&at| apart_by(first[at].0, second[at].0) > 0.05 || first[at].1 != second[at].1)
    {
        let range = at.saturating_sub(2)..=at;
        panic!("frame {at}: {:?} or {:?}, {}", &first[range.clone()], &second[range], report());
    }
}

fn the_same_walk_in_all_eight_orientations_and_any_order_of_insertion<T: Float>() {
    for_levels::<T>(200, 20, |tops, mover, options, rng| {
        let (spelling, seed) = (rng.usize(..5), rng.u64(..));
        let mut level = spellings(tops)[spelling].clone();
        let first = walk(Game::new(mover, [3.0, 900.0], &level, options), seed);
        for image in 0..8 {
            rng.shuffle(&mut level);
            let other = walk(Game::in_image(image, mover, [3.0, 900.0], &level, options), seed);
            assert_same_walk(&first, &other, || format!("image {image} of {spelling}: {mover:?} {options:?} {tops:?}"));
        }
    });
}

fn the_same_walk_over_one_polygon_or_its_pieces<T: Float>() {
    for_levels::<T>(201, 30, |tops, mover, options, rng| {
        let seed = rng.u64(..);
        let walks = spellings(tops).map(|level| walk(Game::new(mover, [3.0, 900.0], &level, options), seed));
        for (spelling, other) in walks.iter().enumerate() {
            assert_same_walk(&walks[0], other, || format!("spelling {spelling}: {mover:?} {options:?} {tops:?}"));
        }
    });
}

fn whole_speed_and_a_floor_in_every_frame_on_walkable_ground<T: Float>() {
    let mut rng = seeded(202);
    for _ in rounds(20) {
        let tops = profile(&mut rng, &[0.0, 4.0, 5.0, 8.0, 16.0], &[]);
        for (level, mover) in spellings(&tops).iter().flat_map(|level| movers().map(|mover| (level, mover))) {
            let (mut game, run) = (
                Game::<T>::new(&mover, [0.0, 500.0], level, platformer()),
                rng.choice([1.0, -1.0, 2.0, -3.0, 1.3]).unwrap(),
            );
            game.land();
            for _ in 0..100 {
                let (from, slide) = (game.at(), game.frame(run));
                let is_whole = (game.at()[0] - from[0] - run).abs() < 0.01 && slide.wall.is_none();
                assert!(is_whole && slide.floor.is_some(), "from {from:?} by {run}: {slide:?} {mover:?} {tops:?}");
            }
        }
    }
}

fn no_snag_without_options<T: Float>() {
    let mut rng = seeded(203);
    for _ in rounds(20) {
        let tops = profile(&mut rng, &[0.0, 0.0, 4.0, 8.0], &[]);
        for (level, mover) in spellings(&tops).iter().flat_map(|level| movers().map(|mover| (level, mover))) {
            let mut game = Game::<T>::in_image(rng.u32(0..8), &mover, [8.0, 500.0], level, SlideOptions::default());
            let run = rng.choice([1.0, -1.0, 2.0, -4.0]).unwrap();
            game.land();
            for _ in 0..60 {
                let (from, slide) = (game.at(), game.step([run, -0.25]));
                assert!((game.at()[0] - from[0]) / run > 0.6, "from {from:?} by {run}: {slide:?} {mover:?} {tops:?}");
            }
        }
    }
}

/// Pressed against whatever stops it, or left standing, it stays where it is, to the bit.
fn it_comes_to_rest<T: Float>() {
    for_levels::<T>(204, 30, |tops, mover, options, rng| {
        let mut level = spellings(tops)[rng.usize(..5)].clone();
        level.extend([-1.0, 1.0].map(|side| Spec::Segment { a: [100.0 * side, -999.0], b: [100.0 * side, 999.0] }));
        let options = SlideOptions { hold_on_slopes: options.up.is_some(), ..options };
        let (mut game, run) = (Game::new(mover, [3.0, 900.0], &level, options), rng.choice([0.0, 2.0, -3.3]).unwrap());
        game.land();
        (0..700).for_each(|_| _ = game.frame(run));
        let rest = game.at();
        for _ in 0..9 {
            let slide = game.frame(run);
            assert_eq!(game.at(), rest, "by {run}: {slide:?} {mover:?} {options:?} {tops:?}");
        }
    });
}

fn steps_never_climb_a_slope_over_the_limit<T: Float>() {
    for (width, rise) in [(2.0, 4.0), (1.0, 2.0), (16.0, 17.0), (0.5, 4.0)] {
        let slope = (0..64).map(f64::from).map(|at| [at, at + 1.0].map(|end| [end * width, end * rise]));
        let tops: Vec<[Xy; 2]> = [[[-99.0, 0.0], [0.0; 2]]].into_iter().chain(slope).collect();
        for (level, mover) in spellings(&tops).iter().flat_map(|level| movers().map(|mover| (level, mover))) {
            for run in [1.0, 2.0, 3.7] {
                let mut game = Game::<T>::new(&mover, [-30.0, 0.0], level, platformer());
                (0..60).for_each(|_| _ = game.frame(run));
                assert!(
                    game.at()[1] < 0.01,
                    "{:?} at {run} on {rise} in {width}: {mover:?} {:?}",
                    game.at(),
                    level[level.len() - 1]
                );
            }
        }
    }
}

pub fn rect(min: Xy, max: Xy) -> Spec {
    Spec::Rect { min, max }
}

/// Makes the bodies after the first, but for the player, one-way.
fn with_one_way<T: Float>(mover: &Spec, at: Xy, level: &[Spec]) -> Game<T> {
    let mut game = Game::new(mover, at, level, SlideOptions { one_way_layers: 2, ..platformer() });
    game.world
        .ids()
        .skip(1)
        .take(level.len() - 1)
        .collect::<Vec<_>>()
        .into_iter()
        .for_each(|id| game.world.set_layers(id, 2).unwrap());
    game
}

fn a_seam_of_one_way_tiles_is_no_floor<T: Float>() {
    let tiles = (-3..3).map(|at| 16.0 * f64::from(at)).map(|x| rect([x, 40.0], [x + 16.0, 48.0]));
    let level: Vec<Spec> = [rect([-99.0, -9.0], [99.0, 0.0])].into_iter().chain(tiles).collect();
    for (mover, x, speed) in
        movers().iter().flat_map(|it| (-6..7).flat_map(move |x| (0..12).map(move |speed| (it, x, speed))))
    {
        let mut game = with_one_way::<T>(mover, [f64::from(x), 0.0], &level);
        game.fall = -4.8 - 0.03 * f64::from(speed);
        (0..80).for_each(|_| _ = game.frame(0.0));
        assert!(
            [0.0, 48.0].contains(&game.at()[1]) && game.at()[0] == f64::from(x),
            "{:?} from {x}: {mover:?}",
            game.at()
        );
    }
}

fn a_round_mover_is_snapped_off_a_ledge<T: Float>() {
    let slope = Spec::Convex { points: vec![[0.0, -4.0], [400.0, -104.0], [0.0, -104.0]], radius: 0.0 };
    for (mover, start) in movers().iter().flat_map(|mover| (0..37).map(move |start| (mover, start))) {
        let options = SlideOptions { snap_distance: T::from_f64(16.0), ..platformer() };
        let mut game = Game::new(
            mover,
            [-20.0 - f64::from(start) / 10.0, 0.0],
            &[rect([-99.0, -99.0], [0.0; 2]), slope.clone()],
            options,
        );
        assert!((0..30).all(|_| game.frame(3.7).floor.is_some()), "{:?}: {mover:?}", game.at());
    }
}

fn a_corner_on_the_tip_of_a_steep_slope_has_a_level_floor<T: Float>() {
    let slope = Spec::Convex { points: vec![[0.0, 0.0], [-30.0, -50.0], [0.0, -50.0]], radius: 0.0 };
    let mut game = Game::<T>::new(&movers()[0], [-6.0, 0.0], &[slope], platformer());
    assert_eq!(game.frame(0.0).floor.map(|floor| wide(floor.normal)), Some([0.0, 1.0]));
}

/// With no limit, its walls count as floors.
fn a_narrow_wedge_holds_it_still<T: Float>() {
    let walls = [-60.0, 60.0].map(|x| Spec::Segment { a: [0.0; 2], b: [x, 600.0] });
    for mover in movers() {
        let options = SlideOptions { max_slope: None, hold_on_slopes: false, ..platformer() };
        let mut game = Game::<T>::new(&mover, [0.0, 90.0], &walls, options);
        (0..50).for_each(|_| _ = game.step([0.8, -6.0]));
        assert!((0..9).all(|_| game.step([0.8, -6.0]).moved == Vector::ZERO), "{mover:?}");
    }
}

fn a_one_way_ramp_is_walked_up_from_the_floor<T: Float>() {
    let ramp = Spec::Convex { points: vec![[0.0, 0.0], [64.0, 32.0], [64.0, 0.0]], radius: 0.0 };
    for mover in movers() {
        let level = [rect([-99.0, -9.0], [199.0, 0.0]), ramp.clone()];
        let [mut up, mut back] = [-20.0, 90.0].map(|x| with_one_way::<T>(&mover, [x, 0.0], &level));
        (0..60).for_each(|_| _ = [up.frame(1.0), back.frame(-2.0)]);
        assert!(
            up.at()[1] >= 19.9 && apart_by(back.at(), [-30.0, 0.0]) < 0.01,
            "{:?} {:?}: {mover:?}",
            up.at(),
            back.at()
        );
    }
}

fn a_rising_mover_has_no_floor<T: Float>() {
    let mut game =
        with_one_way::<T>(&movers()[0], [0.0; 2], &[rect([-9.0, -9.0], [9.0, 0.0]), rect([-9.0, 22.0], [9.0, 30.0])]);
    assert!(game.step([0.0, 30.0]).floor.is_none());
    assert!(game.step([0.0, -1.0]).floor.is_some() && game.at() == [0.0, 30.0]);
}
