//! Numbers of any type as coordinates.

/// Any of Rust's numbers, so that an index or a `u16` needs no cast.
pub trait Number {
    /// The nearest `f64`.
    fn to_f64(self) -> f64;
}

/// The place that a coordinate falls on in a row of this length, if any.
#[inline]
pub(crate) fn index_within(coordinate: impl Number, length: usize) -> Option<usize> {
    let coordinate = coordinate.to_f64();
    (0.0..length as f64).contains(&coordinate).then_some(coordinate as usize)
}

macro_rules! numbers {
    ($($number:ty)+) => {$(
        impl Number for $number {
            #[allow(clippy::cast_lossless, reason = "the wider types have no `From`")]
            fn to_f64(self) -> f64 {
                self as f64
            }
        }
    )+};
}

numbers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize f32 f64);
