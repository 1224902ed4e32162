fn main() {
    println!("Working");
    std::thread::sleep(std::time::Duration::from_secs(60));
}
