//! What the processor has, and the vector traits that every kernel is written over.
//!
//! A back end's type cannot be named outside this module. Only [`with_back_end!`] hands it to a
//! kernel, after the processor was seen to have it. That is what makes the adapters' safe methods
//! sound.

#![allow(unsafe_code)]

#[cfg(target_endian = "big")]
compile_error!("the kernels read words of walls as bytes, so they need a little-endian processor");

/// Implements `&`, `|` and `^` for a vector, by a macro that makes methods of three operations.
macro_rules! bit_operators {
    ($vector:ty, $methods:ident, $and:path, $or:path, $xor:path) => {
        impl std::ops::BitAnd for $vector {
            type Output = Self;
            $methods!(bitand: $and);
        }
        impl std::ops::BitOr for $vector {
            type Output = Self;
            $methods!(bitor: $or);
        }
        impl std::ops::BitXor for $vector {
            type Output = Self;
            $methods!(bitxor: $xor);
        }
    };
}

/// Defines methods whose bodies are intrinsics.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! intrinsics {
    ($(fn $name:ident($($parameter:tt)*) $(-> $output:ty)? $body:block)*) => {$(
        #[inline(always)]
        fn $name($($parameter)*) $(-> $output)? {
            // SAFETY: these types are only ever handed out by a `Simd`, which has seen the
            // features. A load or store touches just the slice that it is given, and a cast is
            // between plain bytes.
            unsafe { $body }
        }
    )*};
}

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod bits;
mod lanes;
#[cfg(target_arch = "aarch64")]
mod neon;
mod vector;

pub(crate) use bits::BitPacker;
pub(crate) use lanes::{Lanes, PlainLanes};
pub(crate) use vector::{BackEnd, Bytes, Part, Vector};

/// Compiles `work` once for each back end, and evaluates the one for `simd`. The closure's argument
/// has the back end's type, so a generic function that is given it can use those vectors. Where
/// `work` needs a [`Vector`], the back end that has none evaluates the expression after `else`.
///
/// All that `work` calls must be `#[inline(always)]`, since only the code that is inlined into it
/// gets the back end's instructions.
macro_rules! with_back_end {
    ($simd:expr, |$back_end:pat_param| $work:expr) => {
        $crate::system::with_back_end!($simd, |$back_end| $work, else {
            let $back_end = $crate::system::simd::PlainLanes::default();
            $work
        })
    };
    ($simd:expr, |$back_end:pat_param| $work:expr, else $without_vectors:expr) => {
        match $simd {
            $crate::system::Simd::Off => $without_vectors,
            #[cfg(target_arch = "x86_64")]
            $crate::system::Simd::Avx2(set) => set.run(#[inline(always)] |$back_end| $work),
            #[cfg(target_arch = "x86_64")]
            $crate::system::Simd::Avx512(_, set) => set.run(#[inline(always)] |$back_end| $work),
            #[cfg(target_arch = "aarch64")]
            $crate::system::Simd::Neon($back_end) => $work,
        }
    };
}
pub(crate) use with_back_end;

/// Evaluates plain code with a back end's instructions, such as its bit counts. Only code that is
/// inlined into the expression gets them. AVX-512 runs the AVX2 copy, which leaves less to compile.
macro_rules! with_cpu_features {
    ($simd:expr, $work:expr) => {
        $simd.run_plain(
            #[inline(always)]
            || $work,
        )
    };
}
pub(crate) use with_cpu_features;

/// A back end, with the proof that this processor can run it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Simd {
    #[default]
    Off,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::HasAvx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(avx2::HasAvx2, avx512::HasAvx512),
    #[cfg(target_arch = "aarch64")]
    Neon(neon::Neon),
}

impl Simd {
    /// The names that [`Simd::capped`] knows.
    pub const CAPS: [&str; 5] = ["auto", "avx512", "avx2", "neon", "off"];

    pub fn best() -> Simd {
        Simd::available().last().unwrap_or(Simd::Off)
    }

    /// Every back end that can run here, the best last.
    pub fn available() -> impl Iterator<Item = Simd> {
        [
            Some(Simd::Off),
            #[cfg(target_arch = "x86_64")]
            avx2::detect().map(Simd::Avx2),
            #[cfg(target_arch = "x86_64")]
            avx2::detect().and_then(|avx2| Some(Simd::Avx512(avx2, avx512::detect(avx2)?))),
            #[cfg(target_arch = "aarch64")]
            std::arch::is_aarch64_feature_detected!("neon").then(|| Simd::Neon(Bytes::splat(0))),
        ]
        .into_iter()
        .flatten()
    }

    /// The best back end within the named set, or `None` if the processor lacks that set.
    pub fn capped(cap: &str) -> Option<Simd> {
        match cap {
            "auto" => Some(Simd::best()),
            // The first processors with this set lack some of it, and get AVX2.
            #[cfg(target_arch = "x86_64")]
            "avx512" => is_x86_feature_detected!("avx512f").then(Simd::best),
            _ => Simd::available().find(|simd| simd.name() == cap),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Simd::Off => "off",
            #[cfg(target_arch = "x86_64")]
            Simd::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Simd::Avx512(..) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Simd::Neon(_) => "neon",
        }
    }

    /// Call this through [`with_cpu_features!`], which has the closure inlined.
    #[inline]
    pub fn run_plain<T>(self, work: impl FnOnce() -> T) -> T {
        match self {
            #[cfg(target_arch = "x86_64")]
            Simd::Avx2(set) | Simd::Avx512(set, _) => set.run(
                #[inline(always)]
                |_| work(),
            ),
            _ => work(),
        }
    }
}
