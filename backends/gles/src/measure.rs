//! Timestamps between a frame's commands. OpenGL ES cannot count fragments.

use crate::capabilities::has_extension;
use crate::convert::created;
use crate::platform::IN_BROWSER;
use emberglass_device::{FrameMeasurement, Result};
use glow::HasContext;

const GPU_DISJOINT_EXT: u32 = 0x8FBB;

pub struct Clock {
    queries: Vec<glow::Query>,
    /// How many the last measured frame wrote: one before its first command, and one after each.
    stamps: usize,
}

impl Clock {
    /// A browser has none, because it cannot wait for a result.
    pub fn new(gl: &glow::Context) -> Option<Self> {
        let available = !IN_BROWSER && has_extension(gl, "EXT_disjoint_timer_query");
        available.then(|| Self { queries: Vec::new(), stamps: 0 })
    }

    /// Starts timing a frame of `commands` commands.
    pub fn begin(&mut self, gl: &glow::Context, commands: usize) -> Result<()> {
        while self.queries.len() <= commands {
            // SAFETY: takes no arguments.
            self.queries.push(created(gl, unsafe { gl.create_query() })?);
        }
        self.stamps = 0;
        // Reading the flag clears it.
        was_disjoint(gl);
        self.stamp(gl);
        Ok(())
    }

    pub fn stamp(&mut self, gl: &glow::Context) {
        // SAFETY: the extension is present.
        unsafe { gl.query_counter(self.queries[self.stamps], glow::TIMESTAMP) };
        self.stamps += 1;
    }

    pub fn read(&self, gl: &glow::Context, out: &mut FrameMeasurement) {
        // SAFETY: the extension is present, and the query has been written.
        let time = |query| unsafe { gl.get_query_parameter_u64(query, glow::QUERY_RESULT) };
        out.commands.extend(self.queries[..self.stamps].windows(2).map(|pair| time(pair[0])..time(pair[1])));
        if was_disjoint(gl) {
            out.commands.clear();
        }
    }

    pub fn delete(self, gl: &glow::Context) {
        // SAFETY: the queries are live, and are consumed.
        self.queries.into_iter().for_each(|query| unsafe { gl.delete_query(query) });
    }
}

/// Whether the GPU's clock has jumped since this was last asked.
fn was_disjoint(gl: &glow::Context) -> bool {
    // SAFETY: the parameter is one integer, and comes with the timer extension.
    unsafe { gl.get_parameter_i32(GPU_DISJOINT_EXT) != 0 }
}
