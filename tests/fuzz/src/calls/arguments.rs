//! Lays one call's arguments out in memory, and reads what the call wrote there.
//!
//! However wrong they are, they keep the header's pointer rule: each is null or has its stated size.

use super::settings::Setting;
use super::shape::{Knob, Part, Pointer, Shape};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ptr;

/// Longer arrays are passed as null, which keeps runs short.
const MOST_STRUCTS: usize = 600;
const MOST_BYTES: usize = 1 << 18;
const PIXEL_PERIOD: usize = 211;

/// Every handle that the library has given, in that order, with the name of its type.
#[derive(Default)]
pub struct Handles(pub Vec<(&'static str, u64)>);

impl Handles {
    /// Zero is null, 1 is the first of that type, and a negative number is a handle of any type.
    fn choose(&self, kind: &str, number: f64) -> u64 {
        let fitting = self.0.iter().filter(|handle| number < 0.0 || handle.0 == kind);
        match number.abs() as usize {
            0 => 0,
            number @ ..256 => fitting.cycle().nth(number - 1).map_or(0, |handle| handle.1),
            _ => u64::MAX,
        }
    }

    /// A handle's place, which is the same in every renderer that has had the same calls.
    fn place(&mut self, kind: &'static str, id: u64) -> usize {
        self.0.iter().position(|&known| known == (kind, id)).unwrap_or_else(|| {
            self.0.push((kind, id));
            self.0.len() - 1
        })
    }
}

/// What a pointer leads to.
struct Block {
    pointer: &'static Pointer,
    stride: usize,
    /// The library writes through a pointer to these.
    bytes: Vec<u8>,
    /// For an output, what it held before the call.
    before: Vec<u8>,
}

/// What arguments are made from.
pub struct Source<'a> {
    pub renderer: *mut rastrum::Renderer,
    pub handles: &'a Handles,
    pub settings: &'a [Setting],
    /// Differs from call to call.
    pub noise: u64,
}

#[derive(Default)]
pub struct Arguments {
    /// The last first.
    values: Vec<Vec<u8>>,
    blocks: Vec<Block>,
}

impl Source<'_> {
    fn value(&self, knob: Knob, element: usize) -> f64 {
        self.settings[knob].value(element, self.noise << 40 | (knob << 24 | element) as u64)
    }

    fn size(&self, knob: Option<Knob>, right: usize) -> usize {
        knob.map(|knob| self.value(knob, 0).abs() as u32 as usize)
            .filter(|&size| size != 0)
            .unwrap_or(right)
    }
}

impl Arguments {
    pub fn new(shape: &'static Shape, source: &Source<'_>) -> Self {
        let mut this = Self::default();
        for parts in shape.parameters.iter().rev() {
            let mut value = Vec::new();
            this.write(parts, source, 0, &mut value);
            this.values.push(value);
        }
        this
    }

    /// The next argument. `T` must be the parameter's type.
    pub unsafe fn next<T>(&mut self) -> T {
        let bytes = self.values.pop().expect("the header has as many parameters");
        assert_eq!(bytes.len(), size_of::<T>());
        // SAFETY: the bytes are laid out as the header has that type, and pointers lead to `blocks`.
        unsafe { bytes.as_ptr().cast::<T>().read_unaligned() }
    }

    /// Whether the call has written nothing.
    pub fn is_unchanged(&self) -> bool {
        self.blocks.iter().all(|block| !block.pointer.is_output || block.bytes == block.before)
    }

    /// A digest of the outputs, but for addresses. The handles among them become known.
    pub fn take_outputs(&self, handles: &mut Handles) -> u64 {
        let mut digest = DefaultHasher::new();
        for Block { pointer, stride, bytes, .. } in
            self.blocks.iter().filter(|block| block.pointer.is_output)
        {
            if let [Part::Integer(..)] = pointer.element[..] {
                digest.write(bytes);
                continue;
            }
            for mut element in bytes.chunks(*stride) {
                for part in &pointer.element {
                    match (part, element.split_off(..part.bytes())) {
                        (_, None) => break,
                        (Part::Pointer(_), _) => {}
                        (Part::Handle(_, kind), Some(id)) => {
                            let id = bytemuck::pod_read_unaligned(id);
                            (id != 0).then(|| handles.place(kind, id)).hash(&mut digest);
                        }
                        (_, Some(value)) => digest.write(value),
                    }
                }
            }
        }
        digest.finish()
    }

    fn write(
        &mut self,
        parts: &'static [Part],
        source: &Source<'_>,
        element: usize,
        to: &mut Vec<u8>,
    ) {
        for part in parts {
            let value = |knob: &Knob| source.value(*knob, element);
            let bits = match part {
                Part::Renderer(knob) if value(knob) < 0.0 => 0,
                Part::Renderer(_) => source.renderer.expose_provenance() as u64,
                Part::Integer(knob, _) => value(knob) as i128 as u64,
                Part::Real(knob, 4) => (value(knob) as f32).to_bits().into(),
                Part::Real(knob, _) => value(knob).to_bits(),
                Part::Handle(knob, kind) => source.handles.choose(kind, value(knob)),
                Part::Pointer(pointer) => self.allocate(pointer, source).expose_provenance() as u64,
                Part::Count(knob) => source.value(*knob, 0).abs() as u64,
                Part::Size { knob, right, .. } => source.size(Some(*knob), *right) as u64,
            };
            to.extend_from_slice(&bits.to_le_bytes()[..part.bytes()]);
        }
    }

    fn allocate(&mut self, pointer: &'static Pointer, source: &Source<'_>) -> *mut u8 {
        let (value, right) = (source.value(pointer.knob, 0), pointer.element_bytes());
        let (count, stride) = (
            if pointer.is_array { value.abs() as usize } else { 1 },
            source.size(pointer.size, right),
        );
        // A descriptor has at least the field that gives its size.
        let stride =
            if matches!(pointer.element[0], Part::Size { .. }) { stride.max(4) } else { stride };
        let is_long =
            count.saturating_mul(stride) > MOST_BYTES || right > 8 && count > MOST_STRUCTS;
        if value < 0.0 || count == 0 || is_long {
            return ptr::null_mut();
        }
        let mut bytes = Vec::with_capacity(count * stride);
        let mut one = Vec::new();
        // Pixels are many, so theirs is one short run over and over.
        let period = match pointer.element[..] {
            [Part::Integer(knob, _)] if source.settings[knob].is_constant() => 1,
            [Part::Integer(..)] => PIXEL_PERIOD,
            _ => count,
        };
        for element in 0..count.min(period) {
            one.clear();
            self.write(&pointer.element, source, element, &mut one);
            // A longer struct has a tail of zeros, or at some sizes of fields that are set.
            one.resize(stride, u8::from(stride % 16 == 12));
            bytes.extend_from_slice(&one);
        }
        while bytes.len() < count * stride {
            bytes.extend_from_within(..bytes.len().min(count * stride - bytes.len()));
        }
        let (before, start) =
            (if pointer.is_output { bytes.clone() } else { Vec::new() }, bytes.as_mut_ptr());
        assert!(start.cast::<u64>().is_aligned(), "malloc aligns every block");
        self.blocks.push(Block { pointer, stride, bytes, before });
        start
    }
}
