//! Reads `rastrum.h`, so that the fuzzer knows every function, field and limit as soon as it is there.

use std::collections::HashMap;

const HEADER: &str = include_str!("../../../../include/rastrum.h");

/// A field or a parameter.
#[derive(Clone, Debug)]
pub struct Member {
    pub name: String,
    /// Behind any typedefs of numbers.
    pub base: String,
    pub is_const: bool,
    pub is_pointer: bool,
    /// Of an array inside a struct; otherwise 1.
    pub length: usize,
}

#[derive(Default)]
pub struct Header {
    pub structs: HashMap<String, Vec<Member>>,
    /// Their parameters.
    pub functions: HashMap<String, Vec<Member>>,
    pub constants: HashMap<String, f64>,
    aliases: HashMap<String, String>,
}

impl Header {
    pub fn read() -> Self {
        let (mut header, mut code) = (Self::default(), String::new());
        for line in HEADER[HEADER.find("// ----").expect("it has a heading")..].lines() {
            if let ["#define", name, value] = line.split(' ').collect::<Vec<_>>()[..] {
                header.constants.insert(name.into(), value.parse().expect("it is a number"));
            } else if !line.trim_start().starts_with(['/', '#']) {
                code += line;
            }
        }
        let mut open = None;
        for mut statement in code.split(';').map(str::trim) {
            if let Some((head, first)) = statement.split_once('{') {
                (open, statement) = (head.split_whitespace().last(), first);
            }
            if statement.starts_with('}') {
                open = None;
            } else if let Some(name) = open {
                let field = header.member(statement);
                header.structs.entry(name.into()).or_default().push(field);
            } else if let Some(alias) = statement.strip_prefix("typedef ") {
                let Member { name, base, .. } = header.member(alias);
                header.aliases.insert(name, base);
            } else if let Some(function) = statement.strip_prefix("RST_API rst_status RST_CALL ") {
                let (name, all) =
                    function.trim_end_matches(')').split_once('(').expect("it has both");
                let parameters = all.split(',').map(|each| header.member(each)).collect();
                header.functions.insert(name.into(), parameters);
            }
        }
        header
    }

    /// Whether a type is a handle.
    pub fn is_handle(&self, name: &str) -> bool {
        self.structs.get(name).is_some_and(|fields| fields.len() == 1)
    }

    fn member(&self, text: &str) -> Member {
        let (declared, length) = text.split_once('[').unwrap_or((text, "1]"));
        let length = length.trim_end_matches(']');
        let words =
            declared.split([' ', '*']).filter(|word| !["", "const", "struct"].contains(word));
        let words: Vec<_> = words.collect();
        Member {
            name: words[words.len() - 1].into(),
            base: self.aliases.get(words[0]).map_or(words[0], String::as_str).into(),
            is_const: declared.contains("const "),
            is_pointer: declared.contains('*'),
            length: length.parse().unwrap_or_else(|_| self.constants[length] as usize),
        }
    }
}
