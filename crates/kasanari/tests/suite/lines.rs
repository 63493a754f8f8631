//! The small geometry beside the shapes: infinite lines, and rectangles with their circles.

use kasanari::prelude::*;

use crate::oracle::{Ratio, Spot};
use crate::support::float::{Float, apart_by, in_both_floats, wide};
use crate::support::generate::{Generator, Tally, rounds};
use crate::support::sample::Sample;
use crate::support::sketch::Kind;

in_both_floats!(sides_and_crossings_are_exact, values_along_a_line, rectangles_and_their_circles);

fn sides_and_crossings_are_exact<T: Float>() {
    let (mut generator, mut tally) = (Generator::<T>::new(110), Tally::new());
    for _ in rounds(6000) {
        let ends = generator.pair_of(Kind::Segment, Kind::Segment).map(|sample| sample.spec.points());
        let [Ok(first), Ok(second)] = ends.each_ref().map(|ends| Line::new(T::xy(ends[0]), T::xy(ends[1]))) else {
            continue;
        };
        let [[a, b], [c, d]] = ends.each_ref().map(|ends| [ends[0], ends[1]].map(Spot::new));
        let (aside, turn) = (b.minus(&a).cross(&c.minus(&a)), b.minus(&a).cross(&d.minus(&c)));
        let side = [Side::Right, Side::On, Side::Left][(aside.cmp(&Ratio::ZERO) as isize + 1) as usize];
        assert_eq!(first.side(T::xy(ends[1][0])), Ok(side), "{ends:?}");
        tally.add((side as u8, turn.is_zero()));
        match first.crossing(&second) {
            LineCrossing::Same => assert!(turn.is_zero() && aside.is_zero(), "{ends:?}"),
            LineCrossing::Parallel => assert!(turn.is_zero() && !aside.is_zero(), "{ends:?}"),
            LineCrossing::Point(found) => {
                let exact = c.minus(&d.minus(&c).times(&(aside / turn))).rounded();
                let size =
                    ends.iter().flatten().chain([&exact]).map(|&point| apart_by(point, [0.0; 2])).fold(0.0, f64::max);
                assert!(
                    size > 1e37 || apart_by(wide(found), exact) <= T::roundings(2.0, size) + 1e-11 * size,
                    "{found:?} {exact:?} {ends:?}"
                );
            }
        }
    }
    tally.assert_saw(6, 30);
}

fn values_along_a_line<T: Float>() {
    let line = |a, b| Line::new(T::xy(a), T::xy(b)).unwrap();
    let (slanted, upright, level) =
        (line([1.0, 1.0], [5.0, 3.0]), line([2.0, 0.0], [2.0, 1.0]), line([0.0, 3.0], [1.0, 3.0]));
    let at =
        |line: Line<T>| [line.y_at(T::from_f64(9.0)), line.x_at(T::from_f64(9.0))].map(|it| it.unwrap().map(T::to_f64));
    assert_eq!([slanted, upright, level].map(at), [[Some(5.0), Some(17.0)], [None, Some(2.0)], [Some(3.0), None]]);
    let point = T::xy([1.0, 6.0]);
    assert_eq!(
        [slanted, upright, level].map(|line| wide(line.foot(point).unwrap())),
        [[3.0, 2.0], [2.0, 6.0], [1.0, 3.0]]
    );
    assert_eq!(slanted.perpendicular(point).unwrap().crossing(&line([3.0, 2.0], [4.0, 0.0])), LineCrossing::Same);
    assert_eq!(Line::new(point, point).err(), Some(Error::ZeroDirection));
    assert!(slanted.side(T::xy([f64::NAN, 0.0])).is_err() && slanted.y_at(T::from_f64(f64::INFINITY)).is_err());
}

fn rectangles_and_their_circles<T: Float>() {
    let [left, top, right, bottom] = [1.0, 10.0, 7.0, 2.0].map(T::from_f64);
    let rect = Rect::from_ltrb(left, top, right, bottom).unwrap();
    assert_eq!(Rect::from_center_size(T::xy([4.0, 6.0]), T::xy([6.0, 8.0])), Ok(rect));
    assert_eq!(
        [rect.min(), rect.max(), rect.center(), rect.size()].map(wide),
        [[1.0, 2.0], [7.0, 10.0], [4.0, 6.0], [6.0, 8.0]]
    );
    let circle = |radius| Circle::new(rect.center(), T::from_f64(radius)).unwrap();
    assert_eq!((rect.inscribed_circle(), rect.circumscribed_circle()), (circle(3.0), circle(5.0)));

    let mut generator = Generator::<T>::new(111);
    for _ in rounds(2000) {
        let [a, b] = generator.pair_of(Kind::Rect, Kind::Rect);
        let (Shape::Rect(first), Shape::Rect(second)) = (&a.shape, &b.shape) else { unreachable!() };
        assert!(a.figure.contains(&Sample::of(first.inscribed_circle().into()).figure), "{a}");
        assert!(Sample::of(first.circumscribed_circle().into()).figure.contains(&a.figure), "{a}");
        let common = first.intersection(second);
        assert_eq!((common.is_some(), common), (first.intersects(second), second.intersection(first)), "{a}{b}");
        assert!(common.is_none_or(|common| first.contains(&common) && second.contains(&common)), "{a}{b}");
    }
}
