package simd

import "golang.org/x/sys/cpu"

func vectorKernels() (kernels []Kernel) {
	if cpu.X86.HasAVX512F {
		kernels = append(kernels, Kernel{"avx512", conwayAVX512, stepAVX512})
	}
	if cpu.X86.HasAVX2 {
		kernels = append(kernels, Kernel{"avx2", conwayAVX2, stepAVX2})
	}
	return kernels
}
