//! The tour by itself. It has none of the program's importers or exporters, and so is much quicker to build.

use flipcell::term::Terminal;

fn main() -> flipcell::Result<()> {
    flipcell_demos::play_tour(&Terminal::detect())?;
    println!(
        "Install the program with `cargo install --path crates/flipcell-cli`.\n{}",
        flipcell_demos::NEXT_STEPS.trim_end()
    );
    Ok(())
}
