//! Easing curves.

use std::f64::consts::{PI, TAU};
use std::str::FromStr;

use libm::{cos, exp, exp2, sin};

use crate::error::{Error, Result};

/// Lists each family's three curves once, for the enum, its names and its formulas.
macro_rules! eases {
    ($($family:literal, $in:ident, $out:ident, $both:ident => $curve:expr;)+) => {
        /// How progress runs from 0 to 1.
        ///
        /// It parses from `linear` and from names such as `in-quad`, `out-bounce` and `in-out-sine`.
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        #[non_exhaustive]
        pub enum Ease {
            /// At an even speed.
            #[default]
            Linear,
            $(
                #[doc = concat!("The ", $family, " curve at the start.")]
                $in,
                #[doc = concat!("The ", $family, " curve at the end.")]
                $out,
                #[doc = concat!("The ", $family, " curve at both ends.")]
                $both,
            )+
            /// A cubic Bézier with the control points x1, y1, x2, y2, as in CSS.
            Bezier(f64, f64, f64, f64),
            /// This many equal jumps, each at the end of its interval.
            Steps(u32),
            /// A spring that settles by the end. Its bounciness runs from 0 (no overshoot) to 1.
            Spring(f64),
        }

        const NAMES: &[(&str, Ease)] = &[
            ("linear", Ease::Linear),
            ("hold", Ease::Steps(1)),
            ("spring", Ease::Spring(0.5)),
            // As in CSS, where they are ease-in and so on.
            ("in", Ease::Bezier(0.42, 0.0, 1.0, 1.0)),
            ("out", Ease::Bezier(0.0, 0.0, 0.58, 1.0)),
            ("in-out", Ease::Bezier(0.42, 0.0, 0.58, 1.0)),
            $(
                (concat!("in-", $family), Ease::$in),
                (concat!("out-", $family), Ease::$out),
                (concat!("in-out-", $family), Ease::$both),
            )+
        ];

        impl Ease {
            /// Each curve that has a name.
            pub(crate) const NAMED: &[(&str, Self)] = NAMES;

            /// The eased progress. It is exactly 0 at the start and 1 at the end, and may overshoot between.
            pub fn apply(self, progress: f64) -> f64 {
                match self {
                    _ if progress >= 1.0 => 1.0,
                    _ if progress <= 0.0 || progress.is_nan() => 0.0,
                    Self::Linear => progress,
                    $(
                        Self::$in => ease_in($curve, progress),
                        Self::$out => 1.0 - ease_in($curve, 1.0 - progress),
                        Self::$both if progress < 0.5 => ease_in($curve, 2.0 * progress) / 2.0,
                        Self::$both => 1.0 - ease_in($curve, 2.0 - 2.0 * progress) / 2.0,
                    )+
                    Self::Bezier(x1, y1, x2, y2) => bezier([x1, x2], [y1, y2], progress),
                    Self::Steps(count) => steps(count, progress),
                    Self::Spring(bounciness) => spring(bounciness.clamp(0.0, 1.0), progress),
                }
            }
        }
    };
}

// Each formula is the curve at the start. They and their constants are Robert Penner's, which most tools share.
eases! {
    "sine", InSine, OutSine, InOutSine => |t| 1.0 - cos(t * PI / 2.0);
    "quad", InQuad, OutQuad, InOutQuad => |t| t * t;
    "cubic", InCubic, OutCubic, InOutCubic => |t| t * t * t;
    "quart", InQuart, OutQuart, InOutQuart => |t| t * t * t * t;
    "quint", InQuint, OutQuint, InOutQuint => |t| t * t * t * t * t;
    "expo", InExpo, OutExpo, InOutExpo => |t| exp2(10.0 * t - 10.0);
    "circ", InCirc, OutCirc, InOutCirc => |t| 1.0 - (1.0 - t * t).sqrt();
    "back", InBack, OutBack, InOutBack => |t| t * t * (2.70158 * t - 1.70158);
    "elastic", InElastic, OutElastic, InOutElastic => |t| -exp2(10.0 * t - 10.0) * sin((10.0 * t - 10.75) * TAU / 3.0);
    "bounce", InBounce, OutBounce, InOutBounce => |t| 1.0 - bounces(1.0 - t);
}

/// Calls a formula from the table, which gives its `t` a type.
fn ease_in(curve: fn(f64) -> f64, t: f64) -> f64 {
    curve(t)
}

/// Four parabolas, each a quarter as high as the last.
fn bounces(t: f64) -> f64 {
    // In this unit of time, the first fall takes 1.
    let time = t * 2.75;
    let (peak, height) = match time {
        ..1.0 => (0.0, 1.0),
        ..2.0 => (1.5, 0.25),
        ..2.5 => (2.25, 0.0625),
        _ => (2.625, 0.015625),
    };
    let from_peak = time - peak;
    1.0 - height + from_peak * from_peak
}

fn steps(count: u32, progress: f64) -> f64 {
    /// Keeps a rounding error from putting off a jump that is due.
    const SLACK: f64 = 1e-9;
    let taken = (progress * f64::from(count) + SLACK).floor();
    taken / f64::from(count.max(1))
}

/// The height at `x` of the curve from (0, 0) to (1, 1) whose two control points have these coordinates.
fn bezier(xs: [f64; 2], ys: [f64; 2], x: f64) -> f64 {
    /// Enough to find a point to twelve decimal places.
    const HALVINGS: u32 = 40;
    let curve = |[a, b]: [f64; 2], t: f64| 3.0 * (1.0 - t) * t * ((1.0 - t) * a + t * b) + t * t * t;

    // With both control points between 0 and 1, x only rises, so bisection finds it.
    let xs = xs.map(|x| x.clamp(0.0, 1.0));
    let mut low = 0.0;
    let mut high = 1.0;
    for _ in 0..HALVINGS {
        let middle = (low + high) / 2.0;
        if curve(xs, middle) < x {
            low = middle;
        } else {
            high = middle;
        }
    }
    curve(ys, (low + high) / 2.0)
}

/// A damped swing that starts from rest. A bouncier one swings faster and dies away more slowly.
fn spring(bounciness: f64, t: f64) -> f64 {
    let decay = 8.0 - 3.0 * bounciness;
    // In radians over the whole. It is divided by, so it is never quite zero.
    let swing = 1e-6 + 24.0 * bounciness;
    let offset = |t: f64| exp(-decay * t) * (cos(swing * t) + decay / swing * sin(swing * t));
    // The little that is left at the end is spread over the whole, so that there is no final jump.
    1.0 - offset(t) + offset(1.0) * t
}

impl FromStr for Ease {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let letters = |name: &str| name.to_ascii_lowercase().replace(['-', '_', ' '], "");
        let wanted = letters(name);
        let wanted = wanted.strip_prefix("ease").unwrap_or(&wanted);
        match NAMES.iter().find(|(known, _)| letters(known) == wanted) {
            Some(&(_, ease)) => Ok(ease),
            None => Err(Error::unknown("easing", name, NAMES.iter().map(|&(known, _)| known))),
        }
    }
}
