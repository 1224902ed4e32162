//! flipcell as an external peer: `driver DUMP SINK`. See README.md.

use std::path::Path;
use std::process::ExitCode;

use peerbench::{measure, peers};

fn main() -> ExitCode {
    let [_, dump, sink] = &std::env::args().collect::<Vec<_>>()[..] else {
        eprintln!("usage: driver DUMP SINK");
        return ExitCode::from(2);
    };
    let (times, output) = measure::in_process(peers::flipcell, &measure::load(Path::new(dump)));
    std::fs::write(sink, output.concat()).unwrap_or_else(|error| panic!("{sink}: {error}"));
    let mut bytes = 0;
    for ([fill, encode], frame) in times.iter().zip(&output) {
        bytes += frame.len();
        println!("{fill} {encode} {bytes}");
    }
    ExitCode::SUCCESS
}
