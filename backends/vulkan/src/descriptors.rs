//! Descriptor sets that last for one batch. Push descriptors stop at 32, one short of what a draw may bind.

use crate::convert::OrDeviceError;
use crate::gpu::{Gpu, Owned};
use ash::vk;
use emberglass_device::Result;
use std::rc::Rc;

const SETS_PER_POOL: u32 = 128;
const TEXTURES_PER_POOL: u32 = 512;

/// The binding of the uniform block.
pub const UNIFORM_BINDING: u32 = 0;

/// The bindings of a texture and of its sampler.
pub fn texture_bindings(texture: u32) -> (u32, u32) {
    (1 + 2 * texture, 2 + 2 * texture)
}

#[derive(Default)]
pub struct Descriptors {
    pools: Vec<Owned<vk::DescriptorPool>>,
    /// How many pools have been drawn on, and what is left in the last of them.
    open: usize,
    sets_left: u32,
    textures_left: u32,
}

impl Descriptors {
    pub fn allocate(
        &mut self,
        gpu: &Rc<Gpu>,
        layout: vk::DescriptorSetLayout,
        textures: u32,
    ) -> Result<vk::DescriptorSet> {
        if self.sets_left == 0 || self.textures_left < textures {
            if self.open == self.pools.len() {
                self.pools.push(create_pool(gpu)?);
            }
            self.open += 1;
            (self.sets_left, self.textures_left) = (SETS_PER_POOL, TEXTURES_PER_POOL);
        }
        self.sets_left -= 1;
        self.textures_left -= textures;

        let layouts = [layout];
        let pool = self.pools[self.open - 1].raw;
        let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&layouts);
        let mut set = vk::DescriptorSet::null();
        // SAFETY: one layout yields one set. This is the bare function because ash's wrapper allocates.
        let result = unsafe { (gpu.fp_v1_0().allocate_descriptor_sets)(gpu.handle(), &info, &mut set) };
        result.result_with_success(set).or_device_error()
    }

    /// Frees the sets of a finished batch.
    pub fn reset(&mut self, gpu: &Gpu) -> Result<()> {
        self.sets_left = 0;
        self.pools[..std::mem::take(&mut self.open)].iter().try_for_each(|pool| {
            // SAFETY: the commands that bound these sets have finished.
            unsafe { gpu.reset_descriptor_pool(pool.raw, Default::default()) }.or_device_error()
        })
    }
}

fn create_pool(gpu: &Rc<Gpu>) -> Result<Owned<vk::DescriptorPool>> {
    let sizes = [
        (vk::DescriptorType::UNIFORM_BUFFER, SETS_PER_POOL),
        (vk::DescriptorType::SAMPLED_IMAGE, TEXTURES_PER_POOL),
        (vk::DescriptorType::SAMPLER, TEXTURES_PER_POOL),
    ]
    .map(|(ty, descriptor_count)| vk::DescriptorPoolSize { ty, descriptor_count });
    let info = vk::DescriptorPoolCreateInfo::default().max_sets(SETS_PER_POOL).pool_sizes(&sizes);
    // SAFETY: no count is zero.
    gpu.own(unsafe { gpu.create_descriptor_pool(&info, None) })
}
