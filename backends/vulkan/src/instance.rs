//! The loader, the instance and the validation layer.

use crate::convert::OrDeviceError;
use ash::{ext, khr, vk};
use emberglass_device::driver::Options;
use emberglass_device::{DeviceError, Result, Window};
use std::ffi::{CStr, c_void};
use std::fmt::Display;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::{ptr, thread};

const VALIDATION_LAYER: &CStr = c"VK_LAYER_KHRONOS_validation";

/// Without the second, recent layers do not look at what shaders read.
const SYNCHRONIZATION_CHECKS: [&CStr; 2] = [c"validate_sync", c"syncval_shader_accesses_heuristic"];

/// The loader is never unloaded: drivers leave threads and exit handlers behind.
static LOADER: LazyLock<std::result::Result<ash::Entry, ash::LoadingError>> =
    // SAFETY: this is the system's Vulkan loader, whose initialisers are sound.
    LazyLock::new(|| unsafe { ash::Entry::load() });

/// The first message since the last look. The layer may report from any thread.
type Complaint = Mutex<Option<String>>;

pub struct Instance {
    pub raw: ash::Instance,
    /// Present when the instance was made for a window.
    pub surfaces: Option<khr::surface::Instance>,
    entry: &'static ash::Entry,
    messenger: Option<vk::DebugUtilsMessengerEXT>,
    complaint: Arc<Complaint>,
}

pub fn unavailable(cause: impl Display) -> DeviceError {
    DeviceError::Unavailable(format!(
        "Vulkan 1.3 is not available: {cause}. On Debian, install libvulkan1 and mesa-vulkan-drivers"
    ))
}

fn layer_takes_settings(entry: &ash::Entry) -> bool {
    // SAFETY: the name is a static C string.
    let extensions = unsafe { entry.enumerate_instance_extension_properties(Some(VALIDATION_LAYER)) };
    extensions.iter().flatten().any(|extension| extension.extension_name_as_c_str() == Ok(ext::layer_settings::NAME))
}

fn switch_on(name: &'static CStr) -> vk::LayerSettingEXT<'static> {
    // ash's setter counts bytes, where Vulkan counts values.
    let on = vk::LayerSettingEXT { value_count: 1, p_values: ptr::from_ref(&vk::TRUE).cast(), ..Default::default() };
    on.layer_name(VALIDATION_LAYER).setting_name(name).ty(vk::LayerSettingTypeEXT::BOOL32)
}

impl Instance {
    pub fn new(options: &Options) -> Result<Self> {
        let entry = LOADER.as_ref().map_err(unavailable)?;
        let mut extensions = Vec::new();
        if let Some(window) = &options.window {
            let display = window.display_handle().map_err(|_| DeviceError::SurfaceLost)?;
            extensions.extend(ash_window::enumerate_required_extensions(display.as_raw()).map_err(unavailable)?);
        }

        let application = vk::ApplicationInfo::default().engine_name(c"Emberglass").api_version(vk::API_VERSION_1_3);
        let mut info = vk::InstanceCreateInfo::default().application_info(&application);
        let layers = [VALIDATION_LAYER.as_ptr()];
        let mut checks = vk::ValidationFeaturesEXT::default()
            .enabled_validation_features(&[vk::ValidationFeatureEnableEXT::SYNCHRONIZATION_VALIDATION]);
        let switches = SYNCHRONIZATION_CHECKS.map(switch_on);
        let mut settings = vk::LayerSettingsCreateInfoEXT::default().settings(&switches);
        if options.validation {
            let (extension, configured) = if layer_takes_settings(entry) {
                (ext::layer_settings::NAME, info.push_next(&mut settings))
            } else {
                (ext::validation_features::NAME, info.push_next(&mut checks))
            };
            extensions.extend([ext::debug_utils::NAME.as_ptr(), extension.as_ptr()]);
            info = configured.enabled_layer_names(&layers);
        }

        // SAFETY: every name is a static C string.
        let raw = unsafe { entry.create_instance(&info.enabled_extension_names(&extensions), None) };
        let raw = raw.map_err(|error| match error {
            vk::Result::ERROR_LAYER_NOT_PRESENT => DeviceError::Unavailable(
                "Vulkan's validation layer is missing. On Debian, install vulkan-validationlayers".into(),
            ),
            other => unavailable(other),
        })?;
        let surfaces = options.window.is_some().then(|| khr::surface::Instance::new(entry, &raw));
        let mut instance = Self { raw, surfaces, entry, messenger: None, complaint: Arc::default() };
        if options.validation {
            instance.messenger = Some(instance.listen()?);
        }
        Ok(instance)
    }

    fn listen(&self) -> Result<vk::DebugUtilsMessengerEXT> {
        use vk::DebugUtilsMessageSeverityFlagsEXT as Severity;
        let info = vk::DebugUtilsMessengerCreateInfoEXT::default()
            .message_severity(Severity::WARNING | Severity::ERROR)
            .message_type(vk::DebugUtilsMessageTypeFlagsEXT::VALIDATION)
            .pfn_user_callback(Some(note_complaint))
            .user_data(Arc::as_ptr(&self.complaint).cast_mut().cast());
        // SAFETY: the extension is enabled, and `complaint` outlives the messenger.
        unsafe { ext::debug_utils::Instance::new(self.entry, &self.raw).create_debug_utils_messenger(&info, None) }
            .or_device_error()
    }

    /// Fails if the validation layer has complained since the last call.
    pub fn take_complaint(&self) -> Result<()> {
        let complaint = self.complaint.lock().unwrap_or_else(PoisonError::into_inner).take();
        complaint.map_or(Ok(()), |message| Err(DeviceError::Driver(message)))
    }

    /// Creates a surface, and returns with it the functions that use it.
    ///
    /// # Safety
    ///
    /// The surface must be destroyed before `window` is dropped.
    pub unsafe fn create_surface(&self, window: &dyn Window) -> Result<(khr::surface::Instance, vk::SurfaceKHR)> {
        let functions = self.surfaces.clone();
        let functions =
            functions.ok_or_else(|| DeviceError::Invalid("the device was opened without a window".into()))?;
        let display = window.display_handle().map_err(|_| DeviceError::SurfaceLost)?.as_raw();
        let handle = window.window_handle().map_err(|_| DeviceError::SurfaceLost)?.as_raw();
        // SAFETY: the caller keeps the handles valid.
        let surface = unsafe { ash_window::create_surface(self.entry, &self.raw, display, handle, None) };
        Ok((functions, surface.or_device_error()?))
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        // SAFETY: the device and the surfaces have gone before their instance.
        unsafe {
            if let Some(messenger) = self.messenger {
                ext::debug_utils::Instance::new(self.entry, &self.raw).destroy_debug_utils_messenger(messenger, None);
            }
            self.raw.destroy_instance(None);
        }
        // No later call can return a complaint about teardown, such as a leaked object.
        let complaint = self.take_complaint();
        debug_assert!(complaint.is_ok() || thread::panicking(), "{complaint:?}");
    }
}

unsafe extern "system" fn note_complaint(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    complaint: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: the layer passes a valid message, and the pointer that `listen` gave it.
    let (message, complaint) = unsafe { ((*data).message_as_c_str(), &*complaint.cast::<Complaint>()) };
    let mut complaint = complaint.lock().unwrap_or_else(PoisonError::into_inner);
    complaint.get_or_insert_with(|| message.unwrap_or_default().to_string_lossy().into_owned());
    vk::FALSE
}
