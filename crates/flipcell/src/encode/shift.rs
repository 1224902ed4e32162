//! x
#[derive(Clone, Debug, Default)]
pub(super) struct Shifter;
