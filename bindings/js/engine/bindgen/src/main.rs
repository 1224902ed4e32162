//! Writes the engine's JavaScript and its types: `bindgen ENGINE.wasm FOLDER`.
//!
//! The generator must be of the library's exact version. Sharing its lock file sees to that, with nothing to install.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, engine, folder] = &Vec::from_iter(std::env::args())[..] else {
        return Err("name the engine, and a folder".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(engine).out_name("engine").web(true)?.typescript(true).omit_default_module_path(true);
    // After a trap, the package starts a new instance.
    bindgen.reset_state_function(true);
    Ok(bindgen.generate(folder)?)
}
