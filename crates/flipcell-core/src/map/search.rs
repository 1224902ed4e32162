//! What can be seen and what can be reached, on any grid.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, VecDeque};

use super::Square;
use crate::limits;

/// The work of seeing grows as the cube of this, and no window shows further.
const FURTHEST_SIGHT: u32 = 128;

/// The clear squares in sight of `eye`, within `reach` of it, and the walls around those. The most `reach` is 128.
///
/// ```
/// use flipcell::map::{Square, field_of_view};
///
/// let seen = field_of_view((0, 0), 5, |square| square != Square::new(2, 0));
/// assert!(seen.contains(&Square::new(2, 0)) && !seen.contains(&Square::new(3, 0)));
/// ```
pub fn field_of_view(eye: impl Into<Square>, reach: u32, is_clear: impl Fn(Square) -> bool) -> BTreeSet<Square> {
    let eye = eye.into();
    let reach = reach.min(FURTHEST_SIGHT) as i32;
    let mut visible = BTreeSet::new();
    for square in eye.around(reach) {
        let Square { x, y } = square - eye;
        // The extra 1 rounds off the single square that would stick out of each side of the circle.
        let is_near = x * x + y * y <= reach * reach + 1;
        if is_near && line(eye, square).all(&is_clear) {
            visible.insert(square);
            visible.extend(square.around(1).filter(|&near| !is_clear(near)));
        }
    }
    visible
}

/// The squares of the straight line from `eye`, up to and including `target`.
fn line(eye: Square, target: Square) -> impl Iterator<Item = Square> {
    let Square { x, y } = target - eye;
    let steps = x.abs().max(y.abs()).max(1);
    // This is `total * step / steps` to the nearest whole number, with halves going away from the eye.
    let along = move |total: i32, step: i32| (2 * total * step + steps * total.signum()) / (2 * steps);
    (1..=steps).map(move |step| eye + Square::new(along(x, step), along(y, step)))
}

/// The ways that a walker can step.
#[derive(Clone, Copy, PartialEq)]
enum Directions {
    Four,
    Eight,
}

impl Directions {
    /// The open squares that are one step from this one.
    fn steps_from(self, square: Square, is_open: &impl Fn(Square) -> bool) -> impl Iterator<Item = Square> {
        let diagonals = (self == Self::Eight).then(|| square.diagonal_neighbors()).into_iter().flatten();
        let has_gap =
            move |next: &Square| is_open(Square::new(next.x, square.y)) || is_open(Square::new(square.x, next.y));
        square.neighbors().into_iter().chain(diagonals.filter(has_gap)).filter(|&next| is_open(next))
    }

    /// The cost of walking from one square to another over open ground.
    ///
    /// A diagonal step costs a trifle more than a straight one, so that of two walks of one length, the zigzag loses.
    fn cost(self, from: Square, to: Square) -> u64 {
        const STEP: u64 = 2 * limits::SEARCHED_SQUARES;
        let across = u64::from(from.x.abs_diff(to.x));
        let down = u64::from(from.y.abs_diff(to.y));
        match self {
            Self::Four => STEP * (across + down),
            Self::Eight => STEP * across.max(down) + across.min(down),
        }
    }
}

/// The steps from `from` to each square that can be walked to, without diagonals. One search leads any number of
/// monsters to a hero.
///
/// It stops at the nearest [`limits::SEARCHED_SQUARES`].
pub fn distances(from: impl Into<Square>, is_open: impl Fn(Square) -> bool) -> BTreeMap<Square, u32> {
    distances_by(Directions::Four, from.into(), is_open)
}

/// The steps from `from` to each square that can be walked to in eight directions, as [`diagonal_path`] walks.
///
/// It stops at the nearest [`limits::SEARCHED_SQUARES`].
pub fn diagonal_distances(from: impl Into<Square>, is_open: impl Fn(Square) -> bool) -> BTreeMap<Square, u32> {
    distances_by(Directions::Eight, from.into(), is_open)
}

fn distances_by(directions: Directions, from: Square, is_open: impl Fn(Square) -> bool) -> BTreeMap<Square, u32> {
    let mut distances = BTreeMap::from([(from, 0)]);
    let mut frontier = VecDeque::from([(from, 0)]);
    while let Some((square, distance)) = frontier.pop_front() {
        for next in directions.steps_from(square, &is_open) {
            if (distances.len() as u64) < limits::SEARCHED_SQUARES && !distances.contains_key(&next) {
                distances.insert(next, distance + 1);
                frontier.push_back((next, distance + 1));
            }
        }
    }
    distances
}

/// The steps of a shortest walk without diagonals, ending on `to`, if there is one. Its start need not be open.
///
/// It gives up after [`limits::SEARCHED_SQUARES`].
///
/// ```
/// use flipcell::map::{Square, path};
///
/// let steps = path((0, 0), (2, 0), |square| square.y >= 0 && square != Square::new(1, 0)).unwrap();
/// assert_eq!(steps, [(0, 1), (1, 1), (2, 1), (2, 0)].map(Square::from));
/// ```
pub fn path(from: impl Into<Square>, to: impl Into<Square>, is_open: impl Fn(Square) -> bool) -> Option<Vec<Square>> {
    path_by(Directions::Four, from.into(), to.into(), is_open)
}

/// The steps of a shortest walk in eight directions, ending on `to`, if there is one. Its start need not be open.
///
/// A diagonal step counts as one. It may round a corner, but does not squeeze between two closed squares.
/// It gives up after [`limits::SEARCHED_SQUARES`].
///
/// ```
/// use flipcell::map::{Square, diagonal_path};
///
/// let steps = diagonal_path((0, 0), (2, 0), |square| square.y >= 0 && square != Square::new(1, 0)).unwrap();
/// assert_eq!(steps, [(1, 1), (2, 0)].map(Square::from));
/// ```
pub fn diagonal_path(
    from: impl Into<Square>,
    to: impl Into<Square>,
    is_open: impl Fn(Square) -> bool,
) -> Option<Vec<Square>> {
    path_by(Directions::Eight, from.into(), to.into(), is_open)
}

fn path_by(directions: Directions, from: Square, to: Square, is_open: impl Fn(Square) -> bool) -> Option<Vec<Square>> {
    if from != to && !is_open(to) {
        return None;
    }
    let least_left = |square: Square| directions.cost(square, to);
    // This is A*. Of two equally hopeful squares the nearer is taken, so that open ground is crossed straight.
    let mut reached = BTreeMap::from([(from, BestRoute { cost: 0, before: from })]);
    let mut frontier = BinaryHeap::from([Reverse((least_left(from), least_left(from), from))]);
    while let Some(Reverse((_, _, square))) = frontier.pop() {
        if square == to {
            let back = std::iter::successors(Some(to), |square| Some(reached[square].before));
            let mut steps: Vec<Square> = back.take_while(|&square| square != from).collect();
            steps.reverse();
            return Some(steps);
        }
        if reached.len() as u64 > limits::SEARCHED_SQUARES {
            break;
        }
        let so_far = reached[&square].cost;
        for next in directions.steps_from(square, &is_open) {
            let cost = so_far + directions.cost(square, next);
            if reached.get(&next).is_none_or(|way| cost < way.cost) {
                reached.insert(next, BestRoute { cost, before: square });
                frontier.push(Reverse((cost + least_left(next), least_left(next), next)));
            }
        }
    }
    None
}

/// The best that is known of how to reach a square.
struct BestRoute {
    cost: u64,
    before: Square,
}
