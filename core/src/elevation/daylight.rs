//! The day tint, and the time that it shows.

use crate::abi::*;

pub(super) const MINUTES_IN_DAY: u32 = 24 * 60;
/// The time shown gains at most one minute in this many milliseconds.
const CHASE_STEP: u64 = 50;

/// Red, green and blue at each hour from midnight, in thousandths.
#[rustfmt::skip]
const HOURS: [[u32; 3]; 24] = [
    [160, 180, 330], [160, 180, 330], [160, 180, 330], [170, 185, 345], [225, 235, 375], [350, 265, 415],
    [500, 400, 500], [720, 660, 555], [900, 785, 815], [950, 980, 905], [1000, 985, 945], [1000, 1000, 950],
    [1000, 1000, 1000], [1000, 1000, 985], [1000, 1000, 955], [995, 1000, 950], [955, 975, 850], [845, 885, 740],
    [700, 690, 560], [545, 460, 390], [490, 320, 380], [250, 235, 370], [180, 205, 350], [160, 180, 330],
];

#[derive(Clone, Copy)]
pub(super) struct Daylight {
    minute: u32,
    /// The frame's time at the last step.
    stepped: u64,
}

impl Daylight {
    /// The daylight of a frame, after that of the frame before.
    pub fn follow(last: Option<Self>, frame: &ElevationFrame) -> Self {
        let now = Self { minute: frame.minute, stepped: frame.time };
        match last
            .filter(|last| last.minute != now.minute && frame.flags & FRAME_JUMP_TO_MINUTE == 0)
        {
            None => now,
            Some(last) if now.stepped.abs_diff(last.stepped) < CHASE_STEP => last,
            Some(last) => Self { minute: (last.minute + 1) % MINUTES_IN_DAY, ..now },
        }
    }

    /// What the picture is multiplied by.
    pub fn tint(self) -> Color {
        let (hour, past) = (self.minute as usize / 60, self.minute % 60);
        let (from, to) = (HOURS[hour], HOURS[(hour + 1) % HOURS.len()]);
        let [r, g, b] =
            [0, 1, 2].map(|at| ((from[at] * (60 - past) + to[at] * past) * 255 / 60_000) as u8);
        Color::new(r, g, b, 255)
    }
}
