//! Replays a plan on a device.

mod prepared;
mod record;
mod upload;

pub use record::FrameStats;
pub(crate) use upload::{TexelSource, Uploads};

use crate::Cause;
use crate::gpu::{Gpu, Owned};
use crate::profile::zone;
use emberglass_device::{BufferId, Frame, TextureDesc, TextureId};
use emberglass_graph::{Action, Plan, Rate};
use prepared::PreparedCall;
use std::rc::Rc;
use std::sync::Arc;
use upload::Uploaded;

/// What a plan is fed with in each frame.
pub(crate) trait Feed {
    /// The input table.
    fn inputs(&self) -> &[f32];

    /// The instances of a stream.
    fn instances(&mut self, stream: u32) -> Instances<'_>;
}

/// The contents of one stream.
pub(crate) struct Instances<'a> {
    pub bytes: &'a [u8],
    /// Roughly how many pixels they cover, for the traffic model.
    pub pixels: u64,
}

/// A plan with its resources.
pub(crate) struct Renderer {
    gpu: Gpu,
    plan: Plan,
    /// Indexed as in the plan. What only the first frame needs is `None` after it.
    targets: Vec<Option<Owned<TextureId>>>,
    textures: Vec<Option<Rc<Uploaded>>>,
    calls: Vec<Option<PreparedCall>>,
    vertices: Owned<BufferId>,
    /// For each input, whether any step reads it.
    is_read: Vec<bool>,
    /// The input table of the last frame that was submitted. `None` before the first.
    shown: Option<Vec<f32>>,
    recording: Recording,
}

/// The frame in hand. Its memory is reused.
#[derive(Default)]
struct Recording {
    frame: Frame,
    /// The name of each command.
    labels: Vec<Arc<str>>,
    inputs: Vec<f32>,
    changed: Vec<bool>,
    /// It has been recorded, and not yet submitted.
    is_pending: bool,
}

impl Renderer {
    pub fn new(gpu: &Gpu, plan: Plan, uploads: &Uploads) -> Result<Self, Cause> {
        zone!("create resources");
        let targets = plan.targets.iter().map(|target| {
            let desc =
                TextureDesc { label: &target.label, size: target.size, format: target.format, levels: 1, target: true };
            gpu.texture(&desc).map(Some)
        });
        let targets = targets.collect::<Result<_, _>>()?;

        let calls = plan.steps.iter().map(|step| match &step.action {
            Action::Draw(call) => PreparedCall::new(gpu, &step.label, call, plan.targets[step.target].format).map(Some),
            Action::Begin(_) | Action::Copy { .. } => Ok(None),
        });
        let calls: Vec<_> = calls.collect::<Result<_, _>>()?;

        let bytes: &[u8] = bytemuck::cast_slice(&plan.vertices);
        let vertices = gpu.buffer("vertices", bytes.len().max(4) as u64)?;
        if !bytes.is_empty() {
            gpu.device().write_buffer(vertices.id, 0, bytes)?;
        }

        let pages = plan.textures.iter().filter_map(|texture| texture.page);
        let mut is_read = vec![false; plan.inputs.all().len()];
        for float in calls.iter().flatten().flat_map(PreparedCall::inputs).chain(pages) {
            is_read[plan.inputs.holding(float).index()] = true;
        }
        let textures = plan.textures.iter().map(|texture| Some(uploads.get(&texture.upload))).collect();
        let (gpu, recording) = (gpu.clone(), Recording::default());
        Ok(Self { gpu, plan, targets, textures, calls, vertices, is_read, shown: None, recording })
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The picture, once a frame has been submitted.
    pub fn output(&self) -> Result<TextureId, Cause> {
        self.shown.as_ref().map(|_| self.target(self.plan.output)).ok_or(Cause::NoFrame)
    }

    /// The name of each command of the last frame.
    pub fn labels(&self) -> &[Arc<str>] {
        &self.recording.labels
    }

    /// Submits the frame that [`Self::record`] made, if it made one.
    pub fn submit(&mut self, measure: bool) -> Result<(), Cause> {
        zone!("submit");
        if !std::mem::take(&mut self.recording.is_pending) {
            return Ok(());
        }
        self.recording.frame.measure = measure;
        self.gpu.device().submit(&self.recording.frame)?;
        for &[a, b] in &self.plan.swaps {
            self.targets.swap(a, b);
        }
        self.calls.iter_mut().flatten().for_each(PreparedCall::mark_shown);
        match &mut self.shown {
            Some(shown) => shown.copy_from_slice(&self.recording.inputs),
            None => {
                self.shown = Some(self.recording.inputs.clone());
                self.release_setup();
            }
        }
        Ok(())
    }

    fn release_setup(&mut self) {
        fn release<T>(resources: &mut [Option<T>], setup_only: impl Iterator<Item = bool>) {
            resources.iter_mut().zip(setup_only).filter(|(_, done)| *done).for_each(|(resource, _)| *resource = None);
        }
        release(&mut self.targets, self.plan.targets.iter().map(|target| target.setup_only));
        release(&mut self.textures, self.plan.textures.iter().map(|texture| texture.setup_only));
        release(&mut self.calls, self.plan.steps.iter().map(|step| step.rate == Rate::Never));
    }

    fn target(&self, index: usize) -> TextureId {
        self.targets[index].as_ref().expect("a released target is not used again").id
    }
}
