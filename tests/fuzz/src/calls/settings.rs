//! What the knobs are set to, and how an input turns them.

/// The bytes of an input that are left. After them come zeros.
pub struct Input<'a>(pub &'a [u8]);

impl Input<'_> {
    pub fn byte(&mut self) -> u8 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    pub fn below(&mut self, end: usize) -> usize {
        usize::from(u16::from_le_bytes([self.byte(), self.byte()])) % end
    }
}

/// The elements of an array take its values in turn, each with up to `spread` more.
#[derive(Clone, Default)]
pub struct Setting {
    /// Empty is one zero.
    values: Vec<f64>,
    spread: u32,
}

/// Beside the header's limits, each of which is also tried with 1 more or less, and negated.
pub const EXTREMES: [f64; 12] = [
    f64::NAN,
    f64::INFINITY,
    f64::MAX,
    f32::MAX as f64,
    1e-30,
    1e-300,
    1.0 / 256.0,
    255.0,
    i32::MAX as f64,
    u32::MAX as f64,
    i64::MAX as f64,
    (1_u64 << 60) as f64,
];

impl Setting {
    pub fn of(value: f64) -> Self {
        Self { values: vec![value], spread: 0 }
    }

    /// From `1`, `1,2,3` or `1~9`.
    pub fn parse(text: &str, number: impl Fn(&str) -> f64) -> Self {
        let (values, spread) = text.split_once('~').unwrap_or((text, "0"));
        Self { values: values.split(',').map(&number).collect(), spread: number(spread) as u32 }
    }

    /// The value for an element. `noise` decides how much of the spread it gets.
    pub fn value(&self, element: usize, noise: u64) -> f64 {
        let value = *self.values.get(element % self.values.len().max(1)).unwrap_or(&0.0);
        let mixed = (noise ^ noise >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mixed = (mixed ^ mixed >> 32).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32;
        value + ((mixed * u64::from(self.spread + 1)) >> 32) as f64
    }

    /// Whether every element has the same value.
    pub fn is_constant(&self) -> bool {
        self.values.len() < 2 && self.spread == 0
    }

    /// Changes it in one way, mostly a mild one.
    pub fn turn(&mut self, input: &mut Input<'_>, extremes: &[f64]) {
        let (way, byte) = (input.byte(), input.byte());
        if self.values.is_empty() || way >= 248 {
            self.values.push(0.0);
        }
        let place = (usize::from(way) + usize::from(byte)) % self.values.len();
        let (value, signed) = (&mut self.values[place], f64::from(byte as i8));
        match way {
            ..70 | 248.. => *value = f64::from(byte % 12),
            70..95 => *value = signed,
            95..120 => *value += (signed / 16.0).ceil(),
            120..150 => *value = (*value as i64 ^ 1 << (byte % 18)) as f64,
            150..175 => self.spread = u32::from(byte) >> (way % 8),
            175..215 => {
                let nudged = extremes[input.below(extremes.len())] + f64::from(byte % 3) - 1.0;
                *value = if byte < 192 { nudged } else { -nudged };
            }
            215..230 => *value += signed / 64.0,
            230..242 => *value = input.below(1024) as f64,
            242..248 => *value = signed * 2_f64.powi(input.below(56) as i32),
        }
    }
}
