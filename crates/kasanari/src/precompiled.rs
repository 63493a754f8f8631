//! Compiles the library's generic code for `f32` and `f64`, here and once.
//!
//! The compiler builds a generic function again in every crate that calls it, with one exception: if the function is
//! `#[inline(never)]` and a dependency already has it for those types, that copy is linked. So whatever is large is
//! such a function, generic over the float type alone, and is listed here or called from one that is. Nothing else
//! depends on this list: what is missing from it only makes users' builds slower, and `.ci/code-size` then fails.

use crate::composite::Parts;
use crate::math::Real;
use crate::query;
use crate::shape::{Pose, Shape};
use crate::world::WorldCore;

/// Never called. It is public only so that it is compiled, and the linker drops it.
#[doc(hidden)]
#[inline(never)]
pub fn precompiled() {
    #[cfg(feature = "f32")]
    entry_points::<f32>();
    #[cfg(feature = "f64")]
    entry_points::<f64>();
}

#[cfg_attr(not(any(feature = "f32", feature = "f64")), expect(dead_code))]
fn entry_points<T: Real>() {
    macro_rules! addresses {
        ($($function:expr),* $(,)?) => { core::hint::black_box([$($function as *const ()),*]) };
    }
    addresses![
        Pose::<T>::turning,
        Shape::<T>::transformed,
        Parts::<T>::new,
        query::crossings::crossings_dyn::<T>,
        query::distance::distance_of_shapes::<T>,
        query::distance::closest_points_of_shapes::<T>,
        WorldCore::<T>::with_capacity,
        WorldCore::<T>::insert,
        WorldCore::<T>::add,
        WorldCore::<T>::remove,
        WorldCore::<T>::move_by,
        WorldCore::<T>::set_angle,
        WorldCore::<T>::set_parts,
        WorldCore::<T>::set_filter,
        WorldCore::<T>::set_sensor,
        WorldCore::<T>::pose,
        WorldCore::<T>::update_events,
        WorldCore::<T>::contact,
        WorldCore::<T>::query,
        WorldCore::<T>::within,
        WorldCore::<T>::nearest,
        WorldCore::<T>::cast,
        WorldCore::<T>::cast_any,
        WorldCore::<T>::cast_all,
        WorldCore::<T>::fits,
        WorldCore::<T>::test_slide,
        WorldCore::<T>::finish_slide,
    ];
    // An optimised build inlines these. A debug build calls them, as the library may be optimised though the caller is
    // not.
    #[cfg(debug_assertions)]
    addresses![query::relate::relate::<T>, query::contains::contains::<T>, query::crossings::crossings::<T>,];
    #[cfg(feature = "rayon")]
    addresses![WorldCore::<T>::update_pairs_in_parallel];
}
