//! Choosing between two values with no branch.

use core::hint::select_unpredictable;

use super::Vector;

/// `if condition { a } else { b }` with no branch, for a condition that is hard to predict or that differs by lane.
#[inline(always)]
pub(crate) fn select<M, V: Select<M>>(condition: M, a: V, b: V) -> V {
    V::select(condition, a, b)
}

/// Structs are chosen field by field, which keeps them in registers.
pub(crate) trait Select<M>: Copy {
    fn select(condition: M, a: Self, b: Self) -> Self;
}

macro_rules! impl_select {
    ($($type:ty $(where $parameter:ident)?),*) => {$(
        impl$(<$parameter>)? Select<bool> for $type {
            #[inline(always)]
            fn select(condition: bool, a: Self, b: Self) -> Self { select_unpredictable(condition, a, b) }
        }
    )*};
}
impl_select!(f32, f64, bool, usize, &V where V);

impl<M: Copy, V: Select<M>> Select<M> for Vector<V> {
    #[inline(always)]
    fn select(condition: M, a: Self, b: Self) -> Self {
        Self::new(select(condition, a.x, b.x), select(condition, a.y, b.y))
    }
}

impl<M: Copy, V: Select<M>> Select<M> for [V; 2] {
    #[inline(always)]
    fn select(condition: M, a: Self, b: Self) -> Self {
        [select(condition, a[0], b[0]), select(condition, a[1], b[1])]
    }
}
