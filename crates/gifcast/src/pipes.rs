//! Makes pipes fit for frames.

/// A pipe holds 64 KB, so a frame of video would wake both of its ends forty times. With a
/// megabyte, which is the most that Linux allows by default, reading takes a third less time.
#[cfg(target_os = "linux")]
pub fn widen(pipe: impl std::os::fd::AsFd) {
    const WIDE: usize = 1 << 20;
    if rustix::pipe::fcntl_getpipe_size(&pipe).is_ok_and(|size| size < WIDE) {
        let _ = rustix::pipe::fcntl_setpipe_size(&pipe, WIDE);
    }
}

#[cfg(not(target_os = "linux"))]
pub fn widen<T>(_pipe: T) {}
