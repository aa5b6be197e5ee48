//! What the processor has, and the vector traits that every kernel is written over.
//!
//! A back end's type is private to this module, and only [`Simd::run`] hands it to a kernel,
//! after the processor was seen to have it. That is what makes the adapters' safe methods sound.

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
            // SAFETY: these types are only ever handed out by `Simd::run`, which has seen the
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
pub(crate) use lanes::Lanes;
pub(crate) use vector::{Bytes, Part, Vector};

/// Evaluates an expression with a back end's scalar instructions, such as its bit counts. Only code
/// that is inlined into the expression gets them. `avx512: true` is for loops that gain from that set.
macro_rules! with_cpu_features {
    ($simd:expr, $work:expr $(, avx512: $wide:literal)?) => {
        $simd.run_plain::<_, { false $(|| $wide)? }>(
            #[inline(always)]
            || $work,
        )
    };
}
pub(crate) use with_cpu_features;

/// A back end that this processor can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Simd(BackEnd);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum BackEnd {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "aarch64")]
    Neon,
}

/// A job that has one body for vector back ends and another for none.
///
/// `vector` and all that it calls must be `#[inline(always)]`: only code inlined into the back
/// end's entry point is compiled with that back end's instructions.
pub(crate) trait Kernel {
    type Output;
    /// Without this, AVX-512 processors run the AVX2 body, and there is one less to compile.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    const USES_AVX512: bool = true;
    fn vector<V: Vector>(self) -> Self::Output;
    fn portable(self) -> Self::Output;
}

/// A job that has one body for lanes of any width. It must be `#[inline(always)]`, as a [`Kernel`]
/// must.
pub(crate) trait LanesKernel {
    type Output;
    fn run<L: Lanes>(self) -> Self::Output;
}

impl Simd {
    pub const OFF: Simd = Simd(BackEnd::Portable);
    /// The names that [`Simd::capped`] knows.
    pub const CAPS: [&str; 5] = ["auto", "avx512", "avx2", "neon", "off"];

    pub fn best() -> Simd {
        Simd::available().last().unwrap_or(Simd::OFF)
    }

    /// Every back end that can run here, the best last.
    pub fn available() -> impl Iterator<Item = Simd> {
        let all = [
            (BackEnd::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (BackEnd::Avx2, avx2::is_available()),
            #[cfg(target_arch = "x86_64")]
            (BackEnd::Avx512, avx512::is_available()),
            #[cfg(target_arch = "aarch64")]
            (BackEnd::Neon, std::arch::is_aarch64_feature_detected!("neon")),
        ];
        all.into_iter().filter_map(|(back_end, can_run)| can_run.then_some(Simd(back_end)))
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
        match self.0 {
            BackEnd::Portable => "off",
            #[cfg(target_arch = "x86_64")]
            BackEnd::Avx2 => "avx2",
            #[cfg(target_arch = "x86_64")]
            BackEnd::Avx512 => "avx512",
            #[cfg(target_arch = "aarch64")]
            BackEnd::Neon => "neon",
        }
    }

    #[inline]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            BackEnd::Portable => kernel.portable(),
            // SAFETY: only `available` makes this variant, once it has seen the features.
            #[cfg(target_arch = "x86_64")]
            BackEnd::Avx512 if K::USES_AVX512 => unsafe { avx512::run(kernel) },
            // SAFETY: `available` makes these variants only once it has seen AVX2's features.
            #[cfg(target_arch = "x86_64")]
            BackEnd::Avx2 | BackEnd::Avx512 => unsafe { avx2::run(kernel) },
            #[cfg(target_arch = "aarch64")]
            BackEnd::Neon => kernel.vector::<neon::Neon>(),
        }
    }

    #[inline]
    pub fn run_lanes<K: LanesKernel>(self, kernel: K) -> K::Output {
        struct OnLanes<K>(K);
        impl<K: LanesKernel> Kernel for OnLanes<K> {
            type Output = K::Output;
            #[inline(always)]
            fn vector<V: Vector>(self) -> K::Output {
                self.0.run::<V::Lanes>()
            }
            fn portable(self) -> K::Output {
                self.0.run::<lanes::PlainLanes>()
            }
        }
        self.run(OnLanes(kernel))
    }

    /// Runs plain code with the back end's scalar instructions, such as its bit counts.
    /// Call it through [`with_cpu_features!`], which has the closure inlined.
    #[inline]
    pub fn run_plain<T, const USES_AVX512: bool>(self, work: impl FnOnce() -> T) -> T {
        struct Plain<F, const USES_AVX512: bool>(F);
        impl<T, F: FnOnce() -> T, const USES_AVX512: bool> Kernel for Plain<F, USES_AVX512> {
            type Output = T;
            const USES_AVX512: bool = USES_AVX512;
            #[inline(always)]
            fn vector<V: Vector>(self) -> T {
                self.0()
            }
            fn portable(self) -> T {
                self.0()
            }
        }
        self.run(Plain::<_, USES_AVX512>(work))
    }
}
