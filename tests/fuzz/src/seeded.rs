//! Each fuzzer on its seeds, and on a fixed set of random inputs.

use fastrand::Rng;
use std::collections::BTreeSet;
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

/// The inputs that a fuzzer starts from.
fn seeds(fuzzer: &str) -> Vec<Vec<u8>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("seeds").join(fuzzer);
    let entries = fs::read_dir(folder).into_iter().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.iter().map(|path| fs::read(path).unwrap()).collect()
}

/// Runs the seeds and then so many random inputs, and names all that fail. `RASTRUM_FUZZ_TIMES` makes
/// it that many times as many.
fn run<T>(
    name: &str,
    fuzzer: fn(&[u8]) -> T,
    count: u64,
    input: fn(&mut Rng, &[Vec<u8>]) -> Vec<u8>,
) -> Vec<T> {
    let times = std::env::var("RASTRUM_FUZZ_TIMES").map_or(1, |times| times.parse().unwrap());
    let (seeds, mut failed) = (seeds(name), Vec::new());
    let random = (0..count * times).map(|seed| input(&mut Rng::with_seed(seed), &seeds));
    let results = seeds.iter().cloned().chain(random).enumerate().filter_map(|(number, input)| {
        let result = catch_unwind(AssertUnwindSafe(|| fuzzer(&input)));
        result.inspect_err(|_| failed.push(keep(&format!("{name}-{number}"), &input))).ok()
    });
    let results = results.collect();
    assert!(failed.is_empty(), "these inputs failed: {failed:?}");
    results
}

fn keep(name: &str, input: &[u8]) -> std::path::PathBuf {
    let path = std::env::temp_dir().join(format!("rastrum-fuzz-{name}"));
    eprintln!("that was {}", path.display());
    fs::write(&path, input).map(|()| path).unwrap()
}

fn random_calls(rng: &mut Rng, _: &[Vec<u8>]) -> Vec<u8> {
    (0..rng.usize(..1200)).map(|_| rng.u8(..)).collect()
}

/// A seed with a few of its numbers or bytes changed, and sometimes its end cut off.
fn damaged(rng: &mut Rng, seeds: &[Vec<u8>]) -> Vec<u8> {
    const NUMBERS: [&str; 9] =
        ["0", "-1", "7", "0.001", "16384", "268435456", "2147483647", "4294967295", "1e300"];
    const WORDS: [u32; 6] = [0, 1, 0xffff, u32::MAX, 0x7fc0_0000, 0x4d80_0000];
    let mut bytes = seeds[rng.usize(..seeds.len())].clone();
    for _ in 0..rng.usize(1..4) {
        let at = rng.usize(..bytes.len() - 4);
        match bytes[at..].iter().position(u8::is_ascii_digit) {
            Some(ahead) if bytes.is_ascii() && rng.u8(..8) > 0 => {
                drop(bytes.splice(at + ahead..=at + ahead, rng.choice(NUMBERS).unwrap().bytes()));
            }
            _ if rng.bool() => bytes[at] = rng.u8(..),
            _ => bytes[at..at + 4].copy_from_slice(&rng.choice(WORDS).unwrap().to_le_bytes()),
        }
    }
    bytes.truncate(if rng.u8(..16) == 0 { rng.usize(..bytes.len()) } else { usize::MAX });
    bytes
}

fn check_reader(name: &str, fuzzer: fn(&[u8]) -> bool, count: u64) {
    let results = run(name, fuzzer, count, damaged);
    let accepted = results.iter().filter(|&&is_accepted| is_accepted).count();
    assert!((results.len() / 20..results.len()).contains(&accepted), "{accepted} were accepted");
}

#[test]
fn calls() {
    let worked: BTreeSet<_> =
        run("calls", crate::calls, 1500, random_calls).into_iter().flatten().collect();
    let never: Vec<_> =
        crate::calls::function_names().filter(|name| !worked.contains(name)).collect();
    assert_eq!(never, ["rst_renderer_present"], "only that needs a window");
}

#[test]
fn backends() {
    let worked = run("backends", crate::backends, 60, random_calls).concat();
    assert!(worked.iter().filter(|name| name.starts_with("rst_canvas_draw_")).count() > 60);
}

#[test]
fn tiled() {
    check_reader("tiled", crate::tiled, 3000);
}

#[test]
fn map_file() {
    check_reader("map_file", crate::map_file, 100);
}

#[test]
fn mxv_file() {
    check_reader("mxv_file", crate::mxv_file, 3000);
}
