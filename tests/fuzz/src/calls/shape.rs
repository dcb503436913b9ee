//! The shape of a function's arguments: where each number that the fuzzer chooses goes in memory.
//!
//! Such a number is a *knob*. The elements of an array share theirs.

use super::header::{Header, Member};

/// A place among a function's knobs.
pub type Knob = usize;

/// One value in memory. No struct has padding, so each follows the last.
pub enum Part {
    Renderer(Knob),
    Integer(Knob, usize),
    Real(Knob, usize),
    /// With the name of its type.
    Handle(Knob, String),
    Pointer(Pointer),
    /// How many elements the pointer with this knob has.
    Count(Knob),
    /// The size of a struct or an element, which is the right one while the knob is zero.
    Size {
        knob: Knob,
        right: usize,
        bytes: usize,
    },
}

pub struct Pointer {
    /// Negative for null. For an array, its length.
    pub knob: Knob,
    pub is_array: bool,
    pub is_output: bool,
    pub element: Vec<Part>,
    /// The knob of its elements' size, if that is passed.
    pub size: Option<Knob>,
}

pub struct Shape {
    /// One run of parts for each parameter.
    pub parameters: Vec<Vec<Part>>,
    /// By knob, such as `frame.view.zoom`.
    pub names: Vec<String>,
}

impl Part {
    pub fn bytes(&self) -> usize {
        match self {
            Self::Integer(_, bytes) | Self::Real(_, bytes) | Self::Size { bytes, .. } => *bytes,
            Self::Handle(..) => size_of::<u64>(),
            Self::Renderer(_) | Self::Pointer(_) | Self::Count(_) => size_of::<usize>(),
        }
    }
}

impl Pointer {
    pub fn element_bytes(&self) -> usize {
        self.element.iter().map(Part::bytes).sum()
    }
}

impl Shape {
    pub fn of(header: &Header, function: &str) -> Self {
        let mut builder = Builder { header, names: Vec::new() };
        let mut parameters = builder.members(&header.functions[function], "");
        // Two arrays in a row share the second's count.
        for at in 1..parameters.len() {
            if let [first, second] = &mut parameters[at - 1..=at]
                && let ([Part::Pointer(first)], [Part::Pointer(second)]) =
                    (&mut first[..], &second[..])
                && builder.names[first.knob] == "transforms"
            {
                (first.knob, first.is_array) = (second.knob, true);
            }
        }
        Self { parameters, names: builder.names }
    }
}

struct Builder<'a> {
    header: &'a Header,
    names: Vec<String>,
}

impl Builder<'_> {
    fn knob(&mut self, name: &str) -> Knob {
        self.names.push(name.into());
        self.names.len() - 1
    }

    fn members(&mut self, members: &[Member], prefix: &str) -> Vec<Vec<Part>> {
        let mut all: Vec<Vec<Part>> = Vec::new();
        // The place of the last pointer, while its count and its size may follow.
        let mut open = None;
        for member in members {
            let name = format!("{prefix}{}", member.name);
            let extent = open
                .filter(|_| member.base == "size_t" && !member.is_pointer)
                .and_then(|at: usize| self.extent(&mut all[at][0], &name));
            open =
                if member.is_pointer { Some(all.len()) } else { open.filter(|_| extent.is_some()) };
            all.push(match (extent, member.length) {
                (Some(extent), _) => vec![extent],
                (_, 1) => self.value(member, &name),
                (_, length) => {
                    (0..length).flat_map(|at| self.value(member, &format!("{name}{at}"))).collect()
                }
            });
        }
        all
    }

    /// The count or the element size of a pointer, if that is what `name` is.
    fn extent(&mut self, pointer: &mut Part, name: &str) -> Option<Part> {
        let Part::Pointer(pointer) = pointer else { return None };
        let (is_size, right) = (name.ends_with("_size"), pointer.element_bytes());
        if is_size && (pointer.is_array || right > 1) {
            let knob = *pointer.size.insert(self.knob(name));
            return Some(Part::Size { knob, right, bytes: size_of::<usize>() });
        }
        let is_count = is_size || name.ends_with("count") || name.ends_with("capacity");
        pointer.is_array |= is_count;
        is_count.then_some(Part::Count(pointer.knob))
    }

    fn value(&mut self, member: &Member, name: &str) -> Vec<Part> {
        let base = member.base.as_str();
        if base == "rst_renderer" {
            return vec![Part::Renderer(self.knob(name))];
        }
        if member.is_pointer {
            let knob = self.knob(name);
            let base = if member.name == "indices" { "uint32_t" } else { base }.into();
            let pointee = Member { base, is_pointer: false, ..member.clone() };
            let is_plain = !self.header.structs.contains_key(&pointee.base)
                || self.header.is_handle(&pointee.base);
            let element =
                self.value(&pointee, &if is_plain { format!("{name}.each") } else { name.into() });
            let size = if let Part::Size { knob, .. } = element[0] { Some(knob) } else { None };
            let is_output = !member.is_const;
            return vec![Part::Pointer(Pointer {
                knob,
                is_array: false,
                is_output,
                element,
                size,
            })];
        }
        if self.header.is_handle(base) {
            return vec![Part::Handle(self.knob(name), base.into())];
        }
        if let Some(fields) = self.header.structs.get(base) {
            let mut parts: Vec<_> =
                self.members(fields, &format!("{name}.")).into_iter().flatten().collect();
            if let ("struct_size", &Part::Integer(knob, bytes)) = (&*fields[0].name, &parts[0]) {
                parts[0] = Part::Size { knob, right: parts.iter().map(Part::bytes).sum(), bytes };
            }
            return parts;
        }
        let knob = self.knob(name);
        vec![match base.trim_start_matches('u') {
            "float" => Part::Real(knob, 4),
            "double" => Part::Real(knob, 8),
            "void" | "char" | "int8_t" => Part::Integer(knob, 1),
            "int16_t" => Part::Integer(knob, 2),
            "int32_t" => Part::Integer(knob, 4),
            "int64_t" => Part::Integer(knob, 8),
            "size_t" => Part::Integer(knob, size_of::<usize>()),
            other => panic!("{name} has the unknown type {other}"),
        }]
    }
}
