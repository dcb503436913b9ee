//! Cuts a batch into segments that share their bindings, bins each, and plans its dispatches.

use super::mirror::Needs;
use super::plan::{BINDING_ALIGNMENT, Dispatch, PARAMETER_BYTES, Pipeline, TARGET, Window};
use super::queue::Queue;
use super::records::{self, Context, Record, Records};
use super::residence::Residence;
use super::variant::{BIN_OVERWRITTEN, BIN_ROWS, COLUMN_GROUPS, Variant};
use super::windows;
use rastrum_core::batch::Command;
use rastrum_core::bins::{Bin, Bins, Grid};
use rastrum_core::{Result, fail};
use std::collections::VecDeque;

const GRID: Grid = Grid { shift_x: Some((4 * COLUMN_GROUPS).ilog2()), shift_y: BIN_ROWS.ilog2() };
/// These bound a segment's share of a plan's data.
const MAX_COMMANDS: usize = 1 << 16;
const MAX_ENTRIES: u32 = 1 << 19;
/// The most commands that one workgroup runs: the compositor counts them in seven bits. That is also
/// far from the 65,535 turns after which Mesa's CPU driver silently ends a shader's loops, and from
/// the time after which a real driver resets the GPU.
const MAX_DEPTH: usize = 127;
/// Copying this much to the mirror is always worth it, and this much more for each entry.
const MIRROR_BYTES: u64 = 4 << 20;
const MIRROR_BYTES_PER_ENTRY: u64 = 8 << 10;
const BIN_PIXELS: u64 = (4 * COLUMN_GROUPS * BIN_ROWS) as u64;
/// What every device accepts along one axis.
const MAX_WORKGROUPS: usize = 65535;

/// The commands gathered so far, and working memory.
#[derive(Default)]
pub(super) struct Segment {
    records: Records,
    windows: [Option<Window>; 4],
    bins: Bins,
    /// The bins that still have commands to run.
    waiting: VecDeque<Bin>,
    /// The bins and the entries of one dispatch.
    launched: Vec<Record>,
    entries: Vec<u32>,
}

/// Plans one batch whose bitmaps are all resident.
pub(super) struct Planner<'a> {
    pub queue: &'a mut Queue,
    pub residence: &'a Residence,
    pub segment: &'a mut Segment,
    pub context: Context<'a>,
    pub target: u32,
    pub binding_bytes: u64,
    /// The plan that holds the batch's lookups and axes, and where each starts.
    pub shared: Option<(u64, [u32; 2])>,
    /// Some of the batch is in a plan.
    pub has_drawn: bool,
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
            waiting.extend((bins.cells.top..bins.cells.bottom).flat_map(|row| bins.row(row)));
            self.queue.make_room()?;
            let mut placed = self.place_commands();
            while !self.segment.waiting.is_empty() {
                if self.queue.is_full() {
                    self.queue.submit()?;
                    placed = self.place_commands();
                }
                self.segment.launch(first);
                self.dispatch(placed)?;
            }
            first += binned;
        }
        self.segment.records.clear();
        self.segment.windows = [None; 4];
        Ok(())
    }

    /// Puts the commands in the plan's data. Returns where they, the lookups and the axes start.
    fn place_commands(&mut self) -> [u32; 3] {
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
        let commands = plan.append(self.segment.records.commands.as_flattened().as_flattened(), 16);
        plan.append(self.segment.records.extras.as_flattened(), 16);
        [commands, lookups, axes]
    }

    /// Plans the dispatch of the bins that were just launched.
    fn dispatch(&mut self, [commands, lookups, axes]: [u32; 3]) -> Result<()> {
        let Segment { records, windows, launched, entries, .. } = &*self.segment;
        let work = (launched.len() + entries.len()) as u64;
        let (bins, entries) = (
            self.queue.plan.append(launched.as_flattened(), 16),
            self.queue.plan.append(entries, 4),
        );
        let mirrored = self.queue.mirror(Needs {
            sources: windows[0],
            data: u64::from(lookups) * 4..size_of_val(&self.queue.plan.data[..]) as u64,
            budget_bytes: MIRROR_BYTES + work * MIRROR_BYTES_PER_ENTRY,
        });
        let target = &self.context.images[self.target];
        let (Window { offset, size, .. }, pitch) =
            (windows[TARGET].expect("a target"), target.pitch() as u64);
        let start = ((offset / 4 / target.storage.bytes() as u64) as u32).wrapping_neg();
        let (top, bottom) = (
            offset.div_ceil(pitch) as u32,
            (((offset + size) / pitch) as u32).min(target.height as u32),
        );
        let parameters: [u32; PARAMETER_BYTES as usize / 4] = [
            bins,
            commands,
            entries,
            lookups,
            axes,
            start,
            target.stride as u32 / 4,
            top,
            bottom,
            mirrored.unwrap_or(0),
            0,
            0,
        ];
        let parameters = u64::from(self.queue.plan.append(&parameters, BINDING_ALIGNMENT)) * 4;
        let variant = Variant::choose(self.context.indexed, records.features, mirrored.is_some());
        if let Err(error) = self.queue.device.compile(Pipeline::Compositor(variant)) {
            // A target that has part of the batch cannot be kept, since all of it is drawn again.
            return Err(if self.has_drawn { self.queue.fail(error) } else { error });
        }
        self.has_drawn = true;
        self.queue.add_work(work * BIN_PIXELS);
        self.queue.dispatch(Dispatch {
            variant,
            workgroups: launched.len() as u32,
            parameters,
            windows: *windows,
        });
        Ok(())
    }
}

impl Segment {
    /// Takes the next commands of as many waiting bins as one dispatch can have. The bins count
    /// commands from `first`.
    fn launch(&mut self, first: usize) {
        let (commands, mut others) = (&self.records.commands[first..], [0; MAX_DEPTH + 1]);
        self.launched.clear();
        self.entries.clear();
        for _ in 0..self.waiting.len().min(MAX_WORKGROUPS) {
            let Some(bin) = self.waiting.pop_front() else { break };
            let all = &self.bins.entries[bin.entries.start as usize..bin.entries.end as usize];
            // A fill that covers the bin is its starting colour, and no command.
            let fill = records::fill_color(&commands[all[0] as usize]).filter(|_| bin.overwritten);
            let all = &all[usize::from(fill.is_some())..];
            let (now, later) = all.split_at(all.len().min(MAX_DEPTH));

            let start = self.entries.len();
            self.entries.resize(start + now.len() + 1, 0);
            let (plains, mut plain_count) = (&mut self.entries[start..], 0);
            for (place, &command) in now.iter().enumerate() {
                // Written to both lists and kept in one, since a branch here could not be predicted.
                let entry = (command + first as u32) << 8 | place as u32;
                (plains[plain_count], others[place - plain_count]) = (entry, entry);
                plain_count += usize::from(records::is_plain(&commands[command as usize]));
            }
            self.entries.truncate(start + plain_count);
            self.entries.extend(&others[..now.len() - plain_count]);

            let counts = (plain_count | (now.len() - plain_count) << 8) as u32;
            let flags = u32::from(bin.overwritten) * BIN_OVERWRITTEN;
            self.launched.push([
                bin.column as u32 | (bin.row as u32) << 16,
                start as u32,
                flags | counts,
                fill.unwrap_or(0),
            ]);
            if !later.is_empty() {
                let entries = bin.entries.end - later.len() as u32..bin.entries.end;
                self.waiting.push_back(Bin { entries, overwritten: false, ..bin });
            }
        }
    }
}
