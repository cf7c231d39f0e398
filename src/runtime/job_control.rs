//! Being suspended by a Unix shell, and brought back. The standard library has none of these calls.

use std::mem::MaybeUninit;
use std::ptr;

/// Stops the whole job as the terminal's own Ctrl-Z would, and returns when it goes on. Where no shell could bring it
/// back, the system ignores this signal, which it would not do for `SIGSTOP`.
pub fn stop() {
    let mut ours = MaybeUninit::<libc::sigaction>::uninit();
    // SAFETY: the first call fills `ours`, which is read only if it succeeded.
    unsafe {
        if libc::sigaction(libc::SIGTSTP, ptr::null(), ours.as_mut_ptr()) == 0 {
            libc::signal(libc::SIGTSTP, libc::SIG_DFL);
            libc::kill(0, libc::SIGTSTP);
            libc::sigaction(libc::SIGTSTP, ours.as_ptr(), ptr::null_mut());
        }
    }
}

/// Whether the terminal belongs to another job, as after `bg` or `kill %1`.
pub fn is_in_background() -> bool {
    // SAFETY: neither call takes a pointer.
    let (owner, ours) = unsafe { (libc::tcgetpgrp(libc::STDOUT_FILENO), libc::getpgrp()) };
    owner > 0 && owner != ours
}

/// Makes this thread's reads fail in the background. They would otherwise stop the process, and it could not end.
pub fn fail_background_reads() {
    let mut signals = MaybeUninit::<libc::sigset_t>::uninit();
    // SAFETY: the first call fills `signals`.
    unsafe {
        libc::sigemptyset(signals.as_mut_ptr());
        libc::sigaddset(signals.as_mut_ptr(), libc::SIGTTIN);
        libc::pthread_sigmask(libc::SIG_BLOCK, signals.as_ptr(), ptr::null_mut());
    }
}
