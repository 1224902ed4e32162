//! Splits the engine into parts, and writes its JavaScript and its types: `bindgen ENGINE.wasm FOLDER`.
//!
//! The generators must be of their libraries' exact versions. Sharing a lock file sees to that, with nothing to install.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::path::Path;

use wasm_bindgen_cli_support::Bindgen;
use wasm_split_cli_support::{Options, transform};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, engine, folder] = &Vec::from_iter(std::env::args())[..] else {
        return Err("name the engine, and a folder".into());
    };
    let folder = Path::new(folder);
    let main_part = folder.join("main.wasm");
    split(&fs::read(engine)?, &main_part, folder)?;

    let mut bindgen = Bindgen::new();
    bindgen.input_path(main_part).out_name("engine").web(true)?.typescript(true).omit_default_module_path(true);
    // The other parts import the main one's memory, table and stack.
    bindgen.keep_lld_exports(true).remove_name_section(true);
    // After a trap, the package starts a new instance.
    bindgen.reset_state_function(true);
    Ok(bindgen.generate(folder)?)
}

/// Writes the parts that are loaded late to `parts`, and the files that each needs to `parts.js`.
fn split(engine: &[u8], main_part: &Path, folder: &Path) -> Result<(), Box<dyn Error>> {
    let parts = folder.join("parts");
    let mut options = Options::new(engine);
    options.output_dir = &parts;
    options.main_out_path = main_part;
    options.link_name = "./split.js";
    let mut files_of_parts = BTreeMap::from_iter(transform(options)?.prefetch_map);
    for file in files_of_parts.values_mut().flatten() {
        // With two parts there is one more file, of what both need.
        let name = format!("flipcell-{}.wasm", file.strip_prefix("split_").unwrap_or("shared"));
        fs::copy(parts.join(&file).with_extension("wasm"), parts.join(&name))?;
        *file = name;
    }
    let files_of_parts = serde_json::to_string(&files_of_parts)?;
    fs::write(folder.join("parts.js"), format!("export const filesOfParts = {files_of_parts};\n"))?;
    fs::write(folder.join("parts.d.ts"), format!("export const filesOfParts: {files_of_parts};\n"))?;
    // The splitter's own loader can only fetch, so the engine is given the package's.
    Ok(fs::write(folder.join("split.js"), "export * from \"../src/parts\";\n")?)
}
