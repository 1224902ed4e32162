//! The designed stretches. A point is across from the stretch's start, and down from the top of the world.
//!
//! A beam that moves is given as it is when the hero meets it. A test finds a way through each stretch, either way up.

use crate::device::Advice;
use flipcell::prelude::*;

use crate::jetpack::beam::Motion;

/// The stretches of one place.
pub struct Chapter {
    /// These always come, in order and the right way up.
    pub lessons: &'static [Stretch],
    /// The seed picks some of these, and turns some upside down.
    pub trials: &'static [Stretch],
}

pub struct Stretch {
    pub length: f64,
    pub hint: Option<Advice>,
    pub pieces: &'static [Piece],
}

#[derive(Clone, Copy)]
pub enum Piece {
    Beam {
        from: Vec2,
        to: Vec2,
        motion: Motion,
    },
    Coins {
        from: Vec2,
        to: Vec2,
    },
    Magnet(Vec2),
    /// With where it meets the hero.
    Missile(f64),
}

const fn point(x: i32, y: i32) -> Vec2 {
    vec2(x as f64, y as f64)
}

const fn beam(from_x: i32, from_y: i32, to_x: i32, to_y: i32) -> Piece {
    Piece::Beam { from: point(from_x, from_y), to: point(to_x, to_y), motion: Motion::Still }
}

const fn slides(reach: i32, cycle: i32) -> Motion {
    Motion::Slides { reach: reach as f64, cycle: cycle as f64 }
}

/// An upright beam that slides.
const fn sliding(x: i32, top: i32, bottom: i32, reach: i32, cycle: i32) -> Piece {
    Piece::Beam { from: point(x, top), to: point(x, bottom), motion: slides(reach, cycle) }
}

/// A level beam that slides.
const fn lift(left: i32, right: i32, y: i32, reach: i32, cycle: i32) -> Piece {
    Piece::Beam { from: point(left, y), to: point(right, y), motion: slides(reach, cycle) }
}

/// A beam that turns about a point, and lies flat when it is met.
const fn flat_spinner(x: i32, y: i32, arm: i32, degrees_per_unit: i32) -> Piece {
    let motion = Motion::Turns { degrees_per_unit: degrees_per_unit as f64 };
    Piece::Beam { from: point(x - arm, y), to: point(x + arm, y), motion }
}

/// The same, upright when it is met.
const fn upright_spinner(x: i32, y: i32, arm: i32, degrees_per_unit: i32) -> Piece {
    let motion = Motion::Turns { degrees_per_unit: degrees_per_unit as f64 };
    Piece::Beam { from: point(x, y - arm), to: point(x, y + arm), motion }
}

const fn coins(from_x: i32, from_y: i32, to_x: i32, to_y: i32) -> Piece {
    Piece::Coins { from: point(from_x, from_y), to: point(to_x, to_y) }
}

const fn magnet(x: i32, y: i32) -> Piece {
    Piece::Magnet(point(x, y))
}

const fn missile(x: i32) -> Piece {
    Piece::Missile(x as f64)
}

pub static CHAPTERS: [Chapter; 4] = [
    // The town: beams that stand still, the gun, and the first missile.
    Chapter {
        lessons: &[
            // A wall to fly over.
            Stretch {
                length: 24.0,
                hint: Some(Advice {
                    keys: "Hold w to fly over the fire",
                    buttons: "Hold the up arrow to fly over the fire",
                }),
                pieces: &[beam(12, 26, 12, 43), coins(-8, 28, 2, 19), coins(7, 16, 22, 16)],
            },
            // Treasure behind a wall, and a way round.
            Stretch {
                length: 44.0,
                hint: Some(Advice {
                    keys: "q fires. A beam that is shot gives 5 points",
                    buttons: "Tap Fire. A beam that is shot gives 5 points",
                }),
                pieces: &[beam(6, 20, 6, 43), coins(14, 40, 39, 40), coins(14, 34, 39, 34)],
            },
            // One missile in clear air.
            Stretch {
                length: 44.0,
                hint: Some(Advice::general("A missile follows you until its sign turns red. Then move!")),
                pieces: &[missile(34), coins(0, 24, 20, 24)],
            },
        ],
        trials: &[
            // Over, and under.
            Stretch {
                length: 48.0,
                hint: None,
                pieces: &[
                    beam(4, 24, 4, 43),
                    coins(-1, 15, 9, 15),
                    coins(18, 18, 34, 32),
                    beam(44, 5, 44, 26),
                    coins(40, 36, 50, 36),
                ],
            },
            // A ledge, whose richer side is a dead end.
            Stretch {
                length: 56.0,
                hint: None,
                pieces: &[
                    beam(0, 23, 46, 23),
                    beam(52, 5, 52, 23),
                    coins(6, 10, 36, 10),
                    coins(6, 15, 36, 15),
                    coins(12, 38, 32, 38),
                ],
            },
            // Two slopes.
            Stretch {
                length: 70.0,
                hint: None,
                pieces: &[
                    beam(0, 43, 22, 25),
                    coins(2, 30, 20, 15),
                    coins(30, 16, 44, 26),
                    beam(48, 5, 70, 24),
                    coins(54, 32, 69, 35),
                ],
            },
            // A burning floor and ceiling.
            Stretch {
                length: 56.0,
                hint: None,
                pieces: &[beam(0, 42, 52, 42), beam(8, 6, 44, 6), coins(6, 24, 46, 24), missile(56)],
            },
            // Two gates.
            Stretch {
                length: 48.0,
                hint: None,
                pieces: &[
                    beam(2, 30, 2, 43),
                    beam(2, 5, 2, 8),
                    coins(2, 19, 12, 19),
                    beam(44, 5, 44, 17),
                    beam(44, 41, 44, 43),
                    coins(34, 29, 44, 29),
                ],
            },
            // A wall, with a missile on the way down.
            Stretch {
                length: 50.0,
                hint: None,
                pieces: &[beam(4, 22, 4, 43), coins(-1, 13, 14, 13), missile(46), coins(30, 38, 45, 38)],
            },
        ],
    },
    // The woods: beams that slide, and magnets.
    Chapter {
        lessons: &[
            // One sliding beam.
            Stretch {
                length: 24.0,
                hint: Some(Advice::general("Watch where a sliding beam is going")),
                pieces: &[sliding(10, 5, 22, 21, 90), coins(0, 36, 20, 36)],
            },
            // A magnet over a bed of fire.
            Stretch {
                length: 44.0,
                hint: Some(Advice::general("Magnets pull, and no bullet or shield stops them")),
                pieces: &[magnet(20, 35), beam(6, 42, 36, 42), coins(5, 14, 35, 14)],
            },
        ],
        trials: &[
            // Two that slide against each other.
            Stretch {
                length: 48.0,
                hint: None,
                pieces: &[
                    sliding(4, 5, 24, 19, 80),
                    sliding(44, 24, 43, -19, 80),
                    coins(-1, 36, 9, 36),
                    coins(39, 13, 49, 13),
                ],
            },
            // A magnet that leads into a wall.
            Stretch {
                length: 44.0,
                hint: None,
                pieces: &[magnet(16, 12), beam(34, 5, 34, 25), coins(4, 20, 24, 20), coins(29, 37, 44, 37)],
            },
            // A slide, and a missile behind it.
            Stretch {
                length: 52.0,
                hint: None,
                pieces: &[sliding(6, 24, 43, -19, 70), coins(1, 14, 16, 14), missile(44)],
            },
            // Two magnets, each guarding its coins with fire.
            Stretch {
                length: 76.0,
                hint: None,
                pieces: &[
                    magnet(10, 36),
                    beam(2, 42, 26, 42),
                    coins(0, 28, 20, 28),
                    magnet(60, 12),
                    beam(50, 6, 76, 6),
                    coins(50, 20, 70, 20),
                ],
            },
            // A lift that crushes.
            Stretch {
                length: 52.0,
                hint: None,
                pieces: &[lift(0, 36, 9, 30, 130), coins(3, 22, 33, 22), coins(8, 40, 28, 40), missile(58)],
            },
            // A gate whose top slides.
            Stretch {
                length: 44.0,
                hint: None,
                pieces: &[
                    sliding(8, 5, 9, 10, 90),
                    beam(8, 33, 8, 43),
                    coins(3, 21, 23, 21),
                    beam(40, 5, 40, 20),
                    coins(35, 30, 45, 30),
                ],
            },
        ],
    },
    // The mine: beams that turn, and the boost.
    Chapter {
        lessons: &[
            // One turning beam.
            Stretch {
                length: 32.0,
                hint: Some(Advice::general("Pass a turning beam while it lies flat")),
                pieces: &[flat_spinner(16, 24, 13, 3), coins(1, 9, 31, 9)],
            },
            // A long seam of coins.
            Stretch {
                length: 76.0,
                hint: Some(Advice {
                    keys: "b boosts. Get through it unhurt, and win 10 points",
                    buttons: "Tap Boost. Get through it unhurt, and win 10 points",
                }),
                pieces: &[coins(0, 38, 20, 30), coins(25, 28, 45, 16), coins(50, 14, 75, 14), beam(50, 30, 50, 43)],
            },
        ],
        trials: &[
            // Two spinners, high and low.
            Stretch {
                length: 68.0,
                hint: None,
                pieces: &[
                    upright_spinner(12, 33, 11, 3),
                    upright_spinner(56, 15, 11, -3),
                    coins(2, 13, 22, 13),
                    coins(46, 36, 66, 36),
                ],
            },
            // A magnet at the hub.
            Stretch {
                length: 44.0,
                hint: None,
                pieces: &[flat_spinner(20, 30, 12, 3), magnet(20, 30), coins(5, 9, 35, 9)],
            },
            // A spinner with coins between its arms.
            Stretch {
                length: 56.0,
                hint: None,
                pieces: &[flat_spinner(16, 24, 17, -2), coins(6, 16, 26, 16), coins(6, 32, 26, 32), missile(58)],
            },
            // A slide, and then a spinner.
            Stretch {
                length: 62.0,
                hint: None,
                pieces: &[
                    sliding(2, 5, 24, 19, 80),
                    coins(-3, 36, 7, 36),
                    upright_spinner(48, 32, 12, 3),
                    coins(38, 12, 58, 12),
                ],
            },
            // A low gallery, with a missile in it.
            Stretch {
                length: 60.0,
                hint: None,
                pieces: &[beam(0, 5, 10, 14), beam(10, 14, 54, 14), coins(10, 24, 50, 24), missile(36)],
            },
            // A spinner in front of a wall.
            Stretch {
                length: 54.0,
                hint: None,
                pieces: &[
                    upright_spinner(10, 16, 11, -3),
                    coins(0, 38, 20, 38),
                    beam(52, 24, 52, 43),
                    coins(42, 15, 57, 15),
                ],
            },
        ],
    },
    // The peaks: everything at once.
    Chapter {
        lessons: &[
            // A volley.
            Stretch {
                length: 72.0,
                hint: Some(Advice {
                    keys: "Space shields you for 10 s, and then needs 60 s",
                    buttons: "Shield lasts for 10 s, and then needs 60 s",
                }),
                pieces: &[missile(20), missile(44), missile(68), coins(0, 24, 30, 24)],
            },
        ],
        trials: &[
            // A slalom.
            Stretch {
                length: 80.0,
                hint: None,
                pieces: &[
                    beam(2, 24, 2, 43),
                    beam(40, 5, 40, 24),
                    beam(78, 24, 78, 43),
                    coins(-3, 14, 7, 14),
                    coins(35, 35, 45, 35),
                    coins(73, 14, 83, 14),
                ],
            },
            // Missiles on each side of a spinner.
            Stretch {
                length: 76.0,
                hint: None,
                pieces: &[
                    missile(4),
                    flat_spinner(40, 24, 12, 3),
                    missile(74),
                    coins(30, 9, 50, 9),
                    coins(30, 39, 50, 39),
                ],
            },
            // A magnet between two slides.
            Stretch {
                length: 72.0,
                hint: None,
                pieces: &[
                    sliding(2, 24, 43, -19, 80),
                    magnet(34, 14),
                    sliding(68, 5, 24, 19, 80),
                    coins(24, 24, 44, 24),
                ],
            },
            // A volley over a burning floor.
            Stretch {
                length: 72.0,
                hint: None,
                pieces: &[beam(0, 42, 70, 42), missile(22), missile(58), coins(10, 34, 60, 34)],
            },
            // Three spinners.
            Stretch {
                length: 100.0,
                hint: None,
                pieces: &[
                    upright_spinner(10, 15, 10, 4),
                    upright_spinner(50, 33, 10, -4),
                    upright_spinner(90, 15, 10, 4),
                    coins(5, 36, 15, 36),
                    coins(45, 12, 55, 12),
                    coins(85, 36, 95, 36),
                ],
            },
            // A magnet that holds you for a missile.
            Stretch {
                length: 66.0,
                hint: None,
                pieces: &[
                    magnet(18, 24),
                    coins(3, 24, 13, 24),
                    coins(24, 24, 34, 24),
                    missile(28),
                    beam(64, 5, 64, 24),
                ],
            },
        ],
    },
];
