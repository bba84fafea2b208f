//! `wasm-bindgen --target web INPUT --out-dir FOLDER`, from its library. That builds in a fraction of
//! the command's time, and the lock file keeps it at the version that the engine was built with.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments = Vec::from_iter(std::env::args_os().skip(1));
    let [input, folder] = &arguments[..] else {
        return Err("usage: pregame-bindgen INPUT FOLDER".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(input).out_name("engine").typescript(true).omit_default_module_path(true);
    Ok(bindgen.remove_name_section(true).web(true)?.generate(folder)?)
}
