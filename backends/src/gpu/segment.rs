//! Cuts a batch into segments that share their bindings, bins each, and plans its dispatches.

use super::plan::{BINDING_ALIGNMENT, Dispatch, PARAMETER_BYTES, Window};
use super::queue::Queue;
use super::records::{self, Context, Record, Records};
use super::residence::Residence;
use super::variant::{BIN_OVERWRITTEN, BIN_ROWS, COLUMN_GROUPS, Variant};
use super::windows::{self, TARGET};
use rastrum_core::batch::Command;
use rastrum_core::bins::{Bins, Grid};
use rastrum_core::{Result, fail};

const GRID: Grid = Grid { shift_x: (4 * COLUMN_GROUPS).ilog2(), shift_y: BIN_ROWS.ilog2() };
/// These bound a segment's share of a plan's data.
const MAX_COMMANDS: usize = 1 << 16;
const MAX_ENTRIES: u32 = 1 << 19;
/// The most commands that one workgroup runs. Mesa's CPU driver silently ends a shader's loops
/// after 65,535 turns in all, and real drivers reset a GPU that stays in one dispatch for long.
const MAX_DEPTH: u32 = 1024;
/// What every device accepts along one axis.
const MAX_WORKGROUPS: usize = 65535;

/// The commands gathered so far, and working memory.
#[derive(Default)]
pub(super) struct Segment {
    records: Records,
    windows: [Option<Window>; 4],
    bins: Bins,
    /// The bins that still have commands to run, as records whose counts may be too deep.
    waiting: Vec<Record>,
}

/// Plans one batch whose bitmaps are all resident.
pub(super) struct Planner<'a> {
    pub queue: &'a mut Queue,
    pub residence: &'a Residence,
    pub segment: &'a mut Segment,
    pub context: Context<'a>,
    pub target: u32,
    pub binding_bytes: u64,
    pub deep: bool,
    /// The plan that holds the batch's lookups and axes, and where each starts.
    pub shared: Option<(u64, [u32; 2])>,
}

impl Planner<'_> {
    pub fn plan(mut self) -> Result<()> {
        self.segment.records.clear();
        self.segment.windows = [None; 4];
        let batch = self.context.batch;
        batch.commands.iter().try_for_each(|command| self.add(command))?;
        self.close()
    }

    #[inline]
    fn add(&mut self, command: &Command) -> Result<()> {
        let [source, mask, table] = self.context.batch.reads(command);
        let (mut wanted, mut starts, mut conflicts) = ([None; 4], [0; 4], false);
        for (binding, slot) in [source, mask, table, Some(self.target)].into_iter().enumerate() {
            let Some(slot) = slot else { continue };
            let ((mut window, start), current) =
                (self.residence.locate(slot), self.segment.windows[binding]);
            if window.size > self.binding_bytes {
                let (rows, pitch) = (
                    windows::rows_used(self.context, command, binding),
                    self.context.images[slot].pitch(),
                );
                match windows::showing(window, rows, pitch, current, self.binding_bytes) {
                    Some(part) => window = part,
                    None => return self.add_halves(command),
                }
            }
            conflicts |= current.is_some_and(|current| current != window);
            (wanted[binding], starts[binding]) =
                (Some(window), start as i64 - window.offset as i64);
        }
        if conflicts || self.segment.records.commands.len() == MAX_COMMANDS {
            self.close()?;
        }
        for (held, wanted) in self.segment.windows.iter_mut().zip(wanted) {
            *held = held.or(wanted);
        }
        self.segment.records.push(self.context, command, [starts[0], starts[1], starts[2]]);
        Ok(())
    }

    /// For a command that touches more of a bitmap than one binding shows.
    #[cold]
    fn add_halves(&mut self, command: &Command) -> Result<()> {
        if command.bounds.width() == 1 && command.bounds.height() == 1 {
            fail!(
                Limit,
                "one pixel needs more of an image than this device binds ({})",
                self.binding_bytes
            );
        }
        command
            .bounds
            .halves()
            .into_iter()
            .try_for_each(|bounds| self.add(&Command { bounds, ..*command }))
    }

    /// Plans the gathered commands, and starts an empty segment.
    fn close(&mut self) -> Result<()> {
        self.segment.records.link();
        let (mut first, target) = (0, self.context.images[self.target].area());
        while first < self.segment.records.commands.len() {
            let Segment { records, bins, waiting, .. } = &mut *self.segment;
            let commands = &records.commands[first..];
            let binned = bins.fill(commands, records::footprint, GRID, target, MAX_ENTRIES);
            waiting.clear();
            for bin in (bins.cells.top..bins.cells.bottom).flat_map(|row| bins.row(row)) {
                // A fill that covers the bin is its starting colour, and no command.
                let opening = &commands[bins.entries[bin.entries.start as usize] as usize];
                let fill = records::fill_color(opening).filter(|_| bin.overwritten);
                let start = bin.entries.start + u32::from(fill.is_some());
                let count =
                    (bin.entries.end - start) | (u32::from(bin.overwritten) * BIN_OVERWRITTEN);
                waiting.push([
                    bin.column as u32 | (bin.row as u32) << 16,
                    start,
                    count,
                    fill.unwrap_or(0),
                ]);
            }
            self.dispatch_waiting(first)?;
            first += binned;
        }
        self.segment.records.clear();
        self.segment.windows = [None; 4];
        Ok(())
    }

    /// Plans dispatches until no bin is waiting. The bins count commands from `first`.
    fn dispatch_waiting(&mut self, first: usize) -> Result<()> {
        self.queue.make_room()?;
        let mut placed = self.place_commands(first);
        while !self.segment.waiting.is_empty() {
            let waiting = &mut self.segment.waiting;
            let taken = waiting.len().min(MAX_WORKGROUPS);
            let plan = &mut self.queue.plan;
            let bins = plan.append(waiting[..taken].as_flattened(), 16);
            for record in plan.data[bins as usize..].as_chunks_mut::<4>().0 {
                record[2] =
                    record[2] & BIN_OVERWRITTEN | (record[2] & !BIN_OVERWRITTEN).min(MAX_DEPTH);
            }
            let parameters = self.parameters(bins, placed);
            let dispatch = Dispatch {
                variant: Variant::choose(
                    self.context.indexed,
                    self.segment.records.features,
                    self.deep,
                ),
                workgroups: taken as u32,
                parameters: u64::from(self.queue.plan.append(&parameters, BINDING_ALIGNMENT)) * 4,
                windows: self.segment.windows,
            };
            if !self.queue.try_dispatch(dispatch) {
                self.queue.submit()?;
                placed = self.place_commands(first);
                continue;
            }
            let mut seen = 0;
            self.segment.waiting.retain_mut(|[_, start, count, _]| {
                seen += 1;
                if seen <= taken {
                    (*start, *count) =
                        (*start + MAX_DEPTH, (*count & !BIN_OVERWRITTEN).saturating_sub(MAX_DEPTH));
                }
                seen > taken || *count != 0
            });
        }
        Ok(())
    }

    /// Puts all but the bins in the plan's data. Returns where the commands start in records, and
    /// the entries, lookups and axes in words.
    fn place_commands(&mut self, first: usize) -> [u32; 4] {
        let (plan, serial, batch) = (&mut self.queue.plan, self.queue.serial, self.context.batch);
        let [lookups, axes] = match self.shared {
            Some((held_by, starts)) if held_by == serial => starts,
            _ => {
                let lookups = plan.append(&[], 4);
                batch
                    .lookups
                    .iter()
                    .for_each(|lookup| plan.data.extend_from_slice(&lookup.samples));
                [lookups, plan.append(bytemuck::cast_slice(&batch.axes), 4)]
            }
        };
        self.shared = Some((serial, [lookups, axes]));
        let Segment { records, bins, .. } = &*self.segment;
        let commands = plan.append(records.commands.as_flattened().as_flattened(), 16) / 4;
        plan.append(records.extras.as_flattened(), 16);
        let entries = plan.append(&bins.entries, 4);
        plan.data[entries as usize..].iter_mut().for_each(|entry| *entry += first as u32);
        [commands, entries, lookups, axes]
    }

    /// The compositor's `Parameters`.
    fn parameters(
        &self,
        bins: u32,
        [commands, entries, lookups, axes]: [u32; 4],
    ) -> [u32; PARAMETER_BYTES as usize / 4] {
        let target = &self.context.images[self.target];
        let hidden_bytes = self.segment.windows[TARGET].map_or(0, |window| window.offset);
        let start = ((hidden_bytes / 4 / target.storage.bytes() as u64) as u32).wrapping_neg();
        [
            bins / 4,
            commands,
            entries,
            lookups,
            axes,
            start,
            target.stride as u32 / 4,
            target.height as u32,
        ]
    }
}
