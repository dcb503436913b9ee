//! The manual says what the programs do.

use crate::run::rastrum;

#[test]
fn the_porting_page_quotes_its_example() {
    let example = include_str!("../../../examples/porting.c");
    let blocks: Vec<_> = include_str!("../../../docs/porting.md").split("```c\n").skip(1).collect();
    assert!(blocks.len() >= 3);
    for block in blocks {
        let (code, _) = block.split_once("```").unwrap();
        assert!(example.contains(code), "not in examples/porting.c:\n{code}");
    }
}

#[test]
fn the_command_page_has_every_option() {
    let (page, help) = (include_str!("../../../docs/command.md"), rastrum("--help").output());
    let options: Vec<_> = help.split_whitespace().filter(|word| word.starts_with("--")).collect();
    assert!(options.contains(&"--backend"));
    for option in options {
        assert!(page.contains(option), "{option} is not in docs/command.md");
    }
}
