//! A device with its budgets, and the resources on it, which release themselves.

use crate::Cause;
use crate::accountant::{Accountant, Charge, Memory};
use crate::render::Uploaded;
use crate::weak_cache::WeakCache;
use emberglass_device::{
    Blend, BufferId, Device, DeviceError, DeviceInfo, Extent, Format, PipelineDesc, PipelineId, ReadbackId, ShaderCode,
    SurfaceId, TextureDesc, TextureId, Topology, VertexLayout, Window,
};
use std::cell::{RefCell, RefMut};
use std::rc::Rc;
use std::sync::Arc;

/// Everything about a pipeline that the driver sees.
type PipelineKey = (ShaderCode, Vec<VertexLayout>, Topology, Option<Blend>, Format);

struct Shared {
    device: RefCell<Box<dyn Device>>,
    info: DeviceInfo,
    pipelines: WeakCache<PipelineKey, Owned<PipelineId>>,
    uploads: WeakCache<u128, Uploaded>,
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
        let (info, pipelines, uploads) = (device.info().clone(), WeakCache::new(), WeakCache::new());
        let shared = Shared { device: RefCell::new(device), info, pipelines, uploads };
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

    /// Starts copying an RGBA8 target to memory.
    pub(crate) fn download(&self, label: &str, texture: TextureId, size: Extent) -> Result<Download, Cause> {
        let bytes = Format::Rgba8.bytes(size);
        let _charge = self.accountant.charge(Memory::Cpu, &format!("a copy of {label}"), bytes)?;
        let id = self.device().request_readback(texture)?;
        Ok(Download { request: Some(self.own(id, None)), bytes: vec![0; bytes as usize], _charge })
    }

    /// The textures that are in use, by their identity.
    pub(crate) fn uploads(&self) -> &WeakCache<u128, Uploaded> {
        &self.shared.uploads
    }

    /// A pipeline, shared with whoever already has the same one.
    pub(crate) fn pipeline(&self, desc: &PipelineDesc<'_>) -> Result<Rc<Owned<PipelineId>>, DeviceError> {
        let key = (desc.code.clone(), desc.buffers.to_vec(), desc.topology, desc.blend, desc.target);
        if let Some(pipeline) = self.shared.pipelines.get(&key) {
            return Ok(pipeline);
        }
        let id = self.device().create_pipeline(desc)?;
        Ok(self.shared.pipelines.insert(key, self.own(id, None)))
    }

    fn own<Id: Resource>(&self, id: Id, charge: Option<Charge>) -> Owned<Id> {
        Owned { id, shared: Rc::clone(&self.shared), _charge: charge }
    }
}

/// A target's pixels, in memory or on their way there.
pub(crate) struct Download {
    request: Option<Owned<ReadbackId>>,
    pub bytes: Vec<u8>,
    _charge: Charge,
}

impl Download {
    /// Whether the pixels have arrived.
    pub fn poll(&mut self) -> Result<bool, DeviceError> {
        if let Some(request) = &self.request
            && !request.device().poll_readback(request.id, &mut self.bytes)?
        {
            return Ok(false);
        }
        self.request = None;
        Ok(true)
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
