//! Compiles the C readers, and writes a way to call each function of the ABI baseline by its name.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs, io};

const BASELINE: &str = "../abi/baseline.inc";

fn main() -> io::Result<()> {
    let mut table = String::from("&[\n");
    for line in fs::read_to_string(BASELINE)?.lines() {
        let signature = line.strip_prefix("FUNCTION(");
        if let Some((name, parameters)) = signature.and_then(|all| all.split_once(", rst_status, "))
        {
            let arguments = vec!["arguments.next()"; parameters.split(',').count()].join(", ");
            let call = format!("|arguments| unsafe {{ rastrum::{name}({arguments}) }}");
            writeln!(table, "({name:?}, {call}),").expect("a string takes any text");
        }
    }
    let out = env::var_os("OUT_DIR").expect("Cargo sets it");
    fs::write(Path::new(&out).join("entry_points.rs"), table + "]")?;

    let examples = Path::new("../../examples");
    let mut build = cc::Build::new();
    build.file("src/readers.c").file(examples.join("demo.c"));
    for folder in ["common", "scanline", "portal"] {
        for entry in fs::read_dir(examples.join(folder))? {
            let path = entry?.path();
            build
                .files(path.extension().is_some_and(|extension| extension == "c").then_some(&path));
        }
    }
    if env::var_os("CARGO_CFG_SANITIZE").is_some() {
        build.compiler("clang").flag("-fsanitize=fuzzer-no-link,address,undefined");
        build.flag("-fsanitize-trap=undefined");
    }
    build.include("../../include").include(examples).opt_level(1).std("c99").compile("readers");
    for path in [BASELINE, "src/readers.c", "../../examples", "../../include"] {
        println!("cargo::rerun-if-changed={path}");
    }
    Ok(())
}
