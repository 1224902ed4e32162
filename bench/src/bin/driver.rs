//! flipcell as an external peer: `driver DUMP SINK`. See README.md.

use std::path::Path;
use std::process::ExitCode;

use peerbench::{measure, peers};

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [dump, sink] = &args[..] else {
        eprintln!("usage: driver DUMP SINK");
        return ExitCode::from(2);
    };
    let pass = measure::in_process(peers::flipcell, &measure::load(Path::new(dump)));
    std::fs::write(sink, pass.output.concat()).unwrap_or_else(|error| panic!("{sink}: {error}"));
    let mut bytes_so_far = 0;
    for (time, frame) in pass.times.iter().zip(&pass.output) {
        bytes_so_far += frame.len();
        println!("{} {} {bytes_so_far}", time.fill, time.encode);
    }
    ExitCode::SUCCESS
}
