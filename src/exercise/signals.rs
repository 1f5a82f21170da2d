//! Holds back Ctrl-C and its kin until the learner's program has been killed.
//!
//! On Unix that program has a process group of its own, which the terminal's signals do not reach.

#[cfg(unix)]
pub use unix::DeferredSignals;

/// Windows sends Ctrl-C to every process of the console, so there is nothing to hold back.
#[cfg(not(unix))]
pub struct DeferredSignals;

#[cfg(not(unix))]
impl DeferredSignals {
    pub fn start() -> Self {
        Self
    }

    pub fn arrived(&self) -> bool {
        false
    }
}

#[cfg(unix)]
mod unix {
    use std::sync::atomic::Ordering::SeqCst;
    use std::sync::atomic::{AtomicBool, AtomicUsize};
    use std::sync::{Arc, LazyLock};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::{flag, low_level};

    #[derive(Default)]
    struct Flags {
        act_at_once: Arc<AtomicBool>,
        /// The signal's number, or 0.
        arrived: Arc<AtomicUsize>,
    }

    /// Handlers cannot be taken away again, so they are installed once and switched by a flag.
    static FLAGS: LazyLock<Flags> = LazyLock::new(|| {
        let flags = Flags::default();
        for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
            flag::register_usize(signal, flags.arrived.clone(), signal as usize)
                .and_then(|_| flag::register_conditional_default(signal, flags.act_at_once.clone()))
                .expect("these signals can be caught");
        }
        flags
    });

    /// While this lives a signal is only noted. It takes effect when this is dropped.
    pub struct DeferredSignals(&'static Flags);

    impl DeferredSignals {
        pub fn start() -> Self {
            FLAGS.act_at_once.store(false, SeqCst);
            Self(&FLAGS)
        }

        pub fn arrived(&self) -> bool {
            self.0.arrived.load(SeqCst) != 0
        }
    }

    impl Drop for DeferredSignals {
        fn drop(&mut self) {
            self.0.act_at_once.store(true, SeqCst);
            if self.arrived() {
                let _ = low_level::emulate_default_handler(self.0.arrived.load(SeqCst) as i32);
            }
        }
    }
}
