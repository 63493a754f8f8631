//! Plays the level with each figure, and with each option on and off.

use kasanari::prelude::*;
use macroquad::rand::RandGenerator;

use super::FIGURES;
use super::game::{Figure, Game, Input, RUN, Switches, TICK};
use super::level::Part;

const STAND: Input = Input { run: 0.0, jump: false };
const RIGHT: Input = Input { run: 1.0, jump: false };
const LEFT: Input = Input { run: -1.0, jump: false };
const JUMP: Input = Input { run: 0.0, jump: true };

struct Run {
    game: Game,
    switches: Switches,
}

impl Run {
    /// A run for each figure, which has had a moment to land from `start`.
    fn each(start: [f32; 2], switches: impl Fn() -> Switches) -> [Self; 3] {
        FIGURES.map(|(figure, _)| Self::new(figure, start, switches()))
    }

    fn new(figure: Figure, start: [f32; 2], switches: Switches) -> Self {
        let mut run = Self { game: Game::new(figure).unwrap(), switches };
        run.game.level.set_position(run.game.player, start).unwrap();
        run.hold(STAND, 0.3);
        run
    }

    /// Holds an input, and returns the moves. The player is never inside anything solid, and is stuck only when a
    /// carrier crushes it against something else.
    fn hold(&mut self, input: Input, seconds: f32) -> Vec<Slide<f32>> {
        let tick = |_| {
            let before = self.game.last_move.position;
            self.game.tick(input, &self.switches).unwrap();
            let Game { level, player, last_move, .. } = &self.game;
            let shape = level.shape(*player).unwrap();
            let solids = level
                .select()
                .except(*player)
                .filter(|_, part| !matches!(part, Part::OneWay | Part::Curtain | Part::Coin));
            let is_clear = solids.query(shape).all(|found| found.relation == Relation::Touching);
            let names = |is_carrier| {
                last_move.hits.iter().any(|hit| (level.data(hit.id) == Some(&Part::Carrier)) == is_carrier)
            };
            let is_crushed = names(true) && names(false);
            assert!(
                is_clear && (!last_move.stuck || is_crushed),
                "{shape:?} from {before:?} by {input:?}: {last_move:?}"
            );
            last_move.clone()
        };
        (0..(seconds / TICK).round() as usize).map(tick).collect()
    }

    fn at(&self) -> Vector<f32> {
        self.game.last_move.position
    }
}

#[test]
fn steps_and_slopes_are_walked_both_ways_without_leaving_the_floor() {
    for mut run in Run::each([72.0, 624.0], || Switches::ALL) {
        for (input, goal) in [(RIGHT, 672.0), (LEFT, 72.0)] {
            for slide in run.hold(input, 3.0) {
                assert!(slide.floor.is_some(), "{slide:?}");
            }
            assert!((run.at().x - goal).abs() < 0.1, "{:?}", run.game.level.shape(run.game.player));
            assert_eq!(run.at().y, 624.0);
        }
    }
}

#[test]
fn without_stepping_the_first_step_stops_a_box() {
    let mut run = Run::new(Figure::Box, [72.0, 624.0], Switches { step_up: false, ..Switches::ALL });
    run.hold(RIGHT, 1.0);
    assert_eq!(run.at(), [117.0, 624.0]);
    assert!(run.game.last_move.wall.is_some());
}

#[test]
fn without_snapping_the_player_leaves_a_downward_slope() {
    for mut run in Run::each([368.0, 536.0], || Switches { snap: false, ..Switches::ALL }) {
        assert!(run.hold(RIGHT, 0.5).iter().any(|slide| slide.floor.is_none()));
    }
}

#[test]
fn only_holding_keeps_the_player_still_on_a_slope() {
    for hold_on_slopes in [true, false] {
        for mut run in Run::each([448.0, 560.0], || Switches { hold_on_slopes, ..Switches::ALL }) {
            let before = run.at();
            run.hold(STAND, 1.0);
            assert_eq!(run.at() == before, hold_on_slopes);
        }
    }
}

#[test]
fn only_the_limit_keeps_the_player_off_the_steep_slope() {
    for (slope_limit, step_up) in [(true, true), (true, false), (false, true), (false, false)] {
        for mut run in Run::each([720.0, 624.0], || Switches { slope_limit, step_up, ..Switches::ALL }) {
            run.hold(RIGHT, 2.0);
            assert_eq!(run.at().y == 624.0, slope_limit, "{:?}", run.game.level.shape(run.game.player));
        }
    }
}

#[test]
fn one_way_platforms_are_jumped_through_and_stood_on() {
    for (one_way, height) in [(true, 368.0), (false, 624.0)] {
        for mut run in Run::each([592.0, 624.0], || Switches { one_way, ..Switches::ALL }) {
            for _ in 0..3 {
                run.hold(JUMP, TICK);
                run.hold(STAND, 1.0);
            }
            assert_eq!(run.at(), [592.0, height]);
        }
    }
}

#[test]
fn each_figure_runs_through_the_tunnel_of_its_own_height() {
    for mut run in Run::each([660.0, 368.0], || Switches::ALL) {
        assert!(run.hold(RIGHT, 0.9).iter().all(|slide| slide.moved.x > 1.66 && slide.moved.y == 0.0));
        assert_eq!(run.game.coins, 2);
    }
}

#[test]
fn jumping_at_the_mouth_of_the_tunnel_does_not_wedge_the_player() {
    for mut run in Run::each([702.5, 368.0], || Switches::ALL) {
        run.hold(Input { jump: true, ..RIGHT }, 0.4);
        assert!(run.at().x > 780.0, "{:?}", run.at());
    }
}

#[test]
fn the_ferry_the_lift_and_the_seesaw_carry_the_player() {
    for (start, least_way) in [([496.0, 368.0], 220.0), ([80.0, 368.0], 185.0), ([380.0, 156.0], 25.0)] {
        for mut run in Run::each(start, || Switches::ALL) {
            let (from, slides) = (Vector::from(start), run.hold(STAND, 12.0));
            for slide in &slides {
                assert_eq!(slide.floor.and_then(|floor| run.game.level.data(floor.id)), Some(&Part::Carrier));
            }
            assert!(slides.iter().any(|slide| (slide.position - from).length() > least_way));
        }
    }
}

#[test]
fn without_riding_the_ferry_leaves_the_player_behind() {
    for mut run in Run::each([496.0, 368.0], || Switches { ride: false, ..Switches::ALL }) {
        run.hold(STAND, 3.0);
        assert!(run.at().y > 500.0);
    }
}

#[test]
fn the_curtain_is_passed_the_spring_throws_and_the_glue_holds() {
    for mut run in Run::each([640.0, 176.0], || Switches::ALL) {
        assert!(run.hold(RIGHT, 1.1).iter().any(|slide| slide.ceiling.is_some()));
        let stuck_at = run.at();
        run.hold(RIGHT, 1.0);
        assert!(run.at() == stuck_at && stuck_at.y < 176.0, "{stuck_at:?}");
    }
}

/// Plays from seeded places with seeded input, and shows `judge` each stretch of one input.
fn play_at_random(switches: impl Fn(&RandGenerator) -> Switches, judge: impl Fn(&Run, Input, &[Slide<f32>])) {
    let random = RandGenerator::new();
    for seed in 0..60 {
        random.srand(seed);
        for mut run in Run::each([random.gen_range(60.0, 830.0), random.gen_range(60.0, 500.0)], || switches(&random)) {
            for _ in 0..60 {
                let input = Input { run: random.gen_range(0, 3) as f32 - 1.0, jump: random.gen_range(0, 4) == 0 };
                let slides = run.hold(input, random.gen_range(0.02, 0.8));
                judge(&run, input, &slides);
            }
        }
    }
}

#[test]
fn with_any_options_the_player_never_leaps_or_leaves_the_level() {
    let switches = |random: &RandGenerator| {
        let [slope_limit, hold_on_slopes, step_up, snap, one_way, ride] = [(); 6].map(|()| random.gen_range(0, 4) > 0);
        Switches { slope_limit, hold_on_slopes, step_up, snap, one_way, ride }
    };
    play_at_random(switches, |run, _, slides| {
        slides.iter().for_each(|slide| assert!(slide.moved.length() < 30.0, "{slide:?}"));
        assert!((32.0..864.0).contains(&run.at().x) && (32.0..640.0).contains(&run.at().y));
    });
}

#[test]
fn on_stone_the_player_keeps_its_speed_unless_a_wall_is_reported() {
    let judge = |run: &Run, input: Input, slides: &[Slide<f32>]| {
        let is_stone = |id| run.game.level.data(id) == Some(&Part::Stone);
        let is_on_stone = |slide: &Slide<f32>| {
            slide.floor.is_some_and(|floor| is_stone(floor.id)) && slide.hits.iter().all(|hit| is_stone(hit.id))
        };
        for pair in slides.windows(2).filter(|pair| pair.iter().all(is_on_stone) && pair[1].wall.is_none()) {
            // A jump into a corner overhead is turned aside.
            if input.jump && pair[1].ceiling.is_some_and(|ceiling| ceiling.normal.x != 0.0) {
                continue;
            }
            assert!((pair[1].moved.x - input.run * RUN * TICK).abs() < 0.01, "{pair:?}");
            assert!(input.run != 0.0 || pair[1].moved == [0.0, 0.0], "{pair:?}");
        }
    };
    play_at_random(|_| Switches::ALL, judge);
}
