//! The one account of memory. A charge is taken before the allocation that it stands for, and returned on drop.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The size of each budget unless a host chooses another: 512 MiB.
pub const DEFAULT_BUDGET_BYTES: u64 = 512 << 20;

/// One of the two budgets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Memory {
    /// Decoded payloads, their working space and simulation state.
    Cpu,
    /// Textures, targets and buffers.
    Gpu,
}

impl fmt::Display for Memory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Cpu => "CPU",
            Self::Gpu => "GPU",
        })
    }
}

/// A refused charge. Nothing that was already held is affected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "over the {memory} memory budget: {resource} needs {}, with {} of the {} limit in use",
    Mebibytes(*.requested), Mebibytes(*.used), Mebibytes(*.limit)
)]
pub struct OverBudget {
    /// Which budget.
    pub memory: Memory,
    /// What the memory was for.
    pub resource: String,
    /// The bytes asked for.
    pub requested: u64,
    /// The bytes held at the time.
    pub used: u64,
    /// The budget's size in bytes.
    pub limit: u64,
}

struct Mebibytes(u64);

impl fmt::Display for Mebibytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1} MiB", self.0 as f64 / f64::from(1 << 20))
    }
}

/// The state of one budget, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Usage {
    /// Held now.
    pub used: u64,
    /// The most that was ever held.
    pub peak: u64,
    /// The most that may be held.
    pub limit: u64,
}

#[derive(Debug, Default)]
struct Ledger {
    used: AtomicU64,
    peak: AtomicU64,
}

/// The two budgets. Clones share their totals.
#[derive(Clone, Debug)]
pub struct Accountant {
    ledgers: [Arc<Ledger>; 2],
    limits: [u64; 2],
}

impl Default for Accountant {
    fn default() -> Self {
        Self::new(DEFAULT_BUDGET_BYTES, DEFAULT_BUDGET_BYTES)
    }
}

impl Accountant {
    /// Budgets of the given sizes.
    pub fn new(cpu_bytes: u64, gpu_bytes: u64) -> Self {
        Self { ledgers: Default::default(), limits: [cpu_bytes, gpu_bytes] }
    }

    /// A view of the same totals that counts and never refuses.
    pub(crate) fn unlimited(&self) -> Self {
        Self { ledgers: self.ledgers.clone(), limits: [u64::MAX; 2] }
    }

    /// Reserves `bytes` for `resource` until the charge is dropped.
    pub fn charge(&self, memory: Memory, resource: &str, bytes: u64) -> Result<Charge, OverBudget> {
        let (ledger, limit) = (&self.ledgers[memory as usize], self.limits[memory as usize]);
        let before = ledger
            .used
            .fetch_update(Relaxed, Relaxed, |used| used.checked_add(bytes).filter(|&total| total <= limit))
            .map_err(|used| OverBudget { memory, resource: resource.to_owned(), requested: bytes, used, limit })?;
        ledger.peak.fetch_max(before + bytes, Relaxed);
        Ok(Charge { ledger: Arc::clone(ledger), bytes })
    }

    /// The state of one budget.
    pub fn usage(&self, memory: Memory) -> Usage {
        let ledger = &self.ledgers[memory as usize];
        Usage { used: ledger.used.load(Relaxed), peak: ledger.peak.load(Relaxed), limit: self.limits[memory as usize] }
    }
}

/// Bytes held against a budget.
#[derive(Debug)]
#[must_use = "the bytes are returned as soon as the charge is dropped"]
pub struct Charge {
    ledger: Arc<Ledger>,
    bytes: u64,
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.ledger.used.fetch_sub(self.bytes, Relaxed);
    }
}
