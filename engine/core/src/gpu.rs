//! A device with its budgets, and the resources on it, which release themselves.

use crate::Cause;
use crate::accountant::{Accountant, Charge, Memory};
use emberglass_device::{
    Blend, BufferId, Device, DeviceError, DeviceInfo, Extent, Format, PipelineDesc, PipelineId, ReadbackId, ShaderCode,
    SurfaceId, TextureDesc, TextureId, Topology, VertexLayout, Window,
};
use rustc_hash::FxHashMap;
use std::cell::{RefCell, RefMut};
use std::rc::{Rc, Weak};
use std::sync::Arc;

/// Everything about a pipeline that the driver sees.
type PipelineKey = (ShaderCode, Vec<VertexLayout>, Topology, Option<Blend>, Format);

struct Shared {
    device: RefCell<Box<dyn Device>>,
    info: DeviceInfo,
    pipelines: RefCell<FxHashMap<PipelineKey, Weak<Owned<PipelineId>>>>,
}

/// An open device and the two budgets. Clones share both, so several players can use one GPU.
#[derive(Clone)]
pub struct Gpu {
    shared: Rc<Shared>,
    accountant: Accountant,
}

impl Gpu {
    /// Takes over a device, with the default budgets.
    pub fn new(device: Box<dyn Device>) -> Self {
        Self::with_accountant(device, Accountant::default())
    }

    /// Takes over a device, with budgets of the host's choosing.
    pub fn with_accountant(device: Box<dyn Device>, accountant: Accountant) -> Self {
        let shared =
            Shared { info: device.info().clone(), device: RefCell::new(device), pipelines: RefCell::default() };
        Self { shared: Rc::new(shared), accountant }
    }

    /// What the device is.
    pub fn info(&self) -> &DeviceInfo {
        &self.shared.info
    }

    /// The budgets.
    pub fn accountant(&self) -> &Accountant {
        &self.accountant
    }

    /// Blocks until everything that was submitted has been drawn.
    pub fn wait_idle(&self) -> Result<(), DeviceError> {
        self.device().wait_idle()
    }

    /// Prepares a window of `size` pixels for [`Player::present`](crate::Player::present).
    pub fn surface(&self, window: Arc<dyn Window>, size: Extent) -> Result<Surface, DeviceError> {
        let id = self.device().create_surface(window, size)?;
        Ok(Surface(self.own(id, None)))
    }

    /// The same device, with charges counted and never refused.
    pub(crate) fn unlimited(&self) -> Self {
        Self { shared: Rc::clone(&self.shared), accountant: self.accountant.unlimited() }
    }

    pub(crate) fn device(&self) -> RefMut<'_, Box<dyn Device>> {
        self.shared.device.borrow_mut()
    }

    pub(crate) fn texture(&self, desc: &TextureDesc<'_>) -> Result<Owned<TextureId>, Cause> {
        Cause::check_size(desc.label, desc.size, self.info().limits.max_texture_side)?;
        let charge = self.accountant.charge(Memory::Gpu, &format!("{} ({})", desc.label, desc.size), desc.bytes())?;
        let id = self.device().create_texture(desc)?;
        Ok(self.own(id, Some(charge)))
    }

    pub(crate) fn buffer(&self, label: &str, bytes: u64) -> Result<Owned<BufferId>, Cause> {
        let charge = self.accountant.charge(Memory::Gpu, label, bytes)?;
        let id = self.device().create_buffer(bytes.try_into().map_err(|_| DeviceError::OutOfMemory)?)?;
        Ok(self.own(id, Some(charge)))
    }

    pub(crate) fn readback(&self, texture: TextureId, bytes: u64) -> Result<Owned<ReadbackId>, Cause> {
        let charge = self.accountant.charge(Memory::Cpu, "a copy of the picture", bytes)?;
        let id = self.device().request_readback(texture)?;
        Ok(self.own(id, Some(charge)))
    }

    /// A pipeline, shared with whoever already has the same one.
    pub(crate) fn pipeline(&self, desc: &PipelineDesc<'_>) -> Result<Rc<Owned<PipelineId>>, DeviceError> {
        let key = (desc.code.clone(), desc.buffers.to_vec(), desc.topology, desc.blend, desc.target);
        let mut pipelines = self.shared.pipelines.borrow_mut();
        if let Some(pipeline) = pipelines.get(&key).and_then(Weak::upgrade) {
            return Ok(pipeline);
        }
        let id = self.device().create_pipeline(desc)?;
        let pipeline = Rc::new(self.own(id, None));
        pipelines.retain(|_, pipeline| pipeline.strong_count() > 0);
        pipelines.insert(key, Rc::downgrade(&pipeline));
        Ok(pipeline)
    }

    fn own<Id: Resource>(&self, id: Id, charge: Option<Charge>) -> Owned<Id> {
        Owned { id, shared: Rc::clone(&self.shared), _charge: charge }
    }
}

/// A window that pictures can be shown in.
pub struct Surface(pub(crate) Owned<SurfaceId>);

impl Surface {
    /// Follows a change in the window's size.
    pub fn resize(&mut self, size: Extent) -> Result<(), DeviceError> {
        self.0.device().resize_surface(self.0.id, size)
    }
}

/// A handle that a device must be told to release.
pub(crate) trait Resource: Copy {
    fn release(self, device: &mut dyn Device);
}

macro_rules! released_by {
    ($($id:ty => $method:ident),*) => {$(
        impl Resource for $id {
            fn release(self, device: &mut dyn Device) {
                device.$method(self);
            }
        }
    )*};
}

released_by! {
    TextureId => destroy_texture,
    BufferId => destroy_buffer,
    PipelineId => destroy_pipeline,
    SurfaceId => destroy_surface,
    ReadbackId => cancel_readback
}

/// A resource with its charge. Dropping it releases both.
pub(crate) struct Owned<Id: Resource> {
    pub id: Id,
    shared: Rc<Shared>,
    _charge: Option<Charge>,
}

impl<Id: Resource> Owned<Id> {
    pub fn device(&self) -> RefMut<'_, Box<dyn Device>> {
        self.shared.device.borrow_mut()
    }
}

impl<Id: Resource> Drop for Owned<Id> {
    fn drop(&mut self) {
        self.id.release(self.device().as_mut());
    }
}
