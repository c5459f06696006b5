//! Timestamps between a frame's commands, and a count of its fragments.

use crate::convert::OrDeviceError;
use crate::gpu::{Gpu, Owned};
use crate::queue::{Queue, Serial};
use ash::vk;
use emberglass_device::{FrameMeasurement, Result};
use std::rc::Rc;

/// The queries of the last measured frame. A pool is absent where the device cannot fill it.
#[derive(Default)]
pub struct Meter {
    /// That frame, until its results have been fetched.
    pub pending: Option<Serial>,
    clock: Option<Owned<vk::QueryPool>>,
    clock_capacity: usize,
    statistics: Option<Owned<vk::QueryPool>>,
    /// One before the first command, and one after each.
    ticks: Vec<u64>,
    fragments: [u64; 1],
}

impl Meter {
    /// Starts measuring a frame of `count` commands in the open batch.
    pub fn begin(&mut self, gpu: &Rc<Gpu>, queue: &mut Queue, count: usize) -> Result<()> {
        let commands = queue.batch()?.commands;
        self.create_pools(gpu, queue, count + 1)?;
        self.ticks.clear();
        // SAFETY: `commands` is recording outside a pass, and a reset is ordered after the queries' earlier uses.
        unsafe {
            if let Some(clock) = &self.clock {
                gpu.cmd_reset_query_pool(commands, clock.raw, 0, count as u32 + 1);
            }
            if let Some(statistics) = &self.statistics {
                gpu.cmd_reset_query_pool(commands, statistics.raw, 0, 1);
                gpu.cmd_begin_query(commands, statistics.raw, 0, Default::default());
            }
        }
        self.stamp(gpu, commands);
        Ok(())
    }

    fn create_pools(&mut self, gpu: &Rc<Gpu>, queue: &mut Queue, stamps: usize) -> Result<()> {
        let create = |info: vk::QueryPoolCreateInfo<'_>, count: usize| {
            // SAFETY: each kind of pool is made only where the adapter supports it.
            gpu.own(unsafe { gpu.create_query_pool(&info.query_count(count as u32), None) })
        };
        if gpu.adapter.timer.is_some() && self.clock_capacity < stamps {
            let capacity = stamps.next_power_of_two();
            let clock = create(vk::QueryPoolCreateInfo::default().query_type(vk::QueryType::TIMESTAMP), capacity)?;
            queue.discard(self.clock.replace(clock));
            self.clock_capacity = capacity;
        }
        if gpu.adapter.features.pipeline_statistics_query == vk::TRUE && self.statistics.is_none() {
            let info = vk::QueryPoolCreateInfo::default()
                .query_type(vk::QueryType::PIPELINE_STATISTICS)
                .pipeline_statistics(vk::QueryPipelineStatisticFlags::FRAGMENT_SHADER_INVOCATIONS);
            self.statistics = Some(create(info, 1)?);
        }
        Ok(())
    }

    /// Notes the time at which everything recorded so far finishes.
    pub fn stamp(&mut self, gpu: &Gpu, commands: vk::CommandBuffer) {
        if let Some(clock) = &self.clock {
            let query = self.ticks.len() as u32;
            // SAFETY: `begin` reset a query for each command.
            unsafe { gpu.cmd_write_timestamp2(commands, vk::PipelineStageFlags2::ALL_COMMANDS, clock.raw, query) };
            self.ticks.push(0);
        }
    }

    pub fn end(&self, gpu: &Gpu, commands: vk::CommandBuffer) {
        if let Some(statistics) = &self.statistics {
            // SAFETY: `begin` started the query in this command buffer, also outside a pass.
            unsafe { gpu.cmd_end_query(commands, statistics.raw, 0) };
        }
    }

    pub fn read(&mut self, gpu: &Gpu, queue: &mut Queue, out: &mut FrameMeasurement) -> Result<()> {
        if let Some(frame) = self.pending.take() {
            queue.wait(frame)?;
            for (pool, results) in [(&self.clock, &mut self.ticks[..]), (&self.statistics, &mut self.fragments[..])] {
                let Some(pool) = pool else { continue };
                let flags = vk::QueryResultFlags::TYPE_64 | vk::QueryResultFlags::WAIT;
                // SAFETY: the finished frame wrote this many queries.
                unsafe { gpu.get_query_pool_results(pool.raw, 0, results, flags) }.or_device_error()?;
            }
        }
        out.fragments = self.statistics.as_ref().map(|_| self.fragments[0]);
        if let Some(timer) = gpu.adapter.timer {
            let nanoseconds = |stamp| timer.nanoseconds(self.ticks[0], stamp);
            out.commands.extend(self.ticks.windows(2).map(|pair| nanoseconds(pair[0])..nanoseconds(pair[1])));
        }
        Ok(())
    }
}
