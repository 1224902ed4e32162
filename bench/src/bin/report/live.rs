//! Real programs on a real pty.

use std::process::Command;
use std::time::{Duration, Instant};

use flipcell::Rng;
use flipcell_testkit::{Link, Pty};

use crate::{Finding, path, run};

const SLOW: Link = Link { bytes_per_second: 30_000.0, delay: Duration::from_millis(60), answers: true };
const CTRL_C: &str = "\x03";

pub fn measure(findings: &mut Vec<Finding>) {
    assert!(run("cargo build --quiet --release -p flipcell-cli"));
    findings.push(frame_rate());
    let mut game = jetpack(80, 24, Link::DIRECT);
    findings.push(game_load(&mut game));
    findings.push(key_delay(&mut game));
    drop(game);

    findings.push(game_on_slow_link());
    findings.push(show_on_slow_link());

    let mascot = embedder("scene_file", "scene_file", "release");
    findings.push(first_frame(&mascot));
    findings.push(idle_load(&mascot));
    findings.push(added_size("an Aseprite mascot", "aseprite"));
    findings.push(added_size("a mascot from a scene file", "scene_file"));
    findings.push(gif_against_chafa());
}

fn flipcell(arguments: &str, cols: u16, rows: u16) -> Pty {
    let program = path("target/release/flipcell");
    let mut words = vec![program.as_str()];
    words.extend(arguments.split(' '));
    Pty::spawn(&words, cols, rows)
}

/// A game under way, with the shield up so that it lasts.
fn jetpack(cols: u16, rows: u16, link: Link) -> Pty {
    let mut pty = flipcell("jetpack --seed 1", cols, rows);
    pty.link = link;
    pty.wait_for("Enter starts");
    pty.send("\r");
    pty.wait_for("Score");
    pty.send(" ");
    pty
}

/// Lets it run, while `keys` are typed twice a second.
fn play(pty: &mut Pty, seconds: u32, keys: &str) {
    for _ in 0..2 * seconds {
        pty.send(keys);
        pty.run_for(Duration::from_millis(500));
    }
}

/// The percentage of a core that it uses while it is played.
pub fn load(pty: &mut Pty, seconds: u32, keys: &str) -> f64 {
    let start = Instant::now();
    let before = pty.cpu_time();
    play(pty, seconds, keys);
    100.0 * (pty.cpu_time() - before).div_duration_f64(start.elapsed())
}

/// The 95th percentile, in milliseconds.
fn p95(mut times: Vec<Duration>) -> f64 {
    times.sort();
    milliseconds(times[times.len() * 95 / 100])
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

fn frame_rate() -> Finding {
    let mut game = jetpack(200, 60, Link::DIRECT);
    let mut readings = Vec::new();
    for _ in 0..9 {
        play(&mut game, 1, "w");
        if let Some(fps) = meter_reading(&game.emulator.screen()) {
            readings.push(fps);
        }
    }
    // The first reading includes the start of the game.
    let steady = &readings[1..];
    let fps = steady.iter().sum::<f64>() / steady.len() as f64;
    Finding::new("Jetpack at 200x60, by its own meter", format!("{fps:.1} of 60 fps"))
}

fn meter_reading(screen: &str) -> Option<f64> {
    let (before, _) = screen.split_once("/60 fps")?;
    before.rsplit(' ').next()?.parse().ok()
}

fn game_load(game: &mut Pty) -> Finding {
    let cpu = load(game, 6, "w");
    Finding::new("Jetpack at 80x24", format!("{cpu:.1}% of a core"))
}

fn key_delay(game: &mut Pty) -> Finding {
    let mut rng = Rng::new(1);
    let mut delays = Vec::new();
    let mut is_paused = false;
    for _ in 0..100 {
        // The wait varies, so that presses land at every point between two ticks.
        game.run_for(Duration::from_secs_f64(rng.float(0.01..0.04)));
        let start = Instant::now();
        game.send("p");
        is_paused = !is_paused;
        game.wait_until(|pty| pty.emulator.screen().contains("Paused") == is_paused);
        delays.push(start.elapsed());
    }
    let delay = p95(delays);
    Finding::new("A key reaching the output, 95th percentile", format!("{delay:.1} ms"))
}

fn game_on_slow_link() -> Finding {
    let mut game = jetpack(80, 24, SLOW);
    game.arrivals.clear();
    play(&mut game, 8, "w");
    let pieces = &game.arrivals;
    let age = p95(pieces.iter().map(|piece| piece.arrived - piece.written).collect());
    let with_next = pieces.iter().zip(&pieces[1..]);
    let oldest = p95(with_next.map(|(piece, next)| next.arrived - piece.written).collect());

    let what = "Jetpack's picture at 30 KB/s and 120 ms, 95th percentile";
    let measured = format!("{age:.0} ms old when it shows, {oldest:.0} ms when it is replaced");
    Finding::new(what, measured)
}

fn show_on_slow_link() -> Finding {
    let mut show = flipcell("play demo:showcase --once", 80, 24);
    let start = Instant::now();
    show.link = SLOW;
    show.finish();
    let took = start.elapsed().as_secs_f64();
    Finding::new("The 10 s `demo:showcase` on that link", format!("{took:.2} s"))
}

fn first_frame(mascot: &str) -> Finding {
    let mut times = Vec::new();
    for _ in 0..15 {
        let start = Instant::now();
        let mut pty = Pty::spawn(&[mascot], 80, 24);
        pty.wait_for("▀");
        times.push(milliseconds(start.elapsed()));
    }
    let time = peerbench::median(times.into_iter());
    let what = "From starting a program to its mascot's first frame";
    Finding::new(what, format!("{time:.1} ms"))
}

fn idle_load(mascot: &str) -> Finding {
    const SECONDS: u32 = 5;
    let mut pty = Pty::spawn(&[mascot], 80, 24);
    // It wakes up before it idles.
    pty.run_for(Duration::from_millis(1500));
    let wakes_before = pty.wakes();
    let cpu = load(&mut pty, SECONDS, "");
    let wakes = (pty.wakes() - wakes_before) as f64 / f64::from(SECONDS);
    let measured = format!("{cpu:.2}% of a core, {wakes:.1} wakes a second");
    Finding::new("An idling 8 fps mascot", measured)
}

fn added_size(what: &str, name: &str) -> Finding {
    let added = |features: &str, profile: &str| {
        let size = |name: &str, features: &str| std::fs::metadata(embedder(name, features, profile)).unwrap().len();
        (size(name, features) - size("plain", "")) / 1000
    };
    let usual = added(name, "release");
    let with_pixels = added(&format!("{name},pixels"), "release");
    let small = added(name, "small");
    let measured = format!("{usual} KB; {with_pixels} KB with `pixels`; {small} KB with `opt-level = \"s\"` and LTO");
    Finding::new(format!("Size added to a stripped program: {what}"), measured)
}

/// Builds one of the programs of `embed` with only these features, and gives its path.
fn embedder(name: &str, features: &str, profile: &str) -> String {
    let options = format!("--profile {profile} --bin {name} --features={features}");
    assert!(run(&format!("cargo build -q --manifest-path bench/embed/Cargo.toml {options}")));
    path(&format!("bench/embed/target/{profile}/{name}"))
}

/// What ten seconds of a program cost.
struct Cost {
    cpu_seconds: f64,
    bytes: f64,
}

impl Cost {
    fn of(mut pty: Pty) -> Self {
        pty.run_for(Duration::from_secs(10));
        Self { cpu_seconds: pty.cpu_time().as_secs_f64(), bytes: pty.output.len() as f64 }
    }
}

fn gif_against_chafa() -> Finding {
    let what = "Playing a GIF against chafa, 80x24 half blocks";
    if Command::new("chafa").arg("--version").output().is_err() {
        return Finding::new(what, "not measured: chafa is not installed");
    }
    let gif = path("docs/pictures/showcase.gif");
    let chafa = ["chafa", "-f", "symbols", "--symbols", "vhalf", "-c", "full", "-s", "80x24", "--threads", "1", &gif];
    let ours = Cost::of(flipcell(&format!("play {gif}"), 80, 24));
    let theirs = Cost::of(Pty::spawn(&chafa, 80, 25));

    let less_cpu = theirs.cpu_seconds / ours.cpu_seconds;
    let fewer_bytes = theirs.bytes / ours.bytes;
    let measured = format!("{less_cpu:.1}x less CPU, {fewer_bytes:.0}x fewer bytes");
    Finding::new(what, measured)
}

/// Plays Jetpack under random keys and resizes.
pub fn soak(minutes: u64) -> Finding {
    /// Home and then Enter, since any other item of a menu might quit.
    const FIRST_ITEM: &str = "\x1b[H\r";
    const KEYS: [&str; 12] = ["w", "w", "w", "a", "s", "q", " ", "b", "p", "p", FIRST_ITEM, "\x1b[A"];
    let mut pty = jetpack(80, 24, Link::DIRECT);
    let mut rng = Rng::new(1);
    let mut memory = Vec::new();
    let start = Instant::now();
    while start.elapsed().as_secs() < minutes * 60 {
        pty.send(rng.pick(&KEYS).unwrap());
        if rng.chance(0.02) {
            pty.resize(rng.int(60..220) as u16, rng.int(18..70) as u16);
        }
        pty.run_for(Duration::from_millis(50));
        // These records would fill our own memory.
        pty.output.clear();
        pty.arrivals.clear();
        memory.push(pty.memory());
    }
    pty.send(CTRL_C);
    let is_clean = pty.finish().success() && pty.is_restored();

    let quarters = memory.chunks(memory.len().div_ceil(4));
    let peaks: Vec<u64> = quarters.map(|quarter| *quarter.iter().max().unwrap()).collect();
    let [_, early, _, late] = peaks[..] else { panic!("the soak was too short to have four quarters") };

    let what = format!("{minutes} minutes of Jetpack under random keys and resizes");
    let terminal = if is_clean { "clean" } else { "spoiled" };
    let measured = format!("{early} KiB in the second quarter, {late} KiB in the last; terminal {terminal}");
    Finding::new(what, measured)
}
