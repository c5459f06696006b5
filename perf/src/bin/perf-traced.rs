//! `perf` with Tracy's client in it. `perf run --tracy` starts this beside the capture program.

use anyhow::Result;
use emberglass_engine::device::{Backend, FrameMeasurement};
use emberglass_engine::{Gpu, Memory};
use emberglass_perf::Tracer;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, Instant};
use tracy_client::{Client, GpuContext, GpuContextType, PlotConfiguration, PlotFormat, PlotName, plot_name};

const CONNECTION_TIMEOUT: Duration = Duration::from_secs(20);
const BUDGETS: [(Memory, PlotName); 2] =
    [(Memory::Cpu, plot_name!("CPU budget")), (Memory::Gpu, plot_name!("GPU budget"))];

struct Tracy {
    client: Client,
    timeline: Option<GpuContext>,
}

impl Tracer for Tracy {
    fn passes(&mut self, gpu: &Gpu, names: &[Arc<str>], measurement: &FrameMeasurement) -> Result<()> {
        let Some(last) = measurement.commands.last() else { return Ok(()) };
        let timeline = match &mut self.timeline {
            Some(timeline) => timeline,
            empty => {
                let api = match gpu.info().backend {
                    Backend::Vulkan => GpuContextType::Vulkan,
                    Backend::Gles => GpuContextType::OpenGL,
                };
                // The frame has only just ended, which lines the device's clock up with the processor's.
                empty.insert(self.client.clone().new_gpu_context(Some(&gpu.info().name), api, last.end as i64, 1.0)?)
            }
        };
        for (name, nanoseconds) in names.iter().zip(&measurement.commands) {
            let mut zone = timeline.span_alloc(name, "", "", 0)?;
            zone.end_zone();
            zone.upload_timestamp_start(nanoseconds.start as i64);
            zone.upload_timestamp_end(nanoseconds.end as i64);
        }
        Ok(())
    }

    fn end_frame(&mut self, gpu: &Gpu) {
        for (memory, plot) in BUDGETS {
            self.client.plot(plot, gpu.accountant().usage(memory).used as f64);
        }
        self.client.frame_mark();
    }
}

fn main() -> ExitCode {
    let client = Client::start();
    for (_, plot) in BUDGETS {
        client.plot_config(plot, PlotConfiguration::default().format(PlotFormat::Memory));
    }
    // A run that ended before the capture program had connected would leave nothing to save.
    let start = Instant::now();
    while !Client::is_connected() {
        if start.elapsed() > CONNECTION_TIMEOUT {
            return emberglass_host::terminal::conclude(Err(anyhow::anyhow!("no capture program connected")));
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    emberglass_perf::main(Some(&mut Tracy { client, timeline: None }))
}
