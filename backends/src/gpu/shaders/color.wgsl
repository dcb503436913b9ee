// The arithmetic of docs/arithmetic.md. A vec4 holds four pixels, each a word of premultiplied RGBA.

const EVEN = vec4(0x00ff00ffu);

fn pack_bytes(bytes: vec4<u32>) -> u32 {
    return bytes.x | (bytes.y << 8u) | (bytes.z << 16u) | (bytes.w << 24u);
}

fn unpack_bytes(packed: u32) -> vec4<u32> {
    return (vec4(packed) >> vec4(0u, 8u, 16u, 24u)) & vec4(255u);
}

fn reverse_bytes(packed: u32) -> u32 {
    return (packed << 24u) | ((packed & 0xff00u) << 8u) | ((packed >> 8u) & 0xff00u) | (packed >> 24u);
}

// 0xff in each byte whose top bit is set.
fn spread_top_bits(bytes: u32) -> u32 {
    let top = bytes & 0x80808080u;
    return (top - (top >> 7u)) | top;
}

// 0xff in each byte that is not zero.
fn set_bytes(bytes: u32) -> u32 {
    return spread_top_bits(((bytes & 0x7f7f7f7fu) + 0x7f7f7f7fu) | bytes);
}

fn even(pixels: vec4<u32>) -> vec4<u32> {
    return pixels & EVEN;
}

fn odd(pixels: vec4<u32>) -> vec4<u32> {
    return (pixels >> vec4(8u)) & EVEN;
}

fn alpha(pixels: vec4<u32>) -> vec4<u32> {
    return pixels >> vec4(24u);
}

// Pixels from pairs of 16-bit products, each divided by 255.
fn divide(even_products: vec4<u32>, odd_products: vec4<u32>) -> vec4<u32> {
    let low = even_products + 0x00800080u;
    let high = odd_products + 0x00800080u;
    return odd(low + odd(low)) | ((high + odd(high)) & ~EVEN);
}

// mul, by one factor for each pixel.
fn scale(pixels: vec4<u32>, factors: vec4<u32>) -> vec4<u32> {
    return divide(even(pixels) * factors, odd(pixels) * factors);
}

fn pair_products(a: vec4<u32>, b: vec4<u32>) -> vec4<u32> {
    let low = vec4(0xffffu);
    return (a & low) * (b & low) + (a & ~low) * (b >> vec4(16u));
}

// mul, channel by channel.
fn modulate(a: vec4<u32>, b: vec4<u32>) -> vec4<u32> {
    return divide(pair_products(even(a), even(b)), pair_products(odd(a), odd(b)));
}

fn saturate_pairs(sums: vec4<u32>) -> vec4<u32> {
    return even(sums | (odd(sums) * 255u));
}

fn add(a: vec4<u32>, b: vec4<u32>) -> vec4<u32> {
    return saturate_pairs(even(a) + even(b)) | (saturate_pairs(odd(a) + odd(b)) << vec4(8u));
}

// With weights from 0 to 256.
fn mix_pixels(a: vec4<u32>, b: vec4<u32>, weights: vec4<u32>) -> vec4<u32> {
    let low = even(a) * (256u - weights) + even(b) * weights + 0x00800080u;
    let high = odd(a) * (256u - weights) + odd(b) * weights + 0x00800080u;
    return odd(low) | (high & ~EVEN);
}
