// The kernels that launchmap itself needs around the one that it measures: fill a buffer, check
// an output, hold the stream, and warm the GPU up. bench/gpu/support.h describes their use.

// As enum number_kind and enum fill in bench/sweep/argument.h.
enum {
    SIGNED,
    UNSIGNED,
    REAL
};
enum {
    POISON,
    CONSTANT,
    INDEX,
    RANDOM
};

// As struct support_buffer in bench/gpu/support.h.
struct Buffer {
    void *data;
    long long count;
    int kind, size;
};

// As struct support_findings there.
struct Findings {
    unsigned long long unwritten, not_a_number, different;
    unsigned long long first_from_end; // count minus the index of the first bad element
};

// A NaN in every floating-point type, and an unlikely integer.
__device__ const unsigned long long poison = 0x7ff57ff57ff57ff5ull;

#define FOR_EACH(i, count)                                                                         \
    for (long long i = blockIdx.x * blockDim.x + threadIdx.x; i < (count);                         \
         i += gridDim.x * blockDim.x)

__device__ unsigned long long load_bits(const void *data, int size, long long i)
{
    if (size == 1)
        return ((const unsigned char *)data)[i];
    if (size == 2)
        return ((const unsigned short *)data)[i];
    return size == 4 ? ((const unsigned *)data)[i] : ((const unsigned long long *)data)[i];
}

__device__ void store_bits(const Buffer &buffer, long long i, unsigned long long bits)
{
    if (buffer.size == 1)
        ((unsigned char *)buffer.data)[i] = bits;
    else if (buffer.size == 2)
        ((unsigned short *)buffer.data)[i] = bits;
    else if (buffer.size == 4)
        ((unsigned *)buffer.data)[i] = bits;
    else
        ((unsigned long long *)buffer.data)[i] = bits;
}

__device__ double to_number(const Buffer &buffer, unsigned long long bits)
{
    const int spare = 64 - 8 * buffer.size;
    if (buffer.kind != REAL)
        return buffer.kind == SIGNED ? (double)((long long)(bits << spare) >> spare) : (double)bits;
    if (buffer.size != 2)
        return buffer.size == 4 ? __uint_as_float(bits) : __longlong_as_double(bits);
    float widened;
    asm("cvt.f32.f16 %0, %1;" : "=f"(widened) : "h"((unsigned short)bits));
    return widened;
}

__device__ unsigned long long to_bits(const Buffer &buffer, double number)
{
    if (buffer.kind != REAL)
        return (long long)number;
    if (buffer.size != 2)
        return buffer.size == 4 ? __float_as_uint(number) : __double_as_longlong(number);
    unsigned short narrowed;
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(narrowed) : "f"((float)number));
    return narrowed;
}

// From 0 to below 1, and the same for the same seed and index on every card.
__device__ double uniform(unsigned seed, long long i)
{
    unsigned long long mixed = (i + 1) * 0x9e3779b97f4a7c15ull + seed;
    for (int round = 0; round < 2; round++)
        mixed = (mixed ^ mixed >> 32) * 0xd6e8feb86659fd93ull;
    return (mixed >> 40) / 16777216.0;
}

extern "C" __global__ void fill(Buffer buffer, int how, double value, unsigned seed)
{
    FOR_EACH(i, buffer.count)
    {
        const double number = how == RANDOM ? value * uniform(seed, i) : how == INDEX ? i : value;
        store_bits(buffer, i, how == POISON ? poison : to_bits(buffer, number));
    }
}

// Adds the mean size of the finite elements to *mean.
extern "C" __global__ void magnitude(Buffer buffer, float *mean)
{
    double sum = 0;
    FOR_EACH(i, buffer.count)
    {
        const double size = fabs(to_number(buffer, load_bits(buffer.data, buffer.size, i)));
        sum += size < 1e38 ? size : 0;
    }
    atomicAdd(mean, (float)(sum / buffer.count));
}

// Holds each element against `expected` unless that is NaN, or else against `reference` unless
// that is null. An element near zero is judged on the scale of the whole buffer, *mean.
extern "C" __global__ void check(Buffer buffer, int poisoned, double expected,
                                 const void *reference, const float *mean, double tolerance,
                                 Findings *findings)
{
    Findings found = {};
    FOR_EACH(i, buffer.count)
    {
        const unsigned long long bits = load_bits(buffer.data, buffer.size, i);
        const double got = to_number(buffer, bits);
        bool same = true;
        if (!isnan(expected) || reference) {
            const unsigned long long wanted_bits =
                isnan(expected) ? load_bits(reference, buffer.size, i) : to_bits(buffer, expected);
            const double wanted = to_number(buffer, wanted_bits);
            const double scale = fmax(fabs(wanted), isnan(expected) ? (double)*mean : 0.0);
            same =
                (bits ^ wanted_bits) << (64 - 8 * buffer.size) == 0 ||
                (buffer.kind == REAL && !isinf(wanted) && fabs(got - wanted) <= tolerance * scale);
        }
        // In a narrow integer the poison is too likely to be a real result.
        const bool telling = buffer.kind == REAL || buffer.size >= 4;
        if (poisoned && telling && bits == poison >> (64 - 8 * buffer.size))
            found.unwritten++;
        else if (isnan(got))
            found.not_a_number++;
        else if (!same)
            found.different++;
        else
            continue;
        found.first_from_end = max(found.first_from_end, (unsigned long long)(buffer.count - i));
    }
    if (found.first_from_end) {
        atomicAdd(&findings->unwritten, found.unwritten);
        atomicAdd(&findings->not_a_number, found.not_a_number);
        atomicAdd(&findings->different, found.different);
        atomicMax(&findings->first_from_end, found.first_from_end);
    }
}

// Holds the stream until the host has counted *opened up to `ticket`, but never for longer than
// `cycles`, so it cannot hang.
extern "C" __global__ void gate(const volatile unsigned *opened, unsigned ticket, long long cycles)
{
    const long long start = clock64();
    while ((int)(*opened - ticket) < 0 && clock64() - start < cycles) {
    }
}

// A fixed amount of arithmetic, whose time follows the SM clock.
extern "C" __global__ void busy(float *sink, int rounds)
{
    float value = threadIdx.x;
    for (int round = 0; round < rounds; round++)
        value = fmaf(value, 0.999f, 1.0f);
    if (value < 0)
        *sink = value;
}
