//! The ways that a backend can be set up, and running one test on many of them.
//!
//! To look into a failure, set `RASTRUM_TEST_ONLY` to part of a configuration's name.

use crate::Rig;
use rastrum_backends::{Kind, Options, Shape, Simd};
use rastrum_core::{Backend, Renderer};
use std::fmt;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, Once};

/// Small enough that a few ordinary images need several bindings.
const SMALL_BINDING_BYTES: u32 = 1 << 20;

/// Renderers between two tests. A GPU's takes about a second to open, so each is used many times.
/// Software's is not kept, since the paths that it takes depend on what its sprite cache holds.
static IDLE: Mutex<Vec<(Config, Renderer)>> = Mutex::new(Vec::new());

/// One backend, set up in one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Config {
    /// Software, with this instruction set and number of threads.
    Software(Simd, usize),
    /// A GPU backend with the device's own limits.
    Gpu(Kind, Shape),
    /// A GPU backend that binds little at once.
    Paged(Kind, Shape),
}

impl Config {
    /// Each backend once.
    pub const BACKENDS: [Self; 3] = [
        Self::Software(Simd::Best, 2),
        Self::Gpu(Kind::Vulkan, Shape::Deep),
        Self::Gpu(Kind::Wgpu, Shape::Deep),
    ];

    /// Every SIMD level, thread count, shape and binding size.
    pub const ALL: [Self; 12] = [
        Self::Software(Simd::Scalar, 1),
        Self::Software(Simd::Baseline, 2),
        Self::Software(Simd::Avx2, 2),
        Self::Software(Simd::Best, 1),
        Self::Software(Simd::Best, 2),
        Self::Software(Simd::Best, 5),
        Self::Gpu(Kind::Vulkan, Shape::Deep),
        Self::Gpu(Kind::Vulkan, Shape::Wide),
        Self::Paged(Kind::Vulkan, Shape::Deep),
        Self::Gpu(Kind::Wgpu, Shape::Deep),
        Self::Gpu(Kind::Wgpu, Shape::Wide),
        Self::Paged(Kind::Wgpu, Shape::Wide),
    ];

    /// Opens the backend. One that has no driver fails the test.
    pub fn open(self) -> Box<dyn Backend> {
        let gpu = |shape, max_binding_bytes| Options {
            shape: Some(shape),
            max_binding_bytes,
            ..Options::default()
        };
        let (kind, options) = match self {
            Self::Software(simd, threads) => {
                (Kind::Software, Options { simd, threads, ..Options::default() })
            }
            Self::Gpu(kind, shape) => (kind, gpu(shape, None)),
            Self::Paged(kind, shape) => (kind, gpu(shape, Some(SMALL_BINDING_BYTES))),
        };
        // Some versions of the validation layer crash if two threads open devices at once.
        static OPENING: Mutex<()> = Mutex::new(());
        let _alone = OPENING.lock();
        let backend = rastrum_backends::open(kind, &options)
            .unwrap_or_else(|error| panic!("{self} did not open: {error}"));
        assert_eq!(
            backend.adapter().0,
            kind,
            "a backend that is asked for by name is never replaced"
        );
        backend
    }

    pub(crate) fn borrow_renderer(self) -> Renderer {
        let mut idle = IDLE.lock().unwrap();
        let found = idle.iter().position(|(config, _)| *config == self);
        let found = found.map(|at| idle.swap_remove(at).1);
        drop(idle);
        found.unwrap_or_else(|| Renderer::new(self.open()).unwrap())
    }

    pub(crate) fn return_renderer(self, renderer: Renderer) {
        if !matches!(self, Self::Software(..)) {
            IDLE.lock().unwrap().push((self, renderer));
        }
    }

    fn is_chosen(self) -> bool {
        static NOTICE: Once = Once::new();
        let Ok(only) = std::env::var("RASTRUM_TEST_ONLY") else { return true };
        assert!(Self::ALL.iter().any(|all| all.to_string().contains(&only)), "no {only} to test");
        // Not `eprintln`, whose output a passing test hides.
        let notice = format!("\nONLY TESTING {only}\n");
        NOTICE.call_once(|| std::io::stderr().write_all(notice.as_bytes()).unwrap());
        self.to_string().contains(&only)
    }
}

impl fmt::Display for Config {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match self {
            Self::Software(simd, threads) => format!("software-{simd:?}-{threads}"),
            Self::Gpu(kind, shape) => format!("{kind:?}-{shape:?}"),
            Self::Paged(kind, shape) => format!("{kind:?}-{shape:?}-paged"),
        };
        out.write_str(&name.to_lowercase())
    }
}

/// Runs a test on each of `configs`, and names all those on which it fails.
fn on_each(configs: &[Config], test: impl Fn(&mut Rig)) {
    let fails = |config: &&Config| {
        catch_unwind(AssertUnwindSafe(|| {
            let mut rig = Rig::new(**config);
            test(&mut rig);
            rig.retire();
        }))
        .is_err()
    };
    let chosen: Vec<_> = configs.iter().filter(|config| config.is_chosen()).collect();
    let failed: Vec<_> = chosen.into_iter().filter(fails).map(Config::to_string).collect();
    assert!(failed.is_empty(), "failed on {}", failed.join(", "));
}

/// Runs a test on software, Vulkan and wgpu.
pub fn on_each_backend(test: impl Fn(&mut Rig)) {
    on_each(&Config::BACKENDS, test);
}

/// Runs a test on [`Config::ALL`].
pub fn on_every_config(test: impl Fn(&mut Rig)) {
    on_each(&Config::ALL, test);
}

/// A rig for a test in which no backend has a part.
pub fn any_rig() -> Rig {
    Rig::new(Config::BACKENDS[0])
}
