use flipcell_games::Dungeon;

fn main() -> flipcell::Result<()> {
    flipcell_site::run(Dungeon::NAME, Dungeon::LATEST_RULES, Dungeon::under_rules, Dungeon::save_file()?)
}
