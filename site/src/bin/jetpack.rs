use flipcell_games::Jetpack;

fn main() -> flipcell::Result<()> {
    flipcell_site::run(Jetpack::NAME, Jetpack::LATEST_RULES, Jetpack::under_rules, Jetpack::save_file()?)
}
