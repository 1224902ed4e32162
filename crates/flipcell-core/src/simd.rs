//! Runs a loop with the widest vector instructions that the processor has.
//!
//! A program for any x86-64 may use only those of 2003, which cannot even multiply four whole numbers at once.

/// Runs `work`, compiled for AVX2 if the processor has that. Only what is inlined into `work` gains, so it must be marked
/// `#[inline(always)]`, and so should what it calls. The results are the same either way.
#[inline(always)]
pub(crate) fn vectorized<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(all(target_arch = "x86_64", not(flipcell_portable)))]
    if has_avx2() {
        #[target_feature(enable = "avx2,popcnt")]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        #[allow(unsafe_code, reason = "a measured gain: see the manual's page on performance")]
        // SAFETY: the processor has just been asked about both features.
        return unsafe { with_avx2(work) };
    }
    work()
}

// The benchmark sets `flipcell_portable`, to time the other way.
#[cfg(all(target_arch = "x86_64", not(flipcell_portable)))]
#[inline]
pub(crate) fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt")
}
