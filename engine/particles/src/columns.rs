//! The particles of one copy of a system, oldest first.

use glam::{Vec3A, Vec4};

macro_rules! columns {
    ($($(#[$doc:meta])* $name:ident: $type:ty,)*) => {
        /// One row, as the initializers build it.
        #[derive(Default)]
        pub(crate) struct Particle {
            $($(#[$doc])* pub $name: $type,)*
        }

        /// A column for each property. None ever grows past the capacity that it was made with.
        pub(crate) struct Columns {
            $(pub $name: Vec<$type>,)*
        }

        impl Columns {
            pub const ROW_BYTES: usize = 0 $(+ size_of::<$type>())*;

            pub fn with_capacity(capacity: usize) -> Self {
                Self { $($name: Vec::with_capacity(capacity),)* }
            }

            pub fn push(&mut self, particle: Particle) {
                $(self.$name.push(particle.$name);)*
            }

            pub fn clear(&mut self) {
                $(self.$name.clear();)*
            }

            /// Removes the rows at the ascending indices `dead`.
            pub fn remove(&mut self, dead: &[usize]) {
                $(close_gaps(&mut self.$name, dead, 1);)*
            }
        }
    };
}

columns! {
    /// Counts the system's births, so it ascends and names a particle for life.
    serial: u64,
    age: f32,
    lifetime: f32,
    /// The one random number, from 0 to 1, that all operators share.
    random: f32,
    position: Vec3A,
    velocity: Vec3A,
    rotation: Vec3A,
    spin: Vec3A,
    /// A sprite's width at birth.
    birth_size: f32,
    birth_color: Vec4,
    size: f32,
    color: Vec4,
}

impl Columns {
    pub fn len(&self) -> usize {
        self.serial.len()
    }

    /// How much of its life a particle has lived, from 0 to 1.
    #[inline]
    pub fn life(&self, index: usize) -> f32 {
        self.age[index] / self.lifetime[index]
    }

    /// Whether a particle leaves a mark.
    #[inline]
    pub fn shows(&self, index: usize) -> bool {
        self.color[index].w > 0.0 && self.size[index] != 0.0
    }
}

/// Removes the rows of `width` items at the ascending indices `dead`, keeping the order of the others.
pub(crate) fn close_gaps<T: Copy>(column: &mut Vec<T>, dead: &[usize], width: usize) {
    for (removed, &row) in dead.iter().enumerate() {
        let end = dead.get(removed + 1).map_or(column.len(), |next| next * width);
        column.copy_within((row + 1) * width..end, (row - removed) * width);
    }
    column.truncate(column.len() - dead.len() * width);
}
