//! Run-time choice between the portable code and code for newer x86-64 CPUs.
//!
//! A default build may not assume POPCNT, BMI2 or AVX2, and without them bitboards run at half
//! speed. Using an instruction that the compiler cannot prove present is `unsafe`; a [`Cpu`] is
//! the proof.
#![allow(unsafe_code)]

use std::sync::LazyLock;

/// The instruction sets that this CPU has. Only [`Cpu::detect`] can make a value that permits the
/// newer instructions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cpu {
    #[cfg_attr(not(any(test, target_arch = "x86_64")), expect(dead_code))]
    modern: bool,
}

impl Cpu {
    /// Permits no newer instruction, and so is safe on every CPU.
    pub const PORTABLE: Self = Self { modern: false };

    /// Detects the CPU's features, and caches the answer. `GAUNTLET_PORTABLE=1` forces the portable
    /// code.
    #[inline]
    pub fn detect() -> Self {
        static DETECTED: LazyLock<Cpu> = LazyLock::new(|| {
            #[cfg(target_arch = "x86_64")]
            if std::env::var_os("GAUNTLET_PORTABLE").is_none_or(|value| value != "1") {
                return Cpu { modern: x86::is_modern() };
            }
            Cpu::PORTABLE
        });
        *DETECTED
    }

    /// Calls `work`, which is compiled once for each kind of CPU. Only code that is inlined into
    /// `work` gets the newer instructions.
    #[inline]
    pub fn dispatch<T>(self, work: impl FnOnce(Self) -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.modern {
            // SAFETY: `detect` found every feature that the function enables.
            return unsafe { x86::with_modern_features(work) };
        }
        work(Self::PORTABLE)
    }

    /// The index of the set bit of `mask` that has `rank` set bits below it.
    #[inline(always)]
    pub fn select(self, mask: u64, rank: u32) -> u32 {
        #[cfg(target_arch = "x86_64")]
        if self.modern {
            // SAFETY: `detect` found BMI2.
            return unsafe { std::arch::x86_64::_pdep_u64(1 << rank, mask) }.trailing_zeros();
        }
        // Each step clears the lowest set bit.
        (0..rank).fold(mask, |rest, _| rest & (rest - 1)).trailing_zeros()
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::__cpuid;

    use super::Cpu;

    /// Whether the CPU has all that the fast path uses, and runs it quickly.
    pub fn is_modern() -> bool {
        is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("avx2")
            && !has_slow_pdep(__cpuid(0).ebx.to_le_bytes(), __cpuid(1).eax)
    }

    /// AMD before Zen 3 (family 19h), and Hygon, run `pdep` in microcode, bit by bit.
    fn has_slow_pdep(vendor: [u8; 4], signature: u32) -> bool {
        let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
        matches!(&vendor, b"Auth" | b"Hygo") && family < 0x19
    }

    /// Calls `work`, which may use those instructions once it is inlined here.
    #[target_feature(enable = "popcnt,bmi1,bmi2,lzcnt,avx2")]
    pub fn with_modern_features<T>(work: impl FnOnce(Cpu) -> T) -> T {
        work(Cpu { modern: true })
    }

    #[test]
    fn pdep_is_avoided_on_amd_before_zen_3() {
        let (zen_2, zen_3, skylake) = (0x0087_0f10, 0x00a2_0f10, 0x0005_06e3);
        assert!(has_slow_pdep(*b"Auth", zen_2));
        assert!(!has_slow_pdep(*b"Auth", zen_3));
        assert!(!has_slow_pdep(*b"Genu", skylake));
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;
    use crate::Dice;

    #[test]
    fn both_paths_select_the_bit_that_counting_finds() {
        if !Cpu::detect().modern {
            // Written directly, since the harness hides what `eprintln!` says in a test that passes.
            let note = "this CPU has only the portable path, so the other is not tested";
            writeln!(std::io::stderr(), "{note}").unwrap();
        }
        let mut dice = Dice::new(1);
        for mask in (0..2_000).map(|_| dice.bits()).chain([1, 1 << 63, !0]) {
            for (rank, place) in (0..).zip((0..64).filter(|place| mask >> place & 1 == 1)) {
                assert_eq!(Cpu::PORTABLE.select(mask, rank), place);
                assert_eq!(Cpu::detect().dispatch(|cpu| cpu.select(mask, rank)), place);
            }
        }
    }
}
