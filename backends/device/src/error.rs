/// The result of a device call.
pub type Result<T> = std::result::Result<T, DeviceError>;

/// What a device can report.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DeviceError {
    /// No usable driver. The text says what is missing and what to install.
    #[error("{0}")]
    Unavailable(String),
    /// The GPU was reset or removed. Nothing made on this device works any more.
    #[error("the graphics device was lost")]
    DeviceLost,
    /// The window or its display server has gone.
    #[error("the window's surface was lost")]
    SurfaceLost,
    /// The driver has no memory left.
    #[error("the graphics driver is out of memory")]
    OutOfMemory,
    /// The driver refused a shader.
    #[error("the driver refused shader {label}: {log}")]
    Shader {
        /// The pipeline's label.
        label: String,
        /// The driver's own words.
        log: String,
    },
    /// The caller broke the interface's rules.
    #[error("invalid device call: {0}")]
    Invalid(String),
    /// Anything else that the driver or its validation layer reported.
    #[error("graphics driver error: {0}")]
    Driver(String),
}
