//! The platformer options, each against the same move without it.

use kasanari::prelude::*;

use super::promises::slopes;
use super::{Stage, floor, tile};
use crate::support::float::{Float, in_both_floats, wide};
use crate::support::spec::Spec;

in_both_floats!(
    floor_wall_and_ceiling_follow_the_up_direction,
    the_slope_limit_is_the_same_both_ways,
    it_does_not_creep_down_a_walkable_slope,
    it_steps_up_what_is_low_enough,
    it_snaps_to_the_ground,
    one_way_platforms_block_only_from_above,
    it_rides_a_moving_platform,
);

fn upright<T: Float>() -> SlideOptions<T> {
    SlideOptions { up: Some(T::xy([0.0, 1.0])), max_slope: Some(T::from_f64(0.8)), ..SlideOptions::default() }
}

fn floor_wall_and_ceiling_follow_the_up_direction<T: Float>() {
    for mut stage in Stage::<T>::each([0.5, 1.0], []) {
        let [low, side, high] = [tile(0, -1), tile(2, 1), tile(0, 3)].map(|spec| Some(stage.add(&spec)));
        let mut surfaces = |motion, up: Option<[f64; 2]>| {
            stage.put([0.5, 1.0]);
            let slide = stage.step_with(motion, &SlideOptions { up: up.map(T::xy), ..SlideOptions::default() });
            [slide.floor, slide.wall, slide.ceiling].map(|surface| surface.map(|surface| surface.id))
        };
        let (up, down, left) = (Some([0.0, 1.0]), Some([0.0, -3.0]), Some([-1.0, 0.0]));
        assert_eq!(surfaces([0.0, -2.0], up), [low, None, None]);
        assert_eq!(surfaces([2.0, 0.0], up), [None, side, None]);
        assert_eq!(surfaces([0.0, 2.0], up), [None, None, high]);
        assert_eq!(surfaces([0.0, 2.0], down), [high, None, None]);
        assert_eq!(surfaces([2.0, 0.0], left), [side, None, None]);
        assert_eq!(surfaces([0.1, 0.1], up), [None; 3]);
        assert_eq!(surfaces([0.0, -2.0], None), [None; 3]);
    }
}

fn the_slope_limit_is_the_same_both_ways<T: Float>() {
    for (rise, is_walkable) in [(0.5, true), (1.0, true), (1.1, false), (3.0, false)] {
        let climbs = [1.0, -1.0].map(|way: f64| {
            let ramp =
                Spec::Convex { points: vec![[way, 0.0], [30.0 * way, 0.0], [30.0 * way, 29.0 * rise]], radius: 0.0 };
            let climb = |mut stage: Stage<T>| {
                let last = (0..60).map(|_| stage.step_with([0.2 * way, -0.02], &upright())).last().unwrap();
                assert!(last.floor.is_some() && last.wall.is_some() != is_walkable, "rise {rise}: {last:?} {stage}");
                stage.at()[1]
            };
            Stage::<T>::each([0.0; 2], floor(-30..30, 0).chain([ramp])).map(climb).collect::<Vec<_>>()
        });
        for (right, left) in climbs[0].iter().zip(&climbs[1]) {
            assert!(
                (right - left).abs() < 1e-3 && if is_walkable { *right > 2.0 } else { *right < 1e-4 },
                "rise {rise}: {climbs:?}"
            );
        }
    }
}

fn it_does_not_creep_down_a_walkable_slope<T: Float>() {
    for (rise, hold_on_slopes, stays) in
        [(0.5, true, true), (-0.7, true, true), (0.5, false, false), (2.0, true, false)]
    {
        let options = SlideOptions { hold_on_slopes, ..upright() };
        for mut stage in slopes(rise).into_iter().flat_map(|ground| Stage::<T>::each([0.3, 3.0], ground)) {
            (0..30).for_each(|_| _ = stage.step_with([0.0, -0.2], &options));
            let landed = stage.at();
            (0..30).for_each(|_| _ = stage.step_with([0.0, -0.2], &options));
            assert!(
                if stays { stage.at() == landed } else { stage.at()[1] < landed[1] - 1.0 },
                "rise {rise} from {landed:?}: {stage}"
            );
        }
    }
}

fn it_steps_up_what_is_low_enough<T: Float>() {
    let table = [
        (0.25, 0.3, 9.0, true),
        (0.25, 0.25, 9.0, true),
        (0.25, 0.0, 9.0, false),
        (0.5, 0.3, 9.0, false),
        (0.25, 0.3, 0.9, false),
    ];
    for ((height, allowed, ceiling, climbs), way) in table.into_iter().flat_map(|row| [(row, 1.0), (row, -1.0)]) {
        let step = Spec::Rect { min: [2.0 * way, 0.0], max: [20.0 * way, height] };
        let roof = Spec::Rect { min: [-20.0, ceiling], max: [20.0, 10.0] };
        for mut stage in Stage::<T>::each([0.0; 2], floor(-20..20, 0).chain([step, roof])) {
            let options = SlideOptions { step_height: stage.scaled([allowed; 2])[0], ..upright() };
            (0..50).for_each(|_| _ = stage.step_with([0.1 * way, -0.05], &options));
            let [x, y] = stage.at();
            let is_right =
                if climbs { x * way > 4.0 && (y - height).abs() <= stage.tolerance() } else { x * way < 2.0 };
            assert!(is_right, "a step of {height}, {allowed} allowed, under {ceiling}: {stage}");
        }
    }
}

fn it_snaps_to_the_ground<T: Float>() {
    for (snap, ground) in [0.0, 0.3].into_iter().flat_map(|snap| slopes(-0.5).map(|ground| (snap, ground))) {
        for mut stage in Stage::<T>::each([0.0, 1.0], ground) {
            let snap_distance = stage.scaled([snap; 2])[0];
            let mut options = SlideOptions { snap_distance, hold_on_slopes: true, ..upright() };
            options.riding = stage.step_with([0.0, -2.0], &options).floor;
            for _ in 0..40 {
                options.riding = stage.step_with([0.3, -0.01], &options).floor;
                assert_eq!(options.riding.is_some(), snap > 0.0, "{stage}");
            }
            let [x, y] = stage.at();
            assert!(stage.step_with([0.0, 0.1], &options).floor.is_none(), "a jump is not snapped: {stage}");
            stage.assert_at([x, y + 0.1]);
        }
    }
}

fn one_way_platforms_block_only_from_above<T: Float>() {
    let platforms =
        [Spec::Rect { min: [-2.0, 1.75], max: [2.0, 2.0] }, Spec::Segment { a: [-2.0, 2.0], b: [2.0, 2.0] }];
    for (spec, mut stage) in
        platforms.iter().flat_map(|spec| Stage::<T>::each([0.0; 2], []).map(move |stage| (spec, stage)))
    {
        let platform = stage.add(spec);
        stage.world.set_layers(platform, 2).unwrap();
        let options = SlideOptions { one_way_layers: 2, ..upright() };
        // Halfway in and out again, then all the way through, and down on to it.
        for (motion, end) in [(1.5, 1.5), (0.0, 1.5), (-1.5, 0.0), (1.5, 1.5), (1.5, 3.0), (-9.0, 2.0), (-0.1, 2.0)] {
            let slide = stage.step_with([0.0, motion], &options);
            stage.assert_at([0.0, end]);
            assert_eq!(
                slide.floor.map(|floor| (floor.id, wide(floor.normal))),
                (end == 2.0).then_some((platform, [0.0, 1.0]))
            );
        }
        stage.put([-4.0, 1.5]);
        stage.step_with([8.0, 0.0], &options);
        stage.assert_at([4.0, 1.5]);
    }
}

fn it_rides_a_moving_platform<T: Float>() {
    for velocity in [[0.1, 0.0], [0.0, 0.13], [0.0, -0.3], [-0.21, 0.07]] {
        for mut stage in Stage::<T>::each([0.0, 0.5], []) {
            let platform = stage.add(&Spec::Rect { min: [-1.0, -0.5], max: [1.0, 0.0] });
            let mut options = upright();
            options.riding = stage.step_with([0.0, -1.0], &options).floor;
            for frame in 1..=50 {
                let (from, place) = (stage.at(), velocity.map(|speed| speed * f64::from(frame)));
                stage.world.set_position(platform, stage.scaled(place)).unwrap();
                options.riding = stage.step_with([0.0, -0.05], &options).floor;
                stage.assert_at([from[0] + velocity[0], place[1]]);
                assert_eq!(options.riding.map(|floor| floor.id), Some(platform), "{velocity:?} {stage}");
            }
        }
    }
}
