//! Replays a plan on a device.

mod history;
mod prepared;
mod record;
mod targets;
mod upload;

pub(crate) use history::{Sealing, Snapshots};
pub use record::FrameStats;
pub(crate) use targets::Output;
pub(crate) use upload::{TexelSource, Uploaded, Uploads};

use crate::Cause;
use crate::gpu::{Gpu, Owned};
use crate::profile::zone;
use emberglass_device::{BufferId, Extent, Frame};
use emberglass_graph::{Action, Lifetime, Plan, Rate};
use prepared::{PreparedCall, PreparedTexture};
use std::sync::Arc;
use targets::Targets;

/// What a plan is fed with in each frame.
pub(crate) trait Feed {
    /// The input table.
    fn inputs(&self) -> &[f32];

    /// The instances of a stream.
    fn instances(&mut self, stream: u32) -> Instances<'_>;

    /// The present size and RGBA8 texels of a texture that has revisions.
    fn texels(&self, source: u32) -> Option<(Extent, &[u8])>;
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
    targets: Targets,
    /// Indexed as in the plan. What only the setup needs is `None` after it.
    textures: Vec<Option<PreparedTexture>>,
    calls: Vec<Option<PreparedCall>>,
    vertices: Owned<BufferId>,
    /// For each input, whether any step reads it.
    is_read: Vec<bool>,
    /// The input table of the last frame that was submitted.
    shown: Vec<f32>,
    /// Whether the targets hold what the last frame left. If not, every step is due.
    is_warm: bool,
    has_picture: bool,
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
    /// Makes the plan's resources, and runs the steps that run only once.
    pub fn new(gpu: &Gpu, plan: Plan, uploads: Uploads) -> Result<Self, Cause> {
        zone!("create resources");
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

        let of_textures = plan.textures.iter().flat_map(|texture| [texture.page.input(), texture.revision]).flatten();
        let mut is_read = vec![false; plan.inputs.all().len()];
        for float in calls.iter().flatten().flat_map(PreparedCall::inputs).chain(of_textures) {
            is_read[plan.inputs.holding(float).index()] = true;
        }
        let textures =
            plan.textures.iter().map(|texture| uploads.get(&texture.upload).map(PreparedTexture::Loaded)).collect();
        drop(uploads);

        let mut renderer = Self {
            gpu: gpu.clone(),
            targets: Targets::new(gpu, &plan),
            shown: vec![0.0; plan.inputs.floats() as usize],
            plan,
            textures,
            calls,
            vertices,
            is_read,
            is_warm: false,
            has_picture: false,
            recording: Recording::default(),
        };
        renderer.set_up()?;
        Ok(renderer)
    }

    /// What only the setup needs is gone before the other targets are made, which keeps the peak low.
    fn set_up(&mut self) -> Result<(), Cause> {
        let once = self.plan.steps.partition_point(|step| step.rate == Rate::Never);
        if once > 0 {
            self.targets.create(self.plan.steps[..once].iter().map(|step| step.target))?;
            (0..once).for_each(|step| _ = self.record_step(step));
            self.gpu.device().submit(&self.recording.frame)?;
            self.calls[..once].fill_with(|| None);
            let textures = self.textures.iter_mut().zip(&self.plan.textures);
            textures.filter(|(_, planned)| planned.setup_only).for_each(|(texture, _)| *texture = None);
            self.targets.release(|_, target| target.lifetime == Lifetime::Setup);
            self.gpu.wait_idle()?;
        }
        self.targets.create(self.plan.histories.iter().map(|history| history.target).chain([self.plan.output]))?;
        self.clear_histories()
    }

    /// Makes the targets that the first frame would make, to learn now whether they fit.
    pub fn reserve(&mut self) -> Result<(), Cause> {
        self.targets.create_all()
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The last frame that was submitted. It stays as it is for as long as it is held.
    pub fn output(&self) -> Option<Output> {
        self.has_picture.then(|| self.targets.output())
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
        self.targets.finish_frame(&self.plan.swaps);
        self.calls.iter_mut().flatten().for_each(PreparedCall::mark_shown);
        self.shown.copy_from_slice(&self.recording.inputs);
        (self.is_warm, self.has_picture) = (true, true);
        Ok(())
    }

    /// Gives up the targets that the next frame can make again. With `histories`, those go too.
    pub fn release_scratch(&mut self, histories: bool) {
        let kept: Vec<_> =
            self.plan.histories.iter().map(|it| it.target).filter(|&it| !(histories && self.can_seal(it))).collect();
        self.targets.release(|index, target| target.lifetime == Lifetime::Scratch && !kept.contains(&index));
        (self.is_warm, self.recording.is_pending) = (false, false);
    }
}
