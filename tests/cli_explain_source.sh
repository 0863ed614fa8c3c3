#!/usr/bin/env bash
# explain from a .cu file.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/lib.sh"

mkdir include
sed '/^\/\/ The runtime knows/,$d' "$root/kernels/repro/hog.inc" >include/mine.cuh
cat >kernels.cu <<'END'
#include "mine.cuh"
__global__ void __launch_bounds__(WIDTH) bounded(float *y) { *y = 1; }
template <int N> __global__ void tile(float *y)
{
    __shared__ float row[N];
    row[threadIdx.x] = y[0];
    __syncthreads();
    y[1] = row[7];
}
END
flags=(kernels.cu -I include -DWIDTH=128 --gpu t4)

expect 1 launchmap explain "${flags[@]}" --block 1024 --json
same "$(jq -r '"\(.kernel) \(.code)"' stdout | sort | paste -sd ' ')" \
    "bounded(float*) 1 hog(int) 701"

# The cost that a fix gives for its cap is what compiling under that cap gives.
cost=$(jq '.fixes[] | select(.changes[0].kind == "maxrregcount").spill_store_bytes' stdout)
((cost > 0)) || fail "the cap has no cost"
expect 0 launchmap explain "${flags[@]}" --block 1024 --kernel hog --maxrregcount 64 --json
same "$(jq .spill_store_bytes stdout)" "$cost"

# Widening a kernel's own launch bounds is priced too.
sed 's/void hog/void __launch_bounds__(256) hog/' include/mine.cuh >bounded.cu
expect 1 launchmap explain bounded.cu --gpu t4 --block 1024 --json
same "$(jq -c '.fixes[1] | [.regs, .spill_store_bytes > 0]' stdout)" "[64,true]"

expect 0 launchmap explain "${flags[@]}" --gpu h100 --kernel 'tile<64>' --block 64 --json
same "$(jq -r '"\(.cc) \(.static_smem_bytes)"' stdout | paste -sd ' ')" "7.5 256 9.0 256"

refuses 2 "'absent'" explain "${flags[@]}" --kernel absent
refuses 2 "does not compile" explain kernels.cu --gpu t4
refuses 2 "leave them out" explain "${flags[@]}" --regs 32
echo "__device__ int one() { return 1; }" >none.cu
refuses 2 "no kernel in it" explain none.cu --gpu t4
