//! A program without a mascot, to measure the others against.

fn main() {
    println!("Working");
    std::thread::sleep(std::time::Duration::from_secs(60));
}
