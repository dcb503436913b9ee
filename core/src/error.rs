//! Errors: a kind that a program can act on, and a sentence that names the cause.

use std::fmt;

/// What went wrong, in the terms of the C status codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// A value that the call does not accept.
    InvalidArgument,
    /// A handle that was destroyed, or that is another renderer's.
    StaleHandle,
    /// Past a stated limit.
    Limit,
    /// The renderer's budget, or the host, has no room for something that the core keeps.
    OverBudget,
    /// A backend, on the host or on its device, has no memory left.
    OutOfMemory,
    /// The backend is not built in, or has no driver or device.
    Unavailable,
    /// The GPU or its driver failed.
    DeviceLost,
}

/// A failure. Boxed, so that results stay small on hot paths.
#[derive(Clone, Debug)]
pub struct Error(Box<(ErrorKind, String)>);

/// The result of anything in Rastrum that can fail.
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// An error of this kind.
    #[cold]
    pub fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self(Box::new((kind, message.to_string())))
    }

    /// Makes an error out of line. As the values in its message are moved into `make`, the path on
    /// which nothing fails need not keep them in memory.
    #[cold]
    #[inline(never)]
    #[doc(hidden)]
    pub fn cold(make: impl FnOnce() -> Self) -> Self {
        make()
    }

    /// The kind of failure.
    pub fn kind(&self) -> ErrorKind {
        self.0.0
    }

    /// Says where the cause lies, such as `quads[3]`.
    #[cold]
    pub fn within(self, place: impl fmt::Display) -> Self {
        Self::new(self.kind(), format_args!("{place}: {self}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0.1)
    }
}

impl std::error::Error for Error {}

/// Returns an error of the named kind.
#[macro_export]
macro_rules! fail {
    ($kind:ident, $($message:tt)+) => {
        return Err($crate::Error::cold(move || {
            $crate::Error::new($crate::ErrorKind::$kind, format_args!($($message)+))
        }))
    };
}

/// Returns an invalid-argument error unless the condition holds.
#[macro_export]
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            $crate::fail!(InvalidArgument, $($message)+)
        }
    };
}

/// Returns a limit error if the value is NaN, or past the constant of that name in [`crate::abi`].
#[macro_export]
macro_rules! limit {
    ($name:expr, $value:expr, $limit:ident) => {
        let (value, most) = ($value, $crate::abi::$limit);
        if (value as i128).unsigned_abs() > most as u128 || value.partial_cmp(&value).is_none() {
            $crate::fail!(Limit, "{} is {value}, past RST_{} ({most})", $name, stringify!($limit))
        }
    };
}

/// Refuses flag bits that this version does not know.
#[inline]
pub fn known_flags(flags: impl Into<u32>, known: impl Into<u32>) -> Result<()> {
    let unknown = flags.into() & !known.into();
    require!(unknown == 0, "flags has unknown bits {unknown:#x}");
    Ok(())
}

/// Refuses a reserved field that is in use, since a later version will give it a meaning.
#[inline]
pub fn unused(reserved: impl Into<u32>) -> Result<()> {
    let reserved = reserved.into();
    require!(reserved == 0, "reserved is {reserved}, must be 0");
    Ok(())
}
