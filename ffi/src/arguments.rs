//! From C's pointers and sizes to checked Rust values.
//!
//! Structs grow only at their end. So a shorter one is read with zeros for what it lacks, and a
//! longer one is accepted if the part that this version does not know is zero.
//!
//! Every `unsafe` function here asks the same: the pointer is null, or valid for the stated size
//! for as long as the result is used.

use bytemuck::Pod;
use rastrum_core::{Result, fail, limit, require};
use std::borrow::Cow;
use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::slice;

/// No struct will grow past this, so a larger size is a field that was never set.
const MAX_STRUCT_BYTES: usize = 4096;

/// Lets structs of the header that hold pointers be copied as bytes.
macro_rules! plain_data {
    ($($name:ty),*) => {$(
        // SAFETY: numbers and raw pointers, for which zero is a value.
        unsafe impl bytemuck::Zeroable for $name {}
        // SAFETY: any bits are a value, and the header is compiled with -Wpadded for 32 and 64 bits.
        unsafe impl bytemuck::Pod for $name {}
    )*};
}
pub(crate) use plain_data;

/// A pointer that must not be null.
#[inline]
pub(crate) fn required<T>(pointer: Option<T>, name: &str) -> Result<T> {
    match pointer {
        Some(value) => Ok(value),
        None => fail!(InvalidArgument, "{name} is a null pointer"),
    }
}

/// Writes what `make` gives to `out`, having checked `out` first.
#[inline]
pub(crate) fn output<T>(
    out: Option<&mut MaybeUninit<T>>,
    make: impl FnOnce() -> Result<T>,
) -> Result<()> {
    required(out, "out")?.write(make()?);
    Ok(())
}

#[inline]
fn check_extent<T>(is_null: bool, count: usize, name: &str) -> Result<()> {
    require!(!is_null, "{name} is a null pointer");
    require!(count <= isize::MAX as usize / size_of::<T>(), "{name} is larger than memory");
    Ok(())
}

/// An array of values that never grow.
#[inline]
pub(crate) unsafe fn values<'a, T>(pointer: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check_extent::<T>(pointer.is_null(), count, name)?;
    require!(pointer.is_aligned(), "{name} is not aligned");
    // SAFETY: not null, aligned and of a possible size; the caller vouches for the memory.
    Ok(unsafe { slice::from_raw_parts(pointer, count) })
}

/// An array to write to.
#[inline]
pub(crate) unsafe fn values_mut<'a, T: Pod>(
    pointer: *mut T,
    count: usize,
    name: &str,
) -> Result<&'a mut [T]> {
    const { assert!(align_of::<T>() == 1) };
    if count == 0 {
        return Ok(&mut []);
    }
    check_extent::<T>(pointer.is_null(), count, name)?;
    // SAFETY: not null, of a possible size and with no alignment; the caller vouches for the rest.
    Ok(unsafe { slice::from_raw_parts_mut(pointer, count) })
}

/// Writes as many of `held`, which never grow, as there is room for, and returns how many it has.
pub(crate) unsafe fn write_values<T: Pod>(
    out: *mut T,
    capacity: usize,
    name: &str,
    held: &[T],
) -> Result<usize> {
    let bytes: &[u8] = bytemuck::cast_slice(&held[..capacity.min(held.len())]);
    // SAFETY: the caller's promise, for no more than `capacity` values.
    unsafe { values_mut(out.cast(), bytes.len(), name)? }.copy_from_slice(bytes);
    Ok(held.len())
}

/// Bytes that a null pointer with no size leaves out.
pub(crate) unsafe fn optional_bytes<'a>(
    pointer: *const c_void,
    size: usize,
    name: &str,
) -> Result<Option<&'a [u8]>> {
    if pointer.is_null() && size == 0 {
        return Ok(None);
    }
    // SAFETY: the caller's promise.
    unsafe { values(pointer.cast(), size, name) }.map(Some)
}

#[inline]
fn check_struct_size<T>(size: usize, name: &str, field: &str) -> Result<()> {
    require!(
        (8..=MAX_STRUCT_BYTES).contains(&size) && size.is_multiple_of(4),
        "{name}: {field} is {size}; pass sizeof, which is {} in this version",
        size_of::<T>()
    );
    Ok(())
}

/// A struct from the caller's version of it.
#[inline]
fn upgraded<T: Pod>(bytes: &[u8], name: &str) -> Result<T> {
    let (known, unknown) = bytes.split_at(bytes.len().min(size_of::<T>()));
    require!(unknown.iter().all(|&byte| byte == 0), "{name} sets fields that this version lacks");
    let mut value = T::zeroed();
    bytemuck::bytes_of_mut(&mut value)[..known.len()].copy_from_slice(known);
    Ok(value)
}

/// Writes the caller's version of a struct.
fn downgrade<T: Pod>(value: &T, bytes: &mut [u8]) {
    let (known, unknown) = bytes.split_at_mut(bytes.len().min(size_of::<T>()));
    known.copy_from_slice(&bytemuck::bytes_of(value)[..known.len()]);
    unknown.fill(0);
}

#[inline]
unsafe fn struct_size<T>(pointer: *const T, name: &str) -> Result<usize> {
    require!(!pointer.is_null(), "{name} is a null pointer");
    // SAFETY: every version of a descriptor opens with its size.
    let size = unsafe { pointer.cast::<u32>().read_unaligned() } as usize;
    check_struct_size::<T>(size, name, "struct_size").map(|()| size)
}

/// A struct that opens with `struct_size`.
#[inline]
pub(crate) unsafe fn descriptor<T: Pod>(pointer: *const T, name: &str) -> Result<T> {
    // SAFETY: the caller's promise, with the size that the struct states.
    upgraded(unsafe { values(pointer.cast(), struct_size(pointer, name)?, name)? }, name)
}

/// The same, where null means every default.
#[inline]
pub(crate) unsafe fn optional_descriptor<T: Pod>(pointer: *const T, name: &str) -> Result<T> {
    // SAFETY: the caller's promise.
    if pointer.is_null() { Ok(T::zeroed()) } else { unsafe { descriptor(pointer, name) } }
}

/// Fills in a struct whose `struct_size` the caller has set, and leaves that field alone.
pub(crate) unsafe fn write_descriptor<T: Pod>(out: *mut T, value: &T) -> Result<()> {
    // SAFETY: the caller's promise, with the size that the struct states.
    let bytes: &mut [u8] = unsafe { values_mut(out.cast(), struct_size(out, "out")?, "out")? };
    let size = bytes.len() as u32;
    downgrade(value, bytes);
    bytes[..4].copy_from_slice(&size.to_ne_bytes());
    Ok(())
}

#[inline]
fn array_bytes<T>(count: usize, size: usize, name: &str) -> Result<usize> {
    if count > 0 {
        check_struct_size::<T>(size, name, "the element size")?;
    }
    limit!(format_args!("the length of {name}"), count, MAX_COUNT);
    Ok(count.saturating_mul(size))
}

/// An array of structs of `size` bytes each. It is copied only if that is not this version's size.
#[inline]
pub(crate) unsafe fn array<'a, T: Pod>(
    pointer: *const T,
    count: usize,
    size: usize,
    name: &str,
) -> Result<Cow<'a, [T]>> {
    // SAFETY: the caller's promise.
    let bytes: &[u8] =
        unsafe { values(pointer.cast(), array_bytes::<T>(count, size, name)?, name)? };
    match bytemuck::try_cast_slice(bytes) {
        _ if count == 0 => Ok(Cow::Borrowed(&[])),
        Ok(elements) if size == size_of::<T>() => Ok(Cow::Borrowed(elements)),
        _ => bytes.chunks_exact(size).map(|element| upgraded(element, name)).collect(),
    }
}

/// Writes an array of `count` structs of `size` bytes each.
pub(crate) unsafe fn write_array<T: Pod>(
    out: *mut T,
    count: usize,
    size: usize,
    name: &str,
    elements: impl Iterator<Item = T>,
) -> Result<()> {
    // SAFETY: the caller's promise.
    let bytes = unsafe { values_mut(out.cast(), array_bytes::<T>(count, size, name)?, name)? };
    bytes
        .chunks_exact_mut(size.max(1))
        .zip(elements)
        .for_each(|(to, element)| downgrade(&element, to));
    Ok(())
}
