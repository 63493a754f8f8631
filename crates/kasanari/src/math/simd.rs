//! Picks the SIMD level. Everything below a dispatch must inline, or it is compiled for the baseline.

use fearless_simd::{Level, Simd};

/// Runs the expression with `$simd` bound to the token of the best level. It is compiled once for each level.
///
/// Unlike `fearless_simd::dispatch!`, this runs the baseline on SSE4.2, which saves a copy. With `else`, an x86 CPU
/// without AVX2 evaluates that instead, which saves another.
macro_rules! with_simd {
    (@[$($closure:tt)*] $($old:expr)?) => {
        match $crate::math::simd::level() {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            fearless_simd::Level::Avx512(token) => $crate::math::simd::run(token, $($closure)*),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            fearless_simd::Level::Avx2(token) => $crate::math::simd::run(token, $($closure)*),
            $(#[cfg(any(target_arch = "x86", target_arch = "x86_64"))] _ => $old,)?
            #[allow(unreachable_patterns, reason = "`else` comes first")]
            _ => $crate::math::simd::run_outlined($crate::math::baseline(), $($closure)*),
        }
    };
    (move $simd:pat => $work:expr $(, else $old:expr)?) => {
        with_simd!(@[#[inline(always)] move |$simd| $work] $($old)?)
    };
    ($simd:pat => $work:expr) => { with_simd!(@[#[inline(always)] |$simd| $work]) };
}
pub(crate) use with_simd;

#[inline(always)]
pub(crate) fn run<S: Simd, R>(simd: S, work: impl FnOnce(S) -> R) -> R {
    simd.vectorize(
        #[inline(always)]
        move || work(simd),
    )
}

/// Keeps the baseline's copy out of the caller, whose stack frame it would enlarge at every level.
#[inline(never)]
pub(crate) fn run_outlined<S: Simd, R>(simd: S, work: impl FnOnce(S) -> R) -> R {
    run(simd, work)
}

/// The token of the level that the build assumes. It needs no dispatch, so code that uses it inlines.
#[inline(always)]
pub(crate) fn baseline() -> impl Simd {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    return Level::baseline().as_sse2().unwrap_or_else(|| unreachable!("the build assumes SSE2"));
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    return Level::baseline().as_neon().unwrap_or_else(|| unreachable!("the build assumes Neon"));
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    return Level::baseline().as_wasm_simd128().unwrap_or_else(|| unreachable!("the build assumes SIMD128"));
    #[cfg(not(any(
        all(target_arch = "x86_64", target_feature = "sse2"),
        all(target_arch = "aarch64", target_feature = "neon"),
        all(target_arch = "wasm32", target_feature = "simd128")
    )))]
    return fearless_simd::Fallback::new();
}

#[inline(always)]
pub(crate) fn level() -> Level {
    #[cfg(feature = "simd-override")]
    if let Some(level) = FORCED.get() {
        return level;
    }
    Level::try_detect().unwrap_or(Level::baseline())
}

#[cfg(feature = "simd-override")]
std::thread_local! {
    static FORCED: core::cell::Cell<Option<Level>> = const { core::cell::Cell::new(None) };
}

/// Runs `test` once at each SIMD level that this machine has, passing the level's name.
///
/// The level holds on the calling thread only.
#[cfg(feature = "simd-override")]
pub fn at_each_simd_level(mut test: impl FnMut(&str)) {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let levels = [
        ("sse2", best.as_sse2().map(Level::Sse2)),
        ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
        ("avx2", best.as_avx2().map(Level::Avx2)),
        ("avx512", best.as_avx512().map(Level::Avx512)),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let levels = [("native", Some(best))];
    for (name, level) in levels.into_iter().filter(|(_, level)| level.is_some()) {
        let before = FORCED.replace(level);
        test(name);
        FORCED.set(before);
    }
}
