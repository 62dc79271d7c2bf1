	.file	"<string>"
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
.LCPI0_0:
	.quad	0
	.quad	1
	.quad	2
	.quad	3
	.quad	4
	.quad	5
	.quad	6
	.quad	7
	.section	.rodata.cst8,"aM",@progbits,8
	.p2align	3, 0x0
.LCPI0_1:
	.quad	8
.LCPI0_2:
	.quad	16
.LCPI0_3:
	.quad	24
.LCPI0_4:
	.quad	1
.LCPI0_5:
	.quad	21
.LCPI0_6:
	.quad	29
.LCPI0_7:
	.quad	37
.LCPI0_8:
	.quad	45
.LCPI0_9:
	.quad	2
.LCPI0_10:
	.quad	42
.LCPI0_11:
	.quad	50
.LCPI0_12:
	.quad	58
.LCPI0_13:
	.quad	66
.LCPI0_14:
	.quad	32
.LCPI0_15:
	.quad	1048575
.LCPI0_16:
	.quad	3
.LCPI0_17:
	.quad	4398048608257
.LCPI0_18:
	.quad	35184388866056
.LCPI0_19:
	.quad	63
.LCPI0_20:
	.quad	-4398048608257
.LCPI0_21:
	.quad	4398048608256
.LCPI0_22:
	.quad	4611683819403083775
.LCPI0_23:
	.quad	-16777216
.LCPI0_24:
	.quad	-2
.LCPI0_25:
	.quad	2685821657736338717
.LCPI0_26:
	.quad	2177342782468422677
.LCPI0_27:
	.quad	65532
.LCPI0_28:
	.short	65535
	.short	0
	.short	0
	.short	0
.LCPI0_29:
	.quad	99
	.section	.ltext,"axl",@progbits
	.globl	_ZN8__main__6_scoreB2v1B44c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsBAK4JIagIAE5ArrayIhLi2E1C7mutable7alignedE5ArrayIhLi1E1C7mutable7alignedE
	.p2align	4
	.type	_ZN8__main__6_scoreB2v1B44c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsBAK4JIagIAE5ArrayIhLi2E1C7mutable7alignedE5ArrayIhLi1E1C7mutable7alignedE,@function
_ZN8__main__6_scoreB2v1B44c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsBAK4JIagIAE5ArrayIhLi2E1C7mutable7alignedE5ArrayIhLi1E1C7mutable7alignedE:
	.cfi_startproc
	pushq	%rbp
	.cfi_def_cfa_offset 16
	pushq	%r15
	.cfi_def_cfa_offset 24
	pushq	%r14
	.cfi_def_cfa_offset 32
	pushq	%r13
	.cfi_def_cfa_offset 40
	pushq	%r12
	.cfi_def_cfa_offset 48
	pushq	%rbx
	.cfi_def_cfa_offset 56
	subq	$1928, %rsp
	.cfi_def_cfa_offset 1984
	.cfi_offset %rbx, -56
	.cfi_offset %r12, -48
	.cfi_offset %r13, -40
	.cfi_offset %r14, -32
	.cfi_offset %r15, -24
	.cfi_offset %rbp, -16
	movq	2024(%rsp), %r12
	movabsq	$NRT_incref, %rbx
	movq	%rdi, 104(%rsp)
	vpxor	%xmm0, %xmm0, %xmm0
	vmovdqu	%ymm0, 192(%rsp)
	movq	%rdx, %rdi
	movq	%rdx, %r15
	movq	%rsi, %r14
	movl	$0, 20(%rsp)
	vmovdqu	%ymm0, 216(%rsp)
	vzeroupper
	callq	*%rbx
	movq	%r12, %rdi
	callq	*%rbx
	movabsq	$NRT_MemInfo_alloc_aligned, %r12
	movl	$33664, %edi
	movl	$32, %esi
	callq	*%r12
	testq	%rax, %rax
	je	.LBB0_4
	movq	24(%rax), %r13
	movabsq	$memset, %rbx
	movl	$33664, %edx
	movq	%rax, 112(%rsp)
	xorl	%esi, %esi
	movq	%r13, %rdi
	callq	*%rbx
	movl	$1792, %edi
	movl	$32, %esi
	callq	*%r12
	testq	%rax, %rax
	je	.LBB0_4
	movq	24(%rax), %rdi
	movl	$1792, %edx
	xorl	%esi, %esi
	movq	%rax, 96(%rsp)
	movq	%rdi, 64(%rsp)
	callq	*%rbx
	movl	$524288, %edi
	movl	$32, %esi
	callq	*%r12
	testq	%rax, %rax
	je	.LBB0_4
	movq	24(%rax), %rbp
	movl	$524288, %edx
	movq	%rax, 88(%rsp)
	xorl	%esi, %esi
	movq	%rbp, %rdi
	callq	*%rbx
	movl	$32, %edi
	movl	$32, %esi
	callq	*%r12
	testq	%rax, %rax
	je	.LBB0_4
	movq	%rax, 72(%rsp)
	movq	24(%rax), %rax
	cmpq	$0, 1992(%rsp)
	movabsq	$-9223372036854775808, %rcx
	vpxor	%xmm0, %xmm0, %xmm0
	movq	%r14, 48(%rsp)
	movq	%r15, 80(%rsp)
	movq	%rax, 8(%rsp)
	vmovdqu	%ymm0, (%rax)
	jle	.LBB0_45
	movq	2000(%rsp), %r12
	movq	1984(%rsp), %rax
	leaq	-32(%rcx), %rsi
	movq	64(%rsp), %r14
	leaq	-8(%rcx), %rdx
	vpternlogd	$255, %zmm20, %zmm20, %zmm20
	vpxor	%xmm8, %xmm8, %xmm8
	movq	$0, 32(%rsp)
	movq	%r13, 184(%rsp)
	movq	%rbp, 176(%rsp)
	andq	%r12, %rsi
	movq	%rax, 24(%rsp)
	andq	%r12, %rdx
	leaq	1792(%r14), %rdi
	movq	%rsi, 128(%rsp)
	leaq	24(%rax), %rsi
	leaq	-2(%rcx), %rax
	movq	%rdx, 136(%rsp)
	leaq	25504(%r13), %rdx
	movq	%rdi, 168(%rsp)
	movq	%rax, 152(%rsp)
	movabsq	$.LCPI0_15, %rax
	movq	%rdx, 160(%rsp)
	vpbroadcastq	(%rax), %zmm29
	movabsq	$.LCPI0_4, %rax
	vpbroadcastq	(%rax), %zmm1
	movabsq	$.LCPI0_17, %rax
	vpbroadcastq	(%rax), %zmm2
	movabsq	$.LCPI0_18, %rax
	vpbroadcastq	(%rax), %zmm30
	movabsq	$.LCPI0_19, %rax
	vpbroadcastq	(%rax), %zmm31
	movabsq	$.LCPI0_20, %rax
	vpbroadcastq	(%rax), %zmm22
	movabsq	$.LCPI0_21, %rax
	vpbroadcastq	(%rax), %zmm23
	movabsq	$.LCPI0_22, %rax
	vpbroadcastq	(%rax), %zmm9
	movabsq	$.LCPI0_23, %rax
	vbroadcastsd	(%rax), %zmm0
	movabsq	$.LCPI0_24, %rax
	vmovdqu64	%zmm29, 1472(%rsp)
	vpbroadcastq	(%rax), %zmm3
	movabsq	$.LCPI0_25, %rax
	vpbroadcastq	(%rax), %zmm12
	movabsq	$.LCPI0_26, %rax
	vpbroadcastq	(%rax), %zmm14
	movabsq	$.LCPI0_27, %rax
	vmovdqu64	%zmm30, 1408(%rsp)
	vpbroadcastq	(%rax), %zmm10
	movabsq	$.LCPI0_28, %rax
	vmovdqu64	%zmm31, 1344(%rsp)
	vpbroadcastq	(%rax), %zmm13
	movabsq	$.LCPI0_29, %rax
	vmovdqu64	%zmm22, 832(%rsp)
	vpbroadcastq	(%rax), %zmm11
	movabsq	$.LCPI0_1, %rax
	vmovdqu64	%zmm23, 1280(%rsp)
	vpbroadcastq	(%rax), %zmm15
	movabsq	$.LCPI0_5, %rax
	vmovdqu64	%zmm9, 1600(%rsp)
	vpbroadcastq	(%rax), %zmm25
	movabsq	$.LCPI0_9, %rax
	vmovups	%zmm0, 1856(%rsp)
	vpbroadcastq	(%rax), %zmm28
	movabsq	$.LCPI0_10, %rax
	vmovdqu64	%zmm3, 1792(%rsp)
	vpbroadcastq	(%rax), %zmm24
	movabsq	$.LCPI0_0, %rax
	vmovdqa64	(%rax), %zmm0
	xorl	%eax, %eax
	vmovdqu64	%zmm25, 640(%rsp)
	vmovdqu64	%zmm28, 1536(%rsp)
	vmovdqu64	%zmm24, 320(%rsp)
	vmovdqu64	%zmm0, 1664(%rsp)
	jmp	.LBB0_6
	.p2align	4
.LBB0_37:
	movq	56(%rsp), %rsi
	movq	2056(%rsp), %rax
	movq	120(%rsp), %rcx
	addq	%r12, 24(%rsp)
	movb	%r11b, (%rax,%rcx)
	movq	%rcx, %rax
	incq	%rax
	addq	%r12, %rsi
	cmpq	%rax, 1992(%rsp)
	je	.LBB0_46
.LBB0_6:
	movq	%rax, 120(%rsp)
	shlq	$5, %rax
	movq	%rsi, 56(%rsp)
	movq	%rax, 144(%rsp)
	movl	$20, %eax
	movq	%rax, 256(%rsp)
	jmp	.LBB0_7
	.p2align	4
.LBB0_23:
	movq	2000(%rsp), %r11
	xorl	%esi, %esi
.LBB0_36:
	movq	8(%rsp), %rax
	addq	%rsi, 32(%rsp)
	movq	2000(%rsp), %r12
	addq	%rsi, 24(%rax)
	cmpq	40(%rsp), %r11
	jle	.LBB0_37
.LBB0_7:
	movq	256(%rsp), %rax
	movq	%rax, 40(%rsp)
	testq	%r12, %r12
	jle	.LBB0_8
	cmpq	$7, %r12
	ja	.LBB0_11
	movq	24(%rsp), %r9
	movq	%r12, %r10
	xorl	%eax, %eax
	movl	$259, %r11d
	movl	$257, %ebx
	movl	$2, %r12d
	xorl	%ecx, %ecx
	xorl	%edx, %edx
	xorl	%esi, %esi
	jmp	.LBB0_21
	.p2align	4
.LBB0_8:
	xorl	%edx, %edx
	xorl	%ecx, %ecx
	xorl	%eax, %eax
	jmp	.LBB0_22
	.p2align	4
.LBB0_11:
	cmpq	$32, %r12
	jae	.LBB0_13
	movq	24(%rsp), %r9
	xorl	%edi, %edi
	xorl	%eax, %eax
	xorl	%ecx, %ecx
	xorl	%edx, %edx
	jmp	.LBB0_18
.LBB0_13:
	movabsq	$.LCPI0_0, %rax
	movq	128(%rsp), %rdi
	movq	56(%rsp), %rcx
	movq	%r12, %rbp
	movabsq	$.LCPI0_2, %rdx
	movabsq	$.LCPI0_3, %rsi
	movabsq	$.LCPI0_6, %r8
	movabsq	$.LCPI0_7, %r9
	movabsq	$.LCPI0_8, %r10
	movabsq	$.LCPI0_11, %r11
	movabsq	$.LCPI0_12, %rbx
	movabsq	$.LCPI0_13, %r15
	movabsq	$.LCPI0_14, %r12
	vpxor	%xmm3, %xmm3, %xmm3
	vxorps	%xmm6, %xmm6, %xmm6
	vpxor	%xmm8, %xmm8, %xmm8
	vxorps	%xmm5, %xmm5, %xmm5
	vpxord	%xmm31, %xmm31, %xmm31
	vpxord	%xmm26, %xmm26, %xmm26
	vpxord	%xmm25, %xmm25, %xmm25
	vpxord	%xmm24, %xmm24, %xmm24
	vpxord	%xmm16, %xmm16, %xmm16
	vpxord	%xmm18, %xmm18, %xmm18
	vpxord	%xmm22, %xmm22, %xmm22
	vpxord	%xmm19, %xmm19, %xmm19
	vmovdqa64	(%rax), %zmm27
	xorl	%eax, %eax
	.p2align	4
.LBB0_14:
	vmovq	-24(%rcx,%rax), %xmm28
	vmovq	-8(%rcx,%rax), %xmm30
	vmovq	(%rcx,%rax), %xmm0
	vmovq	-16(%rcx,%rax), %xmm29
	vmovups	%zmm6, 1152(%rsp)
	vmovdqu64	%zmm3, 512(%rsp)
	vmovups	%zmm5, 1216(%rsp)
	vmovdqu64	%zmm8, 896(%rsp)
	vpaddq	%zmm15, %zmm27, %zmm7
	vpaddq	(%rdx){1to8}, %zmm27, %zmm8
	vpaddq	(%rsi){1to8}, %zmm27, %zmm9
	addq	$32, %rax
	vmovdqu64	%zmm7, 704(%rsp)
	vpmovzxbq	%xmm28, %zmm6
	vpmovzxbq	%xmm30, %zmm3
	vpmovzxbq	%xmm29, %zmm5
	vpmovzxbq	%xmm0, %zmm4
	vmovdqu64	%zmm8, 768(%rsp)
	vmovdqu64	%zmm3, 1088(%rsp)
	vpsubq	%zmm20, %zmm3, %zmm21
	vpsubq	%zmm20, %zmm6, %zmm17
	vpternlogd	$255, %zmm3, %zmm3, %zmm3
	vpsubq	%zmm20, %zmm5, %zmm23
	vmovdqu64	%zmm4, 1024(%rsp)
	vmovdqu64	%zmm5, 448(%rsp)
	vmovdqu64	%zmm6, 960(%rsp)
	vpsubq	%zmm3, %zmm4, %zmm20
	vpandq	%zmm1, %zmm17, %zmm3
	vpandq	%zmm1, %zmm23, %zmm4
	vpandq	%zmm1, %zmm21, %zmm5
	vpsllvq	%zmm27, %zmm3, %zmm3
	vpsllvq	%zmm7, %zmm4, %zmm7
	vpandq	%zmm1, %zmm20, %zmm6
	vporq	%zmm16, %zmm3, %zmm3
	vpxord	%xmm16, %xmm16, %xmm16
	vpavgb	%xmm16, %xmm0, %xmm0
	vpavgb	%xmm16, %xmm28, %xmm4
	vmovdqu64	%zmm3, 576(%rsp)
	vporq	%zmm18, %zmm7, %zmm3
	vpaddq	(%r10){1to8}, %zmm27, %zmm7
	vpmovzxbq	%xmm0, %zmm0
	vmovdqu64	%zmm3, 384(%rsp)
	vpsllvq	%zmm8, %zmm5, %zmm3
	vpmovzxbq	%xmm4, %zmm4
	vpavgb	%xmm16, %xmm29, %xmm5
	vpaddq	(%r8){1to8}, %zmm27, %zmm29
	vpaddq	(%r9){1to8}, %zmm27, %zmm8
	vporq	%zmm22, %zmm3, %zmm3
	vmovdqu64	%zmm3, 256(%rsp)
	vpsllvq	%zmm9, %zmm6, %zmm3
	vpavgb	%xmm16, %xmm30, %xmm6
	vpaddq	640(%rsp), %zmm27, %zmm30
	vpsrlq	$2, %zmm17, %zmm16
	vpmovzxbq	%xmm5, %zmm5
	vporq	%zmm19, %zmm3, %zmm28
	vpandq	%zmm1, %zmm16, %zmm16
	vpsrlq	$2, %zmm23, %zmm3
	vpandq	%zmm1, %zmm0, %zmm0
	vpandq	%zmm1, %zmm4, %zmm4
	vpmovzxbq	%xmm6, %zmm6
	vpandq	%zmm1, %zmm5, %zmm5
	vpsllvq	%zmm7, %zmm0, %zmm0
	vmovdqu64	%zmm0, 1728(%rsp)
	vpaddq	320(%rsp), %zmm27, %zmm0
	vpsllvq	%zmm29, %zmm5, %zmm5
	vpandq	%zmm1, %zmm6, %zmm6
	vpsllvq	%zmm8, %zmm6, %zmm6
	vpsllvq	%zmm30, %zmm4, %zmm4
	vpsllvq	%zmm0, %zmm16, %zmm16
	vpternlogq	$254, 576(%rsp), %zmm4, %zmm16
	vpandq	%zmm1, %zmm3, %zmm4
	vpaddq	(%r11){1to8}, %zmm27, %zmm3
	vpsllvq	%zmm3, %zmm4, %zmm18
	vpternlogq	$254, 384(%rsp), %zmm5, %zmm18
	vpaddq	(%rbx){1to8}, %zmm27, %zmm5
	vpsrlq	$2, %zmm21, %zmm4
	vpandq	%zmm1, %zmm4, %zmm4
	vpsllvq	%zmm5, %zmm4, %zmm22
	vpternlogq	$254, 256(%rsp), %zmm6, %zmm22
	vpaddq	(%r15){1to8}, %zmm27, %zmm6
	vpsrlq	$2, %zmm20, %zmm4
	vpandq	%zmm1, %zmm4, %zmm4
	vpsllvq	%zmm6, %zmm4, %zmm19
	vpsrlq	$3, %zmm17, %zmm4
	vpternlogq	$254, 1728(%rsp), %zmm28, %zmm19
	vpandq	%zmm1, %zmm4, %zmm4
	vpsllvq	%zmm27, %zmm4, %zmm4
	vpaddq	(%r12){1to8}, %zmm27, %zmm27
	vporq	%zmm31, %zmm4, %zmm4
	vpsrlq	$3, %zmm23, %zmm31
	vpandq	%zmm1, %zmm31, %zmm28
	vpsllvq	704(%rsp), %zmm28, %zmm28
	vpsrlq	$4, %zmm17, %zmm31
	vpsrlq	$5, %zmm17, %zmm17
	vpandq	%zmm1, %zmm31, %zmm31
	vpandq	%zmm1, %zmm17, %zmm17
	vpsllvq	%zmm30, %zmm31, %zmm30
	vpsllvq	%zmm0, %zmm17, %zmm31
	vpsrlq	$5, %zmm23, %zmm17
	vpternlogq	$254, %zmm30, %zmm4, %zmm31
	vpsrlq	$4, %zmm23, %zmm4
	vpandq	%zmm1, %zmm17, %zmm17
	vpandq	%zmm1, %zmm4, %zmm4
	vpsllvq	%zmm29, %zmm4, %zmm4
	vporq	%zmm26, %zmm28, %zmm0
	vpsllvq	%zmm3, %zmm17, %zmm26
	vpsrlq	$4, %zmm21, %zmm3
	vmovdqu64	1536(%rsp), %zmm28
	vpternlogq	$254, %zmm4, %zmm0, %zmm26
	vpsrlq	$3, %zmm21, %zmm4
	vpandq	%zmm1, %zmm3, %zmm3
	vpandq	%zmm1, %zmm4, %zmm0
	vpsllvq	768(%rsp), %zmm0, %zmm0
	vpsrlq	$5, %zmm21, %zmm4
	vpsllvq	%zmm8, %zmm3, %zmm3
	vmovdqu64	896(%rsp), %zmm8
	vpandq	%zmm1, %zmm4, %zmm4
	vporq	%zmm25, %zmm0, %zmm0
	vpsllvq	%zmm5, %zmm4, %zmm25
	vpsrlq	$5, %zmm20, %zmm4
	vmovdqu64	1216(%rsp), %zmm5
	vpternlogq	$254, %zmm3, %zmm0, %zmm25
	vpsrlq	$3, %zmm20, %zmm3
	vpandq	%zmm1, %zmm4, %zmm4
	vpandq	%zmm1, %zmm3, %zmm0
	vpsrlq	$4, %zmm20, %zmm3
	vpternlogd	$255, %zmm20, %zmm20, %zmm20
	vpsllvq	%zmm9, %zmm0, %zmm0
	vpandq	%zmm1, %zmm3, %zmm3
	vporq	%zmm24, %zmm0, %zmm0
	vpsllvq	%zmm6, %zmm4, %zmm24
	vpsllvq	%zmm7, %zmm3, %zmm3
	vpsllvq	448(%rsp), %zmm28, %zmm4
	vmovdqu64	1152(%rsp), %zmm6
	vpsllvq	960(%rsp), %zmm28, %zmm7
	vpternlogq	$254, %zmm3, %zmm0, %zmm24
	vmovdqu64	512(%rsp), %zmm3
	vporq	%zmm6, %zmm7, %zmm6
	vporq	%zmm8, %zmm4, %zmm8
	vpsllvq	1088(%rsp), %zmm28, %zmm7
	vpsllvq	1024(%rsp), %zmm28, %zmm4
	vporq	%zmm5, %zmm7, %zmm5
	vporq	%zmm3, %zmm4, %zmm3
	cmpq	%rax, %rdi
	jne	.LBB0_14
	vporq	%zmm6, %zmm8, %zmm0
	vporq	%zmm31, %zmm26, %zmm6
	vmovdqu64	640(%rsp), %zmm4
	vmovdqu64	1600(%rsp), %zmm9
	vpternlogq	$254, %zmm5, %zmm0, %zmm3
	vpternlogq	$254, %zmm25, %zmm6, %zmm24
	vporq	%zmm16, %zmm18, %zmm5
	vextracti64x4	$1, %zmm3, %ymm0
	vpternlogq	$254, %zmm22, %zmm5, %zmm19
	vporq	%zmm3, %zmm0, %zmm0
	vextracti128	$1, %ymm0, %xmm3
	vpor	%xmm0, %xmm3, %xmm0
	vpshufd	$238, %xmm0, %xmm3
	vpor	%xmm0, %xmm3, %xmm0
	vmovq	%xmm0, %rax
	vextracti64x4	$1, %zmm24, %ymm0
	vporq	%zmm24, %zmm0, %zmm0
	vextracti128	$1, %ymm0, %xmm3
	vpor	%xmm0, %xmm3, %xmm0
	vpshufd	$238, %xmm0, %xmm3
	vpor	%xmm0, %xmm3, %xmm0
	vmovq	%xmm0, %rcx
	vextracti64x4	$1, %zmm19, %ymm0
	vporq	%zmm19, %zmm0, %zmm0
	vextracti128	$1, %ymm0, %xmm3
	vpor	%xmm0, %xmm3, %xmm0
	vpshufd	$238, %xmm0, %xmm3
	vpor	%xmm0, %xmm3, %xmm0
	vmovq	%xmm0, %rdx
	cmpq	%rdi, %rbp
	jne	.LBB0_17
	vmovdqu64	1472(%rsp), %zmm29
	vmovdqu64	1408(%rsp), %zmm30
	vmovdqu64	1344(%rsp), %zmm31
	vmovdqu64	832(%rsp), %zmm22
	vmovdqu64	1280(%rsp), %zmm23
	vmovdqu64	320(%rsp), %zmm24
	vpxor	%xmm8, %xmm8, %xmm8
	vmovdqa64	%zmm4, %zmm25
	jmp	.LBB0_22
.LBB0_17:
	vmovdqu64	1472(%rsp), %zmm29
	vmovdqu64	1408(%rsp), %zmm30
	vmovdqu64	1344(%rsp), %zmm31
	vmovdqu64	832(%rsp), %zmm22
	vmovdqu64	1280(%rsp), %zmm23
	vmovdqu64	320(%rsp), %zmm24
	movq	24(%rsp), %r9
	movl	$259, %r11d
	movl	$257, %ebx
	movl	$2, %r12d
	movq	%rdi, %rsi
	vpxor	%xmm8, %xmm8, %xmm8
	movq	%rbp, %r10
	vmovdqa64	%zmm4, %zmm25
	testb	$24, %bpl
	je	.LBB0_21
.LBB0_18:
	vmovq	%rcx, %xmm17
	movabsq	$.LCPI0_0, %rcx
	vpbroadcastq	%rdi, %zmm0
	movq	136(%rsp), %r8
	vmovq	%rax, %xmm16
	vmovq	%rdx, %xmm18
	movq	%r9, %r12
	vporq	(%rcx), %zmm0, %zmm19
	.p2align	4
.LBB0_19:
	vmovq	(%r12,%rdi), %xmm0
	vpaddq	%zmm24, %zmm19, %zmm21
	addq	$8, %rdi
	vpmovzxbq	%xmm0, %zmm3
	vpavgb	%xmm0, %xmm8, %xmm0
	vpmovzxbq	%xmm0, %zmm0
	vpsubq	%zmm20, %zmm3, %zmm4
	vpsrlq	$3, %zmm4, %zmm6
	vpandq	%zmm1, %zmm4, %zmm5
	vpsrlq	$4, %zmm4, %zmm20
	vpandq	%zmm1, %zmm6, %zmm6
	vpsllvq	%zmm19, %zmm5, %zmm5
	vpandq	%zmm1, %zmm0, %zmm0
	vpandq	%zmm1, %zmm20, %zmm20
	vpsllvq	%zmm19, %zmm6, %zmm6
	vporq	%zmm18, %zmm5, %zmm5
	vpaddq	%zmm25, %zmm19, %zmm18
	vpaddq	%zmm15, %zmm19, %zmm19
	vporq	%zmm17, %zmm6, %zmm6
	vpsrlq	$2, %zmm4, %zmm17
	vpsllvq	%zmm18, %zmm0, %zmm0
	vpsllvq	%zmm18, %zmm20, %zmm20
	vpsrlq	$5, %zmm4, %zmm4
	vpandq	%zmm1, %zmm17, %zmm17
	vpsllvq	%zmm21, %zmm17, %zmm18
	vpternlogq	$254, %zmm0, %zmm5, %zmm18
	vpandq	%zmm1, %zmm4, %zmm0
	vpsllvq	%zmm21, %zmm0, %zmm17
	vpsllvq	%zmm3, %zmm28, %zmm0
	vpternlogq	$254, %zmm20, %zmm6, %zmm17
	vpternlogd	$255, %zmm20, %zmm20, %zmm20
	vporq	%zmm16, %zmm0, %zmm16
	cmpq	%rdi, %r8
	jne	.LBB0_19
	vextracti64x4	$1, %zmm16, %ymm0
	movq	2000(%rsp), %r10
	movq	%r12, %r9
	movl	$259, %r11d
	movl	$257, %ebx
	movl	$2, %r12d
	movq	%r8, %rsi
	vporq	%zmm16, %zmm0, %zmm0
	vextracti128	$1, %ymm0, %xmm3
	vpor	%xmm0, %xmm3, %xmm0
	vpshufd	$238, %xmm0, %xmm3
	vpor	%xmm0, %xmm3, %xmm0
	vmovq	%xmm0, %rax
	vextracti64x4	$1, %zmm17, %ymm0
	vporq	%zmm17, %zmm0, %zmm0
	vextracti128	$1, %ymm0, %xmm3
	vpor	%xmm0, %xmm3, %xmm0
	vpshufd	$238, %xmm0, %xmm3
	vpor	%xmm0, %xmm3, %xmm0
	vmovq	%xmm0, %rcx
	vextracti64x4	$1, %zmm18, %ymm0
	vporq	%zmm18, %zmm0, %zmm0
	vextracti128	$1, %ymm0, %xmm3
	vpor	%xmm0, %xmm3, %xmm0
	vpshufd	$238, %xmm0, %xmm3
	vpor	%xmm0, %xmm3, %xmm0
	vmovq	%xmm0, %rdx
	cmpq	%r8, %r10
	je	.LBB0_22
	.p2align	4
.LBB0_21:
	movzbl	(%r9,%rsi), %edi
	movq	%r9, %rbp
	movq	%r10, %r15
	leaq	1(%rdi), %r8
	shlxq	%rdi, %r12, %rdi
	bextrl	%r11d, %r8d, %r9d
	bextrl	%ebx, %r8d, %r10d
	movl	%r8d, %ebx
	andl	$1, %ebx
	movl	$260, %r11d
	orq	%rdi, %rax
	shlxq	%rsi, %rbx, %rbx
	shlxq	%rsi, %r9, %r9
	bextrl	%r11d, %r8d, %r11d
	orq	%rdx, %rbx
	movl	$258, %edx
	orq	%rcx, %r9
	leal	21(%rsi), %ecx
	bextrl	%edx, %r8d, %edx
	shlxq	%rcx, %r10, %r10
	shlxq	%rcx, %r11, %r11
	leal	42(%rsi), %ecx
	incq	%rsi
	shlxq	%rcx, %rdx, %rdx
	orq	%r10, %rdx
	movq	%r15, %r10
	movl	$261, %r15d
	bextrl	%r15d, %r8d, %r8d
	orq	%rbx, %rdx
	movl	$257, %ebx
	shlxq	%rcx, %r8, %rcx
	orq	%r11, %rcx
	movl	$259, %r11d
	orq	%r9, %rcx
	movq	%rbp, %r9
	cmpq	%rsi, %r10
	jne	.LBB0_21
.LBB0_22:
	movzwl	%ax, %esi
	movq	%rax, %r8
	movq	%rax, %r10
	movq	%rax, %rdi
	shrq	$16, %r8
	shrq	$32, %r10
	sarq	$48, %rdi
	leaq	(,%rcx,8), %rbp
	movq	%rdx, (%r13)
	movq	%rcx, 8416(%r13)
	movq	%rax, 16832(%r13)
	testq	%rsi, %rsi
	movl	%r10d, %ebx
	movzwl	%r8w, %r9d
	setne	%r11b
	orl	%edi, %ebx
	orl	%ebx, %r8d
	movzwl	%r10w, %ebx
	testl	%esi, %r8d
	sete	%r8b
	andb	%r11b, %r8b
	testl	%eax, %r9d
	movl	$0, %r11d
	movzbl	%r8b, %r10d
	movq	%rsi, %r8
	cmoveq	%r11, %r8
	orq	%r9, %r8
	testl	%eax, %ebx
	movq	%rsi, %r9
	cmoveq	%r11, %r9
	orq	%rbx, %r9
	xorl	%ebx, %ebx
	testl	%edi, %esi
	cmoveq	%rbx, %rsi
	movl	%r9d, %r11d
	orq	%rdi, %rsi
	testq	%r8, %r8
	setne	%dil
	orl	%esi, %r11d
	testl	%r8d, %r11d
	sete	%r11b
	andb	%dil, %r11b
	movq	%r8, %rdi
	movzbl	%r11b, %r15d
	addq	%r10, %r15
	testl	%r9d, %r8d
	cmoveq	%rbx, %rdi
	orq	%r9, %rdi
	testl	%esi, %r8d
	leaq	(%rdx,%rdx), %r9
	cmoveq	%rbx, %r8
	orq	%rsi, %r8
	testq	%rdi, %rdi
	setne	%sil
	testl	%edi, %r8d
	sete	%dil
	cmpq	$1, %r8
	leaq	(%rcx,%rcx), %r8
	sbbq	$-1, %r15
	xorq	%rdx, %r9
	xorq	%rcx, %r8
	xorq	%rcx, %rbp
	movq	40(%rsp), %rcx
	movq	%r9, %r10
	movq	%r9, %r11
	movq	%r8, %rbx
	orq	%r8, %r9
	sarq	$21, %rbx
	sarq	$42, %r8
	sarq	$21, %r10
	sarq	$42, %r11
	movq	%rbp, %r12
	shrq	$21, %r12
	orq	%rbx, %r8
	movq	152(%rsp), %rbx
	orq	%r10, %r11
	leaq	(,%rdx,8), %r10
	orq	%r11, %r9
	xorq	%rdx, %r10
	movq	%r10, %r11
	sarq	$42, %r11
	andq	%rbx, %r8
	andq	%r9, %r8
	movq	%r10, %r9
	sarq	$21, %r9
	orq	%rbp, %r10
	sarq	$42, %rbp
	orq	%r9, %r11
	orq	%r12, %rbp
	movabsq	$8796093022200, %r12
	xorq	%rbx, %r8
	orq	%r11, %r10
	andq	%r12, %rbp
	popcntq	%rax, %r11
	leaq	1(%rcx), %rax
	andq	%r10, %rbp
	bzhiq	%r11, %r8, %r8
	movq	%rax, 256(%rsp)
	xorq	%r12, %rbp
	bzhiq	%r11, %rbp, %r9
	shlq	$21, %r9
	orq	%r8, %r9
	movq	%r9, 25248(%r13)
	je	.LBB0_23
	movq	2000(%rsp), %rbp
	andb	%dil, %sil
	movzbl	%sil, %eax
	movl	$0, %esi
	addq	%rax, %r15
	movq	%rbp, %r11
	cmpq	%r15, %rbp
	jle	.LBB0_36
	movq	144(%rsp), %rax
	movq	40(%rsp), %rcx
	movq	2000(%rsp), %r11
	movl	$1, %ebp
	xorl	%esi, %esi
	movq	%r15, 384(%rsp)
	addq	%rcx, %rax
	movq	%rax, 576(%rsp)
	.p2align	4
.LBB0_24:
	movq	160(%rsp), %rdx
	cmpq	$32, %rbp
	movl	$32, %edi
	movq	256(%rsp), %rcx
	movl	$1, %eax
	movq	%r11, %r10
	movq	%rsi, 768(%rsp)
	cmovlq	%rbp, %rdi
	cmpq	$1000, %rbp
	cmovgeq	%rax, %rdi
	subq	%rdi, %rbp
	movq	%rdi, 448(%rsp)
	leaq	(%r13,%rbp,8), %r9
	movq	%rbp, 704(%rsp)
	leaq	(%rdx,%rbp,8), %rax
	cmpq	%r11, %rcx
	cmovlq	%rcx, %r10
	cmpq	%rax, %r14
	setae	%al
	cmpq	168(%rsp), %r9
	setae	%cl
	orb	%al, %cl
	jne	.LBB0_27
	xorl	%r12d, %r12d
	xorl	%ecx, %ecx
	xorl	%eax, %eax
	movq	%r10, 896(%rsp)
	movq	%r9, 960(%rsp)
	.p2align	4
.LBB0_26:
	movq	(%r9,%rax,8), %rsi
	movq	8416(%r9,%rax,8), %rbp
	movq	16832(%r9,%rax,8), %r10
	movq	25248(%r9,%rax,8), %r9
	movq	%r11, 1152(%rsp)
	movabsq	$4398048608257, %rdi
	movq	%r12, 1216(%rsp)
	movl	%r9d, %edx
	movq	%r9, 512(%rsp)
	andl	$1048575, %edx
	sarq	$21, %r9
	orq	%rdx, %r9
	movq	%r9, %r8
	negq	%r8
	andq	%r8, %r9
	movq	%r9, %r13
	shlq	$21, %r13
	testl	%r8d, %edx
	sete	%r11b
	cmovneq	%r9, %r13
	addb	%r11b, %r11b
	movq	%r13, 1088(%rsp)
	incb	%r11b
	sarxq	%r11, %r9, %rbx
	imulq	%rdi, %r9
	leaq	-1(%rbx), %rdx
	popcntq	%rdx, %rdx
	sarxq	%rdx, %rsi, %r8
	sarxq	%rdx, %rbp, %rdx
	movq	%r9, %r12
	subq	%rdi, %r12
	andq	%rdi, %r8
	andq	%rdi, %rdx
	movabsq	$4611683819403083775, %rdi
	leaq	(%r8,%rdx,8), %rdx
	andnq	%rdi, %r12, %r12
	movl	%edx, %r8d
	movq	%rdx, %r15
	shrl	$20, %r8d
	shrq	$40, %r15
	orl	%r8d, %r15d
	movabsq	$-4398048608257, %r8
	orl	%edx, %r15d
	sarxq	%r11, %r9, %rdx
	addq	%r9, %r8
	andnq	%r8, %rdx, %rdx
	btcq	%r15, %r10
	movq	%r9, %r15
	andq	%rsi, %r15
	andq	%rbp, %r9
	movq	%rdx, %r8
	andq	%rsi, %r8
	shrq	%rsi
	sarxq	%r11, %r15, %r15
	andq	%rbp, %rdx
	shrq	%rbp
	andq	%r12, %rsi
	andq	%r12, %rbp
	orq	%r15, %rsi
	orq	%r8, %rsi
	sarxq	%r11, %r9, %r8
	popcntq	%r10, %r11
	orq	%r8, %rbp
	movq	%rsi, (%r14,%rax,8)
	orq	%rdx, %rbp
	movl	$1, %edx
	shlxq	%r11, %rdx, %r9
	leaq	(%rsi,%rsi), %rdx
	leaq	(%rbp,%rbp), %r8
	xorq	%rsi, %rdx
	subq	%rbx, %r9
	xorq	%rbp, %r8
	movq	%rdx, %rbx
	movq	%rdx, %r15
	sarq	$21, %rbx
	sarq	$42, %r15
	movq	%r8, %rdi
	orq	%r8, %rdx
	sarq	$21, %rdi
	sarq	$42, %r8
	orq	%rbx, %r15
	orq	%rdi, %r8
	movabsq	$8796093022200, %rdi
	orq	%r15, %rdx
	leaq	(,%rbp,8), %r15
	andq	%rdx, %r8
	leaq	(,%rsi,8), %rdx
	andnq	%r9, %r8, %rbx
	xorq	%rbp, %r15
	xorq	%rsi, %rdx
	andq	$-2, %rbx
	movq	%rdx, %r8
	movq	%rdx, %r12
	sarq	$21, %r8
	sarq	$42, %r12
	orq	%r15, %rdx
	movq	%rbx, 1024(%rsp)
	movq	%r13, %rbx
	xorq	512(%rsp), %rbx
	orq	%r8, %r12
	movq	%r15, %r8
	shrq	$21, %r8
	sarq	$42, %r15
	orq	%r8, %r15
	orq	%r12, %rdx
	movzwl	%r10w, %r8d
	andq	%rdi, %r15
	andq	%rdx, %r15
	movabsq	$2685821657736338717, %rdx
	imulq	%rdx, %rsi
	movabsq	$2177342782468422677, %rdx
	xorq	%rdi, %r15
	movq	%r10, %rdi
	shrq	$32, %rdi
	andq	%r9, %r15
	movq	%r10, %r9
	shrq	$16, %r9
	movl	%edi, %r12d
	movzwl	%di, %edi
	shlq	$21, %r15
	movzwl	%r9w, %r14d
	addq	%rbp, %rsi
	imulq	%rdx, %rsi
	movq	%r10, %rdx
	sarq	$48, %rdx
	shrq	$48, %rsi
	andl	$-4, %esi
	testq	%r8, %r8
	setne	%r13b
	orl	%edx, %r12d
	orl	%r12d, %r9d
	testl	%r8d, %r9d
	movq	%r8, %r9
	sete	%r12b
	andb	%r13b, %r12b
	testl	%r10d, %r14d
	movl	$0, %r13d
	cmoveq	%r13, %r9
	movzbl	%r12b, %r12d
	orq	%r14, %r9
	testl	%r10d, %edi
	movq	%r8, %r14
	cmoveq	%r13, %r14
	orq	%rdi, %r14
	testl	%edx, %r8d
	cmoveq	%r13, %r8
	movl	%r14d, %edi
	orq	%rdx, %r8
	testq	%r9, %r9
	setne	%dl
	orl	%r8d, %edi
	testl	%r9d, %edi
	sete	%dil
	andb	%dl, %dil
	movzbl	%dil, %edx
	movq	%r9, %rdi
	addq	%r12, %rdx
	testl	%r14d, %r9d
	movq	1216(%rsp), %r12
	cmoveq	%r13, %rdi
	orq	%r14, %rdi
	testl	%r8d, %r9d
	movq	64(%rsp), %r14
	cmoveq	%r13, %r9
	orq	%r8, %r9
	testq	%rdi, %rdi
	setne	%r8b
	testl	%edi, %r9d
	sete	%dil
	andb	%r8b, %dil
	cmpq	$1, %r9
	movq	960(%rsp), %r9
	movq	%rbp, 256(%r14,%rax,8)
	movq	%r10, 512(%r14,%rax,8)
	movzbl	%dil, %edi
	sbbq	$-1, %rdx
	addq	%rdi, %rdx
	cmpq	448(%rsp), %rax
	movl	$99, %edi
	cmovgeq	%rdi, %r11
	movq	1152(%rsp), %rdi
	setl	%r8b
	cmpq	%rdi, %r11
	cmovgeq	%rdi, %r11
	orq	1024(%rsp), %r15
	setne	%dil
	cmpq	896(%rsp), %rdx
	movq	%r15, 768(%r14,%rax,8)
	movq	%rsi, 1280(%r14,%rax,8)
	movq	%rbx, 1536(%r14,%rax,8)
	setl	%dl
	andb	%r8b, %dil
	andb	%dl, %dil
	movzbl	%dil, %edx
	shlxq	%rax, %rdx, %rdx
	orq	%rdx, %r12
	movq	1088(%rsp), %rdx
	xorq	512(%rsp), %rdx
	setne	%dl
	andb	%r8b, %dl
	movzbl	%dl, %edx
	shlxq	%rax, %rdx, %rdx
	incq	%rax
	orq	%rdx, %rcx
	cmpq	$32, %rax
	jne	.LBB0_26
	movq	184(%rsp), %r13
	movq	704(%rsp), %rbp
	testq	%rcx, %rcx
	je	.LBB0_31
	.p2align	4
.LBB0_40:
	tzcntq	%rcx, %rax
	shll	$3, %eax
	blsrq	%rcx, %rcx
	movq	(%r9,%rax), %rdx
	movq	8416(%r9,%rax), %rsi
	movq	16832(%r9,%rax), %rdi
	movq	1536(%r14,%rax), %rax
	movq	%rdx, (%r13,%rbp,8)
	movq	%rsi, 8416(%r13,%rbp,8)
	movq	%rdi, 16832(%r13,%rbp,8)
	movq	%rax, 25248(%r13,%rbp,8)
	leaq	1(%rbp), %rbp
	jne	.LBB0_40
.LBB0_31:
	movq	176(%rsp), %rbx
	testq	%r12, %r12
	je	.LBB0_32
	movq	576(%rsp), %r15
	xorl	%eax, %eax
	.p2align	4
.LBB0_42:
	tzcntq	%r12, %rcx
	xorl	%r10d, %r10d
	movq	1280(%r14,%rcx,8), %rdi
	movq	(%r14,%rcx,8), %rdx
	movq	256(%r14,%rcx,8), %rsi
	movq	(%rbx,%rdi,8), %r8
	movq	8(%rbx,%rdi,8), %r9
	xorq	%rdx, %r8
	xorq	%rsi, %r9
	orq	%r8, %r9
	movq	16(%rbx,%rdi,8), %r8
	movq	%rdx, (%rbx,%rdi,8)
	movq	%rsi, 8(%rbx,%rdi,8)
	movq	%r15, 16(%rbx,%rdi,8)
	xorq	%r15, %r8
	orq	%r9, %r8
	setne	%r10b
	shlxq	%rcx, %r10, %rcx
	orq	%rcx, %rax
	blsrq	%r12, %r12
	jne	.LBB0_42
	movq	384(%rsp), %r9
	testq	%rax, %rax
	je	.LBB0_34
	.p2align	4
.LBB0_43:
	tzcntq	%rax, %rdx
	blsrq	%rax, %rax
	movq	(%r14,%rdx,8), %rsi
	movq	256(%r14,%rdx,8), %rdi
	movq	512(%r14,%rdx,8), %r8
	movq	768(%r14,%rdx,8), %rdx
	movq	%rsi, (%r13,%rbp,8)
	movq	%rdi, 8416(%r13,%rbp,8)
	movq	%r8, 16832(%r13,%rbp,8)
	movq	%rdx, 25248(%r13,%rbp,8)
	leaq	1(%rbp), %rbp
	jne	.LBB0_43
.LBB0_34:
	movq	768(%rsp), %rsi
	addq	448(%rsp), %rsi
	testq	%rbp, %rbp
	jne	.LBB0_35
	jmp	.LBB0_36
	.p2align	4
.LBB0_27:
	vmovdqu64	1664(%rsp), %zmm28
	vmovdqa64	%zmm23, %zmm8
	vpbroadcastq	%r11, %zmm23
	vpbroadcastq	%rdi, %zmm26
	vpbroadcastq	%r10, %zmm27
	movabsq	$.LCPI0_16, %rcx
	vpxord	%xmm25, %xmm25, %xmm25
	xorl	%eax, %eax
	vpxord	%xmm24, %xmm24, %xmm24
	.p2align	4
.LBB0_28:
	vmovdqu64	25248(%r9,%rax,8), %zmm16
	vpxor	%xmm6, %xmm6, %xmm6
	vmovdqu64	(%r9,%rax,8), %zmm0
	vmovdqu64	8416(%r9,%rax,8), %zmm3
	vpandq	%zmm29, %zmm16, %zmm4
	vpsraq	$21, %zmm16, %zmm5
	vpsrlq	$1, %zmm0, %zmm21
	vporq	%zmm5, %zmm4, %zmm5
	vpsubq	%zmm5, %zmm6, %zmm6
	vptestnmq	%zmm6, %zmm4, %k1
	vpblendmq	(%rcx){1to8}, %zmm1, %zmm4 {%k1}
	vpandq	%zmm6, %zmm5, %zmm17
	vpsravq	%zmm4, %zmm17, %zmm5
	vpaddq	%zmm20, %zmm5, %zmm6
	vpopcntq	%zmm6, %zmm6
	vpsravq	%zmm6, %zmm0, %zmm18
	vpsravq	%zmm6, %zmm3, %zmm6
	vpsllq	$3, %zmm6, %zmm6
	vpandq	%zmm30, %zmm6, %zmm6
	vpternlogq	$248, %zmm2, %zmm18, %zmm6
	vpsrlq	$20, %zmm6, %zmm18
	vpsrlq	$40, %zmm6, %zmm19
	vporq	%zmm18, %zmm19, %zmm18
	vpternlogq	$168, %zmm31, %zmm6, %zmm18
	vpmullq	%zmm2, %zmm17, %zmm6
	vpsllq	$21, %zmm17, %zmm17 {%k1}
	vpcmpgtq	%zmm28, %zmm26, %k1
	vpsllvq	%zmm18, %zmm1, %zmm18
	vpcmpneqq	%zmm17, %zmm16, %k0 {%k1}
	vpaddq	%zmm22, %zmm6, %zmm19
	vpsravq	%zmm4, %zmm6, %zmm20
	vpsubq	%zmm6, %zmm8, %zmm22
	vpandq	%zmm0, %zmm6, %zmm7
	vpandnq	%zmm19, %zmm20, %zmm20
	vpsravq	%zmm4, %zmm7, %zmm19
	vpandq	%zmm9, %zmm22, %zmm22
	vpternlogq	$234, %zmm19, %zmm22, %zmm21
	vpxorq	16832(%r9,%rax,8), %zmm18, %zmm19
	vpternlogq	$248, %zmm0, %zmm20, %zmm21
	vpandq	%zmm3, %zmm6, %zmm0
	vpsravq	%zmm4, %zmm0, %zmm0
	vpsrlq	$1, %zmm3, %zmm4
	vmovdqu64	%zmm21, (%r14,%rax,8)
	vpternlogq	$234, %zmm0, %zmm22, %zmm4
	vmovdqu64	832(%rsp), %zmm22
	vpternlogq	$248, %zmm3, %zmm20, %zmm4
	vpaddq	%zmm21, %zmm21, %zmm3
	vpxorq	%zmm21, %zmm3, %zmm3
	vpaddq	%zmm4, %zmm4, %zmm7
	vmovdqu64	%zmm4, 256(%r14,%rax,8)
	vpsraq	$21, %zmm3, %zmm6
	vpsraq	$42, %zmm3, %zmm20
	vporq	%zmm6, %zmm20, %zmm6
	vpopcntq	%zmm19, %zmm18
	vmovdqu64	%zmm19, 512(%r14,%rax,8)
	vpsllvq	%zmm18, %zmm1, %zmm0
	vpsubq	%zmm5, %zmm0, %zmm0
	vpxorq	%zmm4, %zmm7, %zmm5
	vpternlogq	$254, %zmm3, %zmm5, %zmm6
	vpsraq	$21, %zmm5, %zmm3
	vpsraq	$42, %zmm5, %zmm5
	vporq	%zmm5, %zmm3, %zmm3
	vpternlogq	$76, %zmm6, %zmm0, %zmm3
	vpsllq	$3, %zmm21, %zmm6
	vpxorq	%zmm21, %zmm6, %zmm5
	vpsrlq	$21, %zmm5, %zmm6
	vpsraq	$42, %zmm5, %zmm20
	vporq	%zmm6, %zmm20, %zmm6
	vpsllq	$3, %zmm4, %zmm20
	vpxorq	%zmm4, %zmm20, %zmm20
	vpternlogq	$254, %zmm5, %zmm20, %zmm6
	vpsrlq	$21, %zmm20, %zmm5
	vpsraq	$42, %zmm20, %zmm20
	vporq	%zmm20, %zmm5, %zmm5
	vpternlogq	$76, %zmm6, %zmm0, %zmm5
	vpandq	%zmm13, %zmm19, %zmm6
	vpsllq	$21, %zmm5, %zmm0
	vpandq	1856(%rsp), %zmm0, %zmm20
	vpmullq	%zmm12, %zmm21, %zmm5
	vpternlogq	$248, 1792(%rsp), %zmm3, %zmm20
	vpxorq	%zmm16, %zmm17, %zmm3
	vpaddq	%zmm4, %zmm5, %zmm0
	vpsrlq	$32, %zmm19, %zmm4
	vpsraq	$48, %zmm19, %zmm5
	vpmullq	%zmm14, %zmm0, %zmm0
	vpsrlq	$48, %zmm0, %zmm0
	vpandq	%zmm10, %zmm0, %zmm0
	vmovdqu64	%zmm20, 768(%r14,%rax,8)
	vmovdqu64	%zmm0, 1280(%r14,%rax,8)
	vmovdqu64	%zmm3, 1536(%r14,%rax,8)
	vpsrlq	$16, %zmm19, %zmm3
	addq	$8, %rax
	vpandq	%zmm13, %zmm3, %zmm21
	vpternlogq	$254, %zmm5, %zmm4, %zmm3
	vptestnmq	%zmm6, %zmm3, %k2
	vpandq	%zmm13, %zmm4, %zmm3
	vptestmq	%zmm19, %zmm21, %k3
	vptestmq	%zmm6, %zmm6, %k2 {%k2}
	vptestmq	%zmm19, %zmm3, %k4
	vporq	%zmm6, %zmm21, %zmm21 {%k3}
	vporq	%zmm6, %zmm3, %zmm3 {%k4}
	vpmovm2q	%k2, %zmm4
	vptestmq	%zmm5, %zmm6, %k2
	vpsrlq	$63, %zmm4, %zmm4
	vporq	%zmm6, %zmm5, %zmm5 {%k2}
	vporq	%zmm5, %zmm3, %zmm0
	vptestnmq	%zmm21, %zmm0, %k2
	vptestmq	%zmm21, %zmm21, %k2 {%k2}
	vpmovm2q	%k2, %zmm0
	vptestmq	%zmm3, %zmm21, %k2
	vpsubq	%zmm0, %zmm4, %zmm0
	vporq	%zmm21, %zmm3, %zmm3 {%k2}
	vptestmq	%zmm5, %zmm21, %k2
	vporq	%zmm21, %zmm5, %zmm5 {%k2}
	vptestnmq	%zmm3, %zmm5, %k2
	vptestmq	%zmm5, %zmm5, %k3
	vptestmq	%zmm3, %zmm3, %k2 {%k2}
	vpmovm2q	%k3, %zmm3
	vpsubq	%zmm3, %zmm0, %zmm0
	vpmovm2q	%k2, %zmm3
	vpsubq	%zmm3, %zmm0, %zmm0
	vpblendmq	%zmm18, %zmm11, %zmm3 {%k1}
	vpcmpgtq	%zmm0, %zmm27, %k1 {%k1}
	vpminsq	%zmm23, %zmm3, %zmm23
	vpmovm2q	%k0, %zmm3
	vptestmq	%zmm20, %zmm20, %k1 {%k1}
	vpternlogd	$255, %zmm20, %zmm20, %zmm20
	vpmovm2q	%k1, %zmm0
	vpsrlq	$63, %zmm0, %zmm0
	vpsllvq	%zmm28, %zmm0, %zmm0
	vporq	%zmm25, %zmm0, %zmm25
	vpsrlq	$63, %zmm3, %zmm0
	vpsllvq	%zmm28, %zmm0, %zmm0
	vpaddq	%zmm15, %zmm28, %zmm28
	vporq	%zmm24, %zmm0, %zmm24
	cmpq	$32, %rax
	jne	.LBB0_28
	vextracti64x4	$1, %zmm25, %ymm0
	vmovdqu64	1536(%rsp), %zmm28
	vporq	%zmm25, %zmm0, %zmm0
	vmovdqu64	640(%rsp), %zmm25
	vextracti128	$1, %ymm0, %xmm3
	vpor	%xmm0, %xmm3, %xmm0
	vpshufd	$238, %xmm0, %xmm3
	vpor	%xmm0, %xmm3, %xmm0
	vmovq	%xmm0, %r12
	vextracti64x4	$1, %zmm24, %ymm0
	vporq	%zmm24, %zmm0, %zmm0
	vmovdqu64	320(%rsp), %zmm24
	vextracti128	$1, %ymm0, %xmm3
	vpor	%xmm0, %xmm3, %xmm0
	vpshufd	$238, %xmm0, %xmm3
	vpor	%xmm0, %xmm3, %xmm0
	vmovq	%xmm0, %rcx
	vextracti64x4	$1, %zmm23, %ymm0
	vpminsq	%zmm0, %zmm23, %zmm0
	vmovdqa64	%zmm8, %zmm23
	vpxor	%xmm8, %xmm8, %xmm8
	vextracti128	$1, %ymm0, %xmm3
	vpminsq	%xmm3, %xmm0, %xmm0
	vpshufd	$238, %xmm0, %xmm3
	vpminsq	%xmm3, %xmm0, %xmm0
	vmovq	%xmm0, %r11
	movq	184(%rsp), %r13
	movq	704(%rsp), %rbp
	testq	%rcx, %rcx
	jne	.LBB0_40
	jmp	.LBB0_31
	.p2align	4
.LBB0_32:
	movq	384(%rsp), %r9
	movq	768(%rsp), %rsi
	addq	448(%rsp), %rsi
	testq	%rbp, %rbp
	je	.LBB0_36
.LBB0_35:
	cmpq	%r9, %r11
	jg	.LBB0_24
	jmp	.LBB0_36
.LBB0_45:
	movq	$0, 32(%rsp)
.LBB0_46:
	movq	112(%rsp), %rdi
	movabsq	$NRT_decref, %r12
	vzeroupper
	callq	*%r12
	movq	88(%rsp), %rdi
	callq	*%r12
	movq	2024(%rsp), %rdi
	callq	*%r12
	movq	96(%rsp), %rdi
	callq	*%r12
	movq	80(%rsp), %rdi
	callq	*%r12
	movl	$32, %edi
	movl	$32, %esi
	movabsq	$NRT_MemInfo_alloc_aligned, %rax
	callq	*%rax
	testq	%rax, %rax
	je	.LBB0_91
	movq	24(%rax), %r15
	movq	1992(%rsp), %rdi
	movq	%rax, %rbx
	testq	%rdi, %rdi
	je	.LBB0_48
	movq	8(%rsp), %rax
	movabsq	$-9223372036854775808, %r8
	movq	%rdi, %rdx
	notq	%rdx
	movabsq	$-4294967296, %rcx
	movq	(%rax), %rax
	movq	%rax, %rsi
	xorq	%r8, %rsi
	orq	%rdx, %rsi
	je	.LBB0_50
	movq	%rax, %rsi
	orq	%rdi, %rsi
	movq	%rsi, %rdx
	shrq	$32, %rdx
	je	.LBB0_52
	testq	%rcx, %rsi
	je	.LBB0_52
	je	.LBB0_52
	testq	%rdx, %rdx
	je	.LBB0_52
	cqto
	idivq	%rdi
	jmp	.LBB0_57
.LBB0_52:
	xorl	%edx, %edx
	divl	%edi
.LBB0_57:
	movq	%rdx, %rsi
	xorq	%rdi, %rsi
	sets	%sil
	testq	%rdx, %rdx
	setne	%dl
	andb	%sil, %dl
	movzbl	%dl, %edx
	subq	%rdx, %rax
.LBB0_58:
	movq	8(%rsp), %rdx
	movq	%rax, (%r15)
	movq	8(%rdx), %rax
	cmpq	$-1, %rdi
	jne	.LBB0_61
	cmpq	%r8, %rax
	je	.LBB0_60
.LBB0_61:
	movq	%rax, %rsi
	orq	%rdi, %rsi
	movq	%rsi, %rdx
	shrq	$32, %rdx
	je	.LBB0_66
	testq	%rcx, %rsi
	je	.LBB0_66
	je	.LBB0_66
	testq	%rdx, %rdx
	je	.LBB0_66
	cqto
	idivq	%rdi
	jmp	.LBB0_67
.LBB0_66:
	xorl	%edx, %edx
	divl	%edi
.LBB0_67:
	movq	%rdx, %rsi
	xorq	%rdi, %rsi
	sets	%sil
	testq	%rdx, %rdx
	setne	%dl
	andb	%sil, %dl
	movzbl	%dl, %edx
	subq	%rdx, %rax
.LBB0_68:
	movq	8(%rsp), %rdx
	movq	%rax, 8(%r15)
	movq	16(%rdx), %rax
	cmpq	$-1, %rdi
	jne	.LBB0_71
	cmpq	%r8, %rax
	je	.LBB0_70
.LBB0_71:
	movq	%rax, %rsi
	orq	%rdi, %rsi
	movq	%rsi, %rdx
	shrq	$32, %rdx
	je	.LBB0_76
	testq	%rcx, %rsi
	je	.LBB0_76
	je	.LBB0_76
	testq	%rdx, %rdx
	je	.LBB0_76
	cqto
	idivq	%rdi
	jmp	.LBB0_77
.LBB0_76:
	xorl	%edx, %edx
	divl	%edi
.LBB0_77:
	movq	%rdx, %rsi
	xorq	%rdi, %rsi
	sets	%sil
	testq	%rdx, %rdx
	setne	%dl
	andb	%sil, %dl
	movzbl	%dl, %edx
	subq	%rdx, %rax
.LBB0_78:
	movq	8(%rsp), %rdx
	movq	%rax, 16(%r15)
	movq	24(%rdx), %rax
	cmpq	$-1, %rdi
	jne	.LBB0_81
	cmpq	%r8, %rax
	je	.LBB0_80
.LBB0_81:
	movq	%rax, %rsi
	orq	%rdi, %rsi
	movq	%rsi, %rdx
	shrq	$32, %rdx
	je	.LBB0_86
	testq	%rcx, %rsi
	je	.LBB0_86
	je	.LBB0_86
	testq	%rdx, %rdx
	je	.LBB0_86
	cqto
	idivq	%rdi
	jmp	.LBB0_87
.LBB0_86:
	xorl	%edx, %edx
	divl	%edi
.LBB0_87:
	xorq	%rdx, %rdi
	sets	%cl
	testq	%rdx, %rdx
	setne	%dl
	andb	%cl, %dl
	movzbl	%dl, %ecx
	subq	%rcx, %rax
.LBB0_88:
	movq	%rax, 24(%r15)
.LBB0_89:
	movq	72(%rsp), %rdi
	vzeroupper
	callq	*%r12
	movabsq	$numba_gil_ensure, %rax
	leaq	20(%rsp), %rdi
	callq	*%rax
	movabsq	$_ZN08NumbaEnv8__main__6_scoreB2v1B44c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsBAK4JIagIAE5ArrayIhLi2E1C7mutable7alignedE5ArrayIhLi1E1C7mutable7alignedE, %rax
	movq	(%rax), %rax
	testq	%rax, %rax
	je	.LBB0_90
	movq	24(%rax), %rdi
	testq	%rdi, %rdi
	je	.LBB0_95
	movabsq	$PyList_GetItem, %rax
	xorl	%esi, %esi
	callq	*%rax
	movq	%rax, %r14
	jmp	.LBB0_96
.LBB0_95:
	movabsq	$PyExc_RuntimeError, %rdi
	movabsq	$".const.`env.consts` is NULL in `read_const`", %rsi
	movabsq	$PyErr_SetString, %rax
	callq	*%rax
	xorl	%r14d, %r14d
.LBB0_96:
	movabsq	$.const.pickledata.dfbcfdd39fcb26f4d0c680954487b8c0b53bb8a3, %rdi
	movabsq	$.const.pickledata.dfbcfdd39fcb26f4d0c680954487b8c0b53bb8a3.sha1, %rdx
	movabsq	$numba_unpickle, %rax
	movl	$32, %esi
	callq	*%rax
	movabsq	$NRT_adapt_ndarray_to_python_acqref, %r9
	leaq	192(%rsp), %rdi
	movl	$1, %edx
	movl	$1, %ecx
	movq	%rbx, 192(%rsp)
	movq	$0, 200(%rsp)
	movq	$4, 208(%rsp)
	movq	$8, 216(%rsp)
	movq	%r15, 224(%rsp)
	movq	$4, 232(%rsp)
	movq	$8, 240(%rsp)
	movq	%rax, %rsi
	movq	%r14, %r8
	callq	*%r9
	movabsq	$Py_DecRef, %rbp
	movabsq	$PySys_FormatStdout, %r13
	testq	%rax, %rax
	je	.LBB0_98
	movq	%rax, %r14
	movabsq	$PyObject_Str, %rax
	movq	%r14, %rdi
	callq	*%rax
	movq	%rax, %r15
	movabsq	$PyUnicode_AsUTF8, %rax
	movq	%r15, %rdi
	callq	*%rax
	movabsq	$".const.%s", %rdi
	movq	%rax, %rsi
	xorl	%eax, %eax
	callq	*%r13
	movq	%r15, %rdi
	callq	*%rbp
.LBB0_99:
	movq	%r14, %rdi
	callq	*%rbp
	movabsq	$".const.\n", %rdi
	xorl	%eax, %eax
	xorl	%ebp, %ebp
	callq	*%r13
	movabsq	$numba_gil_release, %rax
	leaq	20(%rsp), %rdi
	callq	*%rax
	movq	%rbx, %rdi
	callq	*%r12
	movq	104(%rsp), %rax
	movq	32(%rsp), %rcx
	movq	%rcx, (%rax)
.LBB0_100:
	movl	%ebp, %eax
	addq	$1928, %rsp
	.cfi_def_cfa_offset 56
	popq	%rbx
	.cfi_def_cfa_offset 48
	popq	%r12
	.cfi_def_cfa_offset 40
	popq	%r13
	.cfi_def_cfa_offset 32
	popq	%r14
	.cfi_def_cfa_offset 24
	popq	%r15
	.cfi_def_cfa_offset 16
	popq	%rbp
	.cfi_def_cfa_offset 8
	retq
.LBB0_4:
	.cfi_def_cfa_offset 1984
	movabsq	$.const.picklebuf.ba289d81f05c7020f3477c15734804df65abe209, %rax
	movl	$1, %ebp
	movq	%rax, (%r14)
	jmp	.LBB0_100
.LBB0_91:
	movabsq	$.const.picklebuf.ba289d81f05c7020f3477c15734804df65abe209.22, %rax
	jmp	.LBB0_92
.LBB0_48:
	vpxor	%xmm0, %xmm0, %xmm0
	vmovdqu	%ymm0, (%r15)
	jmp	.LBB0_89
.LBB0_90:
	movabsq	$.const.picklebuf.f53826f698095954e2be600a6fc9f5e6d1e87aa3, %rax
.LBB0_92:
	movq	48(%rsp), %rcx
	movl	$1, %ebp
	movq	%rax, (%rcx)
	jmp	.LBB0_100
.LBB0_60:
	xorl	%eax, %eax
	jmp	.LBB0_68
.LBB0_70:
	xorl	%eax, %eax
	jmp	.LBB0_78
.LBB0_80:
	xorl	%eax, %eax
	jmp	.LBB0_88
.LBB0_50:
	xorl	%eax, %eax
	jmp	.LBB0_58
.LBB0_98:
	movabsq	$".const.the print() function", %rdi
	movabsq	$PyUnicode_FromString, %rax
	callq	*%rax
	movabsq	$PyErr_WriteUnraisable, %r15
	movq	%rax, %r14
	movq	%r14, %rdi
	callq	*%r15
	jmp	.LBB0_99
.Lfunc_end0:
	.size	_ZN8__main__6_scoreB2v1B44c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsBAK4JIagIAE5ArrayIhLi2E1C7mutable7alignedE5ArrayIhLi1E1C7mutable7alignedE, .Lfunc_end0-_ZN8__main__6_scoreB2v1B44c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsBAK4JIagIAE5ArrayIhLi2E1C7mutable7alignedE5ArrayIhLi1E1C7mutable7alignedE
	.cfi_endproc

	.globl	_ZN7cpython8__main__6_scoreB2v1B44c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsBAK4JIagIAE5ArrayIhLi2E1C7mutable7alignedE5ArrayIhLi1E1C7mutable7alignedE
	.p2align	4
	.type	_ZN7cpython8__main__6_scoreB2v1B44c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsBAK4JIagIAE5ArrayIhLi2E1C7mutable7alignedE5ArrayIhLi1E1C7mutable7alignedE,@function
_ZN7cpython8__main__6_scoreB2v1B44c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsBAK4JIagIAE5ArrayIhLi2E1C7mutable7alignedE5ArrayIhLi1E1C7mutable7alignedE:
	.cfi_startproc
	pushq	%rbp
	.cfi_def_cfa_offset 16
	pushq	%r15
	.cfi_def_cfa_offset 24
	pushq	%r14
	.cfi_def_cfa_offset 32
	pushq	%r13
	.cfi_def_cfa_offset 40
	pushq	%r12
	.cfi_def_cfa_offset 48
	pushq	%rbx
	.cfi_def_cfa_offset 56
	subq	$264, %rsp
	.cfi_def_cfa_offset 320
	.cfi_offset %rbx, -56
	.cfi_offset %r12, -48
	.cfi_offset %r13, -40
	.cfi_offset %r14, -32
	.cfi_offset %r15, -24
	.cfi_offset %rbp, -16
	movq	%rsi, %rdi
	movabsq	$.const._score, %rsi
	movabsq	$PyArg_UnpackTuple, %r10
	leaq	120(%rsp), %r8
	leaq	112(%rsp), %r9
	movl	$2, %edx
	movl	$2, %ecx
	xorl	%eax, %eax
	callq	*%r10
	movq	$0, 96(%rsp)
	testl	%eax, %eax
	je	.LBB1_1
	movabsq	$_ZN08NumbaEnv8__main__6_scoreB2v1B44c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsBAK4JIagIAE5ArrayIhLi2E1C7mutable7alignedE5ArrayIhLi1E1C7mutable7alignedE, %rax
	cmpq	$0, (%rax)
	je	.LBB1_4
	movq	120(%rsp), %rdi
	movabsq	$NRT_adapt_ndarray_from_python, %r14
	leaq	128(%rsp), %rsi
	vxorps	%xmm0, %xmm0, %xmm0
	vmovups	%zmm0, 128(%rsp)
	movq	$0, 192(%rsp)
	vzeroupper
	callq	*%r14
	cmpq	$1, 152(%rsp)
	setne	%cl
	testl	%eax, %eax
	setne	%bl
	orb	%cl, %bl
	cmpb	$1, %bl
	je	.LBB1_7
	testb	%bl, %bl
	jne	.LBB1_1
.LBB1_9:
	movq	112(%rsp), %rdi
	movq	128(%rsp), %rbx
	movq	160(%rsp), %r15
	movq	168(%rsp), %r13
	movq	176(%rsp), %rbp
	leaq	208(%rsp), %rsi
	vxorps	%xmm0, %xmm0, %xmm0
	vmovups	%ymm0, 208(%rsp)
	vmovups	%ymm0, 232(%rsp)
	vzeroupper
	callq	*%r14
	testl	%eax, %eax
	jne	.LBB1_11
	cmpq	$1, 232(%rsp)
	jne	.LBB1_11
	movq	240(%rsp), %rax
	movq	208(%rsp), %r12
	leaq	104(%rsp), %rdi
	leaq	96(%rsp), %rsi
	movq	$0, 104(%rsp)
	movq	%rbp, 16(%rsp)
	movq	%r13, 8(%rsp)
	movq	%r15, (%rsp)
	movq	%rbx, %rdx
	movq	%rax, 72(%rsp)
	movabsq	$_ZN8__main__6_scoreB2v1B44c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsBAK4JIagIAE5ArrayIhLi2E1C7mutable7alignedE5ArrayIhLi1E1C7mutable7alignedE, %rax
	movq	%r12, 40(%rsp)
	callq	*%rax
	movq	96(%rsp), %r14
	movq	104(%rsp), %r15
	movabsq	$NRT_decref, %r13
	movq	%rbx, %rdi
	movl	%eax, %ebp
	callq	*%r13
	movq	%r12, %rdi
	callq	*%r13
	testl	%ebp, %ebp
	jne	.LBB1_14
	movabsq	$PyLong_FromLongLong, %rax
	movq	%r15, %rdi
	callq	*%rax
.LBB1_2:
	addq	$264, %rsp
	.cfi_def_cfa_offset 56
	popq	%rbx
	.cfi_def_cfa_offset 48
	popq	%r12
	.cfi_def_cfa_offset 40
	popq	%r13
	.cfi_def_cfa_offset 32
	popq	%r14
	.cfi_def_cfa_offset 24
	popq	%r15
	.cfi_def_cfa_offset 16
	popq	%rbp
	.cfi_def_cfa_offset 8
	retq
.LBB1_14:
	.cfi_def_cfa_offset 320
	movabsq	$PyErr_Clear, %rax
	callq	*%rax
	movl	8(%r14), %esi
	movq	(%r14), %rdi
	cmpl	$0, 32(%r14)
	jle	.LBB1_17
	movslq	%esi, %rsi
	movabsq	$PyBytes_FromStringAndSize, %rax
	callq	*%rax
	movq	16(%r14), %rdi
	movq	%rax, %rbx
	callq	*24(%r14)
	testq	%rax, %rax
	je	.LBB1_16
	movabsq	$numba_runtime_build_excinfo_struct, %rcx
	movq	%rbx, %rdi
	movq	%rax, %rsi
	callq	*%rcx
	movabsq	$NRT_Free, %r15
	movq	%r14, %rdi
	movq	%rax, %rbx
	callq	*%r15
	jmp	.LBB1_18
.LBB1_4:
	movabsq	$PyExc_RuntimeError, %rdi
	movabsq	$".const.missing Environment: _ZN08NumbaEnv8__main__6_scoreB2v1B44c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsBAK4JIagIAE5ArrayIhLi2E1C7mutable7alignedE5ArrayIhLi1E1C7mutable7alignedE", %rsi
.LBB1_5:
	movabsq	$PyErr_SetString, %rax
	callq	*%rax
	jmp	.LBB1_1
.LBB1_7:
	movabsq	$PyExc_TypeError, %rdi
	movabsq	$".const.can't unbox array from PyObject into native value.  The object maybe of a different type", %rsi
	movabsq	$PyErr_SetString, %rax
	callq	*%rax
	testb	%bl, %bl
	je	.LBB1_9
	jmp	.LBB1_1
.LBB1_11:
	movabsq	$PyExc_TypeError, %rdi
	movabsq	$".const.can't unbox array from PyObject into native value.  The object maybe of a different type", %rsi
	movabsq	$PyErr_SetString, %rax
	callq	*%rax
	movabsq	$NRT_decref, %rax
	jmp	.LBB1_20
.LBB1_17:
	movq	16(%r14), %rdx
	movabsq	$numba_unpickle, %rax
	callq	*%rax
	movq	%rax, %rbx
.LBB1_18:
	testq	%rbx, %rbx
	je	.LBB1_1
	movabsq	$numba_do_raise, %rax
.LBB1_20:
	movq	%rbx, %rdi
	callq	*%rax
.LBB1_1:
	xorl	%eax, %eax
	jmp	.LBB1_2
.LBB1_16:
	movabsq	$PyExc_RuntimeError, %rdi
	movabsq	$".const.Error creating Python tuple from runtime exception arguments", %rsi
	jmp	.LBB1_5
.Lfunc_end1:
	.size	_ZN7cpython8__main__6_scoreB2v1B44c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsBAK4JIagIAE5ArrayIhLi2E1C7mutable7alignedE5ArrayIhLi1E1C7mutable7alignedE, .Lfunc_end1-_ZN7cpython8__main__6_scoreB2v1B44c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsBAK4JIagIAE5ArrayIhLi2E1C7mutable7alignedE5ArrayIhLi1E1C7mutable7alignedE
	.cfi_endproc

	.globl	cfunc._ZN8__main__6_scoreB2v1B44c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsBAK4JIagIAE5ArrayIhLi2E1C7mutable7alignedE5ArrayIhLi1E1C7mutable7alignedE
	.p2align	4
	.type	cfunc._ZN8__main__6_scoreB2v1B44c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsBAK4JIagIAE5ArrayIhLi2E1C7mutable7alignedE5ArrayIhLi1E1C7mutable7alignedE,@function
cfunc._ZN8__main__6_scoreB2v1B44c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsBAK4JIagIAE5ArrayIhLi2E1C7mutable7alignedE5ArrayIhLi1E1C7mutable7alignedE:
	.cfi_startproc
	pushq	%r15
	.cfi_def_cfa_offset 16
	pushq	%r14
	.cfi_def_cfa_offset 24
	pushq	%rbx
	.cfi_def_cfa_offset 32
	subq	$128, %rsp
	.cfi_def_cfa_offset 160
	.cfi_offset %rbx, -32
	.cfi_offset %r14, -24
	.cfi_offset %r15, -16
	movq	160(%rsp), %rax
	movq	216(%rsp), %rsi
	movq	184(%rsp), %rcx
	movq	%rdi, %rdx
	leaq	120(%rsp), %rdi
	movq	$0, 120(%rsp)
	movq	$0, 112(%rsp)
	movq	%r9, 8(%rsp)
	movq	%r8, (%rsp)
	movq	%rsi, 72(%rsp)
	movq	%rax, 16(%rsp)
	movabsq	$_ZN8__main__6_scoreB2v1B44c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsBAK4JIagIAE5ArrayIhLi2E1C7mutable7alignedE5ArrayIhLi1E1C7mutable7alignedE, %rax
	leaq	112(%rsp), %rsi
	movq	%rcx, 40(%rsp)
	callq	*%rax
	movl	%eax, %ecx
	movq	112(%rsp), %rbx
	movq	120(%rsp), %rax
	movl	$0, 108(%rsp)
	testl	%ecx, %ecx
	jne	.LBB2_1
.LBB2_7:
	addq	$128, %rsp
	.cfi_def_cfa_offset 32
	popq	%rbx
	.cfi_def_cfa_offset 24
	popq	%r14
	.cfi_def_cfa_offset 16
	popq	%r15
	.cfi_def_cfa_offset 8
	retq
.LBB2_1:
	.cfi_def_cfa_offset 160
	movabsq	$numba_gil_ensure, %r14
	leaq	108(%rsp), %rdi
	movq	%rax, %r15
	callq	*%r14
	movabsq	$PyErr_Clear, %rax
	callq	*%rax
	movl	8(%rbx), %esi
	movq	(%rbx), %rdi
	cmpl	$0, 32(%rbx)
	jle	.LBB2_4
	movslq	%esi, %rsi
	movabsq	$PyBytes_FromStringAndSize, %rax
	callq	*%rax
	movq	16(%rbx), %rdi
	movq	%rax, %r14
	callq	*24(%rbx)
	testq	%rax, %rax
	je	.LBB2_3
	movabsq	$numba_runtime_build_excinfo_struct, %rcx
	movq	%r14, %rdi
	movq	%rax, %rsi
	callq	*%rcx
	movq	%rax, %r14
	movabsq	$NRT_Free, %rax
	movq	%rbx, %rdi
	callq	*%rax
	jmp	.LBB2_5
.LBB2_4:
	movq	16(%rbx), %rdx
	movabsq	$numba_unpickle, %rax
	callq	*%rax
	movq	%rax, %r14
.LBB2_5:
	testq	%r14, %r14
	je	.LBB2_6
	movabsq	$numba_do_raise, %rax
	movq	%r14, %rdi
	callq	*%rax
.LBB2_6:
	movabsq	$".const.<numba.core.cpu.CPUContext>", %rdi
	movabsq	$PyUnicode_FromString, %rax
	callq	*%rax
	movabsq	$PyErr_WriteUnraisable, %r14
	movq	%rax, %rbx
	movq	%rbx, %rdi
	callq	*%r14
	movabsq	$Py_DecRef, %rax
	movq	%rbx, %rdi
	callq	*%rax
	movabsq	$numba_gil_release, %rax
	leaq	108(%rsp), %rdi
	callq	*%rax
	movq	%r15, %rax
	jmp	.LBB2_7
.LBB2_3:
	movabsq	$PyExc_RuntimeError, %rdi
	movabsq	$".const.Error creating Python tuple from runtime exception arguments.1", %rsi
	movabsq	$PyErr_SetString, %rax
	callq	*%rax
	xorl	%eax, %eax
	jmp	.LBB2_7
.Lfunc_end2:
	.size	cfunc._ZN8__main__6_scoreB2v1B44c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsBAK4JIagIAE5ArrayIhLi2E1C7mutable7alignedE5ArrayIhLi1E1C7mutable7alignedE, .Lfunc_end2-cfunc._ZN8__main__6_scoreB2v1B44c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsBAK4JIagIAE5ArrayIhLi2E1C7mutable7alignedE5ArrayIhLi1E1C7mutable7alignedE
	.cfi_endproc

	.weak	NRT_incref
	.p2align	4
	.type	NRT_incref,@function
NRT_incref:
	testq	%rdi, %rdi
	je	.LBB3_2
	lock		incq	(%rdi)
.LBB3_2:
	retq
.Lfunc_end3:
	.size	NRT_incref, .Lfunc_end3-NRT_incref

	.weak	NRT_decref
	.p2align	4
	.type	NRT_decref,@function
NRT_decref:
	.cfi_startproc
	testq	%rdi, %rdi
	je	.LBB4_2
	#MEMBARRIER
	lock		decq	(%rdi)
	je	.LBB4_3
.LBB4_2:
	retq
.LBB4_3:
	movabsq	$NRT_MemInfo_call_dtor, %rax
	#MEMBARRIER
	jmpq	*%rax
.Lfunc_end4:
	.size	NRT_decref, .Lfunc_end4-NRT_decref
	.cfi_endproc

	.type	.const.pickledata.f53826f698095954e2be600a6fc9f5e6d1e87aa3,@object
	.section	.lrodata,"al",@progbits
	.p2align	4, 0x0
.const.pickledata.f53826f698095954e2be600a6fc9f5e6d1e87aa3:
	.ascii	"\200\004\225\311\000\000\000\000\000\000\000\214\bbuiltins\224\214\fRuntimeError\224\223\224\214\244missing Environment: _ZN08NumbaEnv8__main__6_scoreB2v1B44c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsBAK4JIagIAE5ArrayIhLi2E1C7mutable7alignedE5ArrayIhLi1E1C7mutable7alignedE\224\205\224N\207\224."
	.size	.const.pickledata.f53826f698095954e2be600a6fc9f5e6d1e87aa3, 212

	.type	.const.pickledata.f53826f698095954e2be600a6fc9f5e6d1e87aa3.sha1,@object
	.p2align	4, 0x0
.const.pickledata.f53826f698095954e2be600a6fc9f5e6d1e87aa3.sha1:
	.ascii	"\3658&\366\230\tYT\342\276`\no\311\365\346\321\350z\243"
	.size	.const.pickledata.f53826f698095954e2be600a6fc9f5e6d1e87aa3.sha1, 20

	.type	.const.picklebuf.f53826f698095954e2be600a6fc9f5e6d1e87aa3,@object
	.p2align	4, 0x0
.const.picklebuf.f53826f698095954e2be600a6fc9f5e6d1e87aa3:
	.quad	.const.pickledata.f53826f698095954e2be600a6fc9f5e6d1e87aa3
	.long	212
	.zero	4
	.quad	.const.pickledata.f53826f698095954e2be600a6fc9f5e6d1e87aa3.sha1
	.quad	0
	.long	0
	.zero	4
	.size	.const.picklebuf.f53826f698095954e2be600a6fc9f5e6d1e87aa3, 40

	.type	".const.`env.consts` is NULL in `read_const`",@object
	.p2align	4, 0x0
".const.`env.consts` is NULL in `read_const`":
	.asciz	"`env.consts` is NULL in `read_const`"
	.size	".const.`env.consts` is NULL in `read_const`", 37

	.type	.const.pickledata.dfbcfdd39fcb26f4d0c680954487b8c0b53bb8a3,@object
	.p2align	4, 0x0
.const.pickledata.dfbcfdd39fcb26f4d0c680954487b8c0b53bb8a3:
	.ascii	"\200\004\225\025\000\000\000\000\000\000\000\214\005numpy\224\214\007ndarray\224\223\224."
	.size	.const.pickledata.dfbcfdd39fcb26f4d0c680954487b8c0b53bb8a3, 32

	.type	.const.pickledata.dfbcfdd39fcb26f4d0c680954487b8c0b53bb8a3.sha1,@object
	.p2align	4, 0x0
.const.pickledata.dfbcfdd39fcb26f4d0c680954487b8c0b53bb8a3.sha1:
	.ascii	"\337\274\375\323\237\313&\364\320\306\200\225D\207\270\300\265;\270\243"
	.size	.const.pickledata.dfbcfdd39fcb26f4d0c680954487b8c0b53bb8a3.sha1, 20

	.type	".const.%s",@object
".const.%s":
	.asciz	"%s"
	.size	".const.%s", 3

	.type	".const.the print() function",@object
	.p2align	4, 0x0
".const.the print() function":
	.asciz	"the print() function"
	.size	".const.the print() function", 21

	.type	".const.\n",@object
".const.\n":
	.asciz	"\n"
	.size	".const.\n", 2

	.type	.const._score,@object
.const._score:
	.asciz	"_score"
	.size	.const._score, 7

	.type	_ZN08NumbaEnv8__main__6_scoreB2v1B44c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsBAK4JIagIAE5ArrayIhLi2E1C7mutable7alignedE5ArrayIhLi1E1C7mutable7alignedE,@object
	.comm	_ZN08NumbaEnv8__main__6_scoreB2v1B44c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsBAK4JIagIAE5ArrayIhLi2E1C7mutable7alignedE5ArrayIhLi1E1C7mutable7alignedE,8,8
	.type	".const.missing Environment: _ZN08NumbaEnv8__main__6_scoreB2v1B44c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsBAK4JIagIAE5ArrayIhLi2E1C7mutable7alignedE5ArrayIhLi1E1C7mutable7alignedE",@object
	.p2align	4, 0x0
".const.missing Environment: _ZN08NumbaEnv8__main__6_scoreB2v1B44c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsBAK4JIagIAE5ArrayIhLi2E1C7mutable7alignedE5ArrayIhLi1E1C7mutable7alignedE":
	.asciz	"missing Environment: _ZN08NumbaEnv8__main__6_scoreB2v1B44c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsBAK4JIagIAE5ArrayIhLi2E1C7mutable7alignedE5ArrayIhLi1E1C7mutable7alignedE"
	.size	".const.missing Environment: _ZN08NumbaEnv8__main__6_scoreB2v1B44c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsBAK4JIagIAE5ArrayIhLi2E1C7mutable7alignedE5ArrayIhLi1E1C7mutable7alignedE", 165

	.type	".const.can't unbox array from PyObject into native value.  The object maybe of a different type",@object
	.p2align	4, 0x0
".const.can't unbox array from PyObject into native value.  The object maybe of a different type":
	.asciz	"can't unbox array from PyObject into native value.  The object maybe of a different type"
	.size	".const.can't unbox array from PyObject into native value.  The object maybe of a different type", 89

	.type	".const.Error creating Python tuple from runtime exception arguments",@object
	.p2align	4, 0x0
".const.Error creating Python tuple from runtime exception arguments":
	.asciz	"Error creating Python tuple from runtime exception arguments"
	.size	".const.Error creating Python tuple from runtime exception arguments", 61

	.type	".const.Error creating Python tuple from runtime exception arguments.1",@object
	.p2align	4, 0x0
".const.Error creating Python tuple from runtime exception arguments.1":
	.asciz	"Error creating Python tuple from runtime exception arguments"
	.size	".const.Error creating Python tuple from runtime exception arguments.1", 61

	.type	".const.<numba.core.cpu.CPUContext>",@object
	.p2align	4, 0x0
".const.<numba.core.cpu.CPUContext>":
	.asciz	"<numba.core.cpu.CPUContext>"
	.size	".const.<numba.core.cpu.CPUContext>", 28

	.type	_ZN08NumbaEnv5numba2np8arrayobj11ol_np_zeros12_3clocals_3e4implB2v2B54c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsBAw4hWqFpgsIBZmgA_3dEx16class_28int64_29,@object
	.comm	_ZN08NumbaEnv5numba2np8arrayobj11ol_np_zeros12_3clocals_3e4implB2v2B54c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsBAw4hWqFpgsIBZmgA_3dEx16class_28int64_29,8,8
	.type	_ZN08NumbaEnv5numba2np8arrayobj11ol_np_empty12_3clocals_3e4implB2v3B54c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsBAw4hWqFpgsIBZmgA_3dEx16class_28int64_29,@object
	.comm	_ZN08NumbaEnv5numba2np8arrayobj11ol_np_empty12_3clocals_3e4implB2v3B54c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsBAw4hWqFpgsIBZmgA_3dEx16class_28int64_29,8,8
	.type	.const.pickledata.ba289d81f05c7020f3477c15734804df65abe209,@object
	.p2align	4, 0x0
.const.pickledata.ba289d81f05c7020f3477c15734804df65abe209:
	.ascii	"\200\004\225K\000\000\000\000\000\000\000\214\bbuiltins\224\214\013MemoryError\224\223\224\214'Allocation failed (probably too large).\224\205\224N\207\224."
	.size	.const.pickledata.ba289d81f05c7020f3477c15734804df65abe209, 86

	.type	.const.pickledata.ba289d81f05c7020f3477c15734804df65abe209.sha1,@object
	.p2align	4, 0x0
.const.pickledata.ba289d81f05c7020f3477c15734804df65abe209.sha1:
	.ascii	"\272(\235\201\360\\p \363G|\025sH\004\337e\253\342\t"
	.size	.const.pickledata.ba289d81f05c7020f3477c15734804df65abe209.sha1, 20

	.type	.const.picklebuf.ba289d81f05c7020f3477c15734804df65abe209,@object
	.p2align	4, 0x0
.const.picklebuf.ba289d81f05c7020f3477c15734804df65abe209:
	.quad	.const.pickledata.ba289d81f05c7020f3477c15734804df65abe209
	.long	86
	.zero	4
	.quad	.const.pickledata.ba289d81f05c7020f3477c15734804df65abe209.sha1
	.quad	0
	.long	0
	.zero	4
	.size	.const.picklebuf.ba289d81f05c7020f3477c15734804df65abe209, 40

	.type	_ZN08NumbaEnv5numba2np8arrayobj18ol_array_zero_fill12_3clocals_3e4implB2v6B54c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsBAw4hWqFpgsIBZmgA_3dE5ArrayIxLi1E1C7mutable7alignedE,@object
	.comm	_ZN08NumbaEnv5numba2np8arrayobj18ol_array_zero_fill12_3clocals_3e4implB2v6B54c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsBAw4hWqFpgsIBZmgA_3dE5ArrayIxLi1E1C7mutable7alignedE,8,8
	.type	_ZN08NumbaEnv8__main__13_fewest_pilesB3v41B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dE5ArrayIhLi1E1C7mutable7alignedE5ArrayIxLi1E1C7mutable7alignedE5ArrayIxLi1E1C7mutable7alignedE5ArrayIxLi1E1C7mutable7alignedExx,@object
	.comm	_ZN08NumbaEnv8__main__13_fewest_pilesB3v41B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dE5ArrayIhLi1E1C7mutable7alignedE5ArrayIxLi1E1C7mutable7alignedE5ArrayIxLi1E1C7mutable7alignedE5ArrayIxLi1E1C7mutable7alignedExx,8,8
	.type	_ZN08NumbaEnv8__main__7_groupsB3v34B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dEx,@object
	.comm	_ZN08NumbaEnv8__main__7_groupsB3v34B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dEx,8,8
	.type	_ZN08NumbaEnv8__main__7_joinedB2v9B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dExx,@object
	.comm	_ZN08NumbaEnv8__main__7_joinedB2v9B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dExx,8,8
	.type	_ZN08NumbaEnv8__main__6_movesB3v38B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dExxx23Literal_5bint_5d_281_29,@object
	.comm	_ZN08NumbaEnv8__main__6_movesB3v38B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dExxx23Literal_5bint_5d_281_29,8,8
	.type	_ZN08NumbaEnv8__main__4_putB3v39B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dE5ArrayIxLi1E1C7mutable7alignedE23Literal_5bint_5d_280_29xxxx,@object
	.comm	_ZN08NumbaEnv8__main__4_putB3v39B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dE5ArrayIxLi1E1C7mutable7alignedE23Literal_5bint_5d_280_29xxxx,8,8
	.type	_ZN08NumbaEnv8__main__2_sB3v14B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dE23Literal_5bint_5d_280_2923Literal_5bint_5d_280_29,@object
	.comm	_ZN08NumbaEnv8__main__2_sB3v14B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dE23Literal_5bint_5d_280_2923Literal_5bint_5d_280_29,8,8
	.type	_ZN08NumbaEnv8__main__2_sB3v15B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dE23Literal_5bint_5d_281_2923Literal_5bint_5d_280_29,@object
	.comm	_ZN08NumbaEnv8__main__2_sB3v15B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dE23Literal_5bint_5d_281_2923Literal_5bint_5d_280_29,8,8
	.type	_ZN08NumbaEnv8__main__2_sB3v16B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dE23Literal_5bint_5d_282_2923Literal_5bint_5d_280_29,@object
	.comm	_ZN08NumbaEnv8__main__2_sB3v16B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dE23Literal_5bint_5d_282_2923Literal_5bint_5d_280_29,8,8
	.type	_ZN08NumbaEnv8__main__2_sB3v17B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dE23Literal_5bint_5d_283_2923Literal_5bint_5d_280_29,@object
	.comm	_ZN08NumbaEnv8__main__2_sB3v17B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dE23Literal_5bint_5d_283_2923Literal_5bint_5d_280_29,8,8
	.type	_ZN08NumbaEnv5numba7cpython8builtins6ol_max12_3clocals_3e4implB3v18B54c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBFmRIMlNAE_3dE15StarArgUniTupleIxLi2EE,@object
	.comm	_ZN08NumbaEnv5numba7cpython8builtins6ol_max12_3clocals_3e4implB3v18B54c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBFmRIMlNAE_3dE15StarArgUniTupleIxLi2EE,8,8
	.type	_ZN08NumbaEnv5numba7cpython8builtins6ol_min12_3clocals_3e4implB3v19B54c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBFmRIMlNAE_3dE15StarArgUniTupleIxLi2EE,@object
	.comm	_ZN08NumbaEnv5numba7cpython8builtins6ol_min12_3clocals_3e4implB3v19B54c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBFmRIMlNAE_3dE15StarArgUniTupleIxLi2EE,8,8
	.type	_ZN08NumbaEnv8__main__6_movedB3v24B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dExxx,@object
	.comm	_ZN08NumbaEnv8__main__6_movedB3v24B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dExxx,8,8
	.type	_ZN08NumbaEnv8__main__2_nB3v25B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dE23Literal_5bint_5d_280_29x,@object
	.comm	_ZN08NumbaEnv8__main__2_nB3v25B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dE23Literal_5bint_5d_280_29x,8,8
	.type	_ZN08NumbaEnv8__main__2_nB3v26B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dE23Literal_5bint_5d_281_29x,@object
	.comm	_ZN08NumbaEnv8__main__2_nB3v26B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dE23Literal_5bint_5d_281_29x,8,8
	.type	_ZN08NumbaEnv8__main__2_nB3v27B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dE23Literal_5bint_5d_282_29x,@object
	.comm	_ZN08NumbaEnv8__main__2_nB3v27B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dE23Literal_5bint_5d_282_29x,8,8
	.type	_ZN08NumbaEnv8__main__6_movesB3v28B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dExxxx,@object
	.comm	_ZN08NumbaEnv8__main__6_movesB3v28B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dExxxx,8,8
	.type	_ZN08NumbaEnv8__main__9_matchingB3v29B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dExx23Literal_5bint_5d_281_29,@object
	.comm	_ZN08NumbaEnv8__main__9_matchingB3v29B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dExx23Literal_5bint_5d_281_29,8,8
	.type	_ZN08NumbaEnv8__main__9_matchingB3v30B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dExx23Literal_5bint_5d_283_29,@object
	.comm	_ZN08NumbaEnv8__main__9_matchingB3v30B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dExx23Literal_5bint_5d_283_29,8,8
	.type	_ZN08NumbaEnv8__main__2_nB3v31B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dE23Literal_5bint_5d_283_29x,@object
	.comm	_ZN08NumbaEnv8__main__2_nB3v31B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dE23Literal_5bint_5d_283_29x,8,8
	.type	_ZN08NumbaEnv8__main__2_nB3v32B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dE23Literal_5bint_5d_285_29x,@object
	.comm	_ZN08NumbaEnv8__main__2_nB3v32B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dE23Literal_5bint_5d_285_29x,8,8
	.type	_ZN08NumbaEnv8__main__2_nB3v33B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dE23Literal_5bint_5d_286_29x,@object
	.comm	_ZN08NumbaEnv8__main__2_nB3v33B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dE23Literal_5bint_5d_286_29x,8,8
	.type	_ZN08NumbaEnv8__main__4_putB3v35B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dE5ArrayIxLi1E1C7mutable7alignedExxxxx,@object
	.comm	_ZN08NumbaEnv8__main__4_putB3v35B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dE5ArrayIxLi1E1C7mutable7alignedExxxxx,8,8
	.type	_ZN08NumbaEnv8__main__2_sB3v20B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dE23Literal_5bint_5d_280_29x,@object
	.comm	_ZN08NumbaEnv8__main__2_sB3v20B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dE23Literal_5bint_5d_280_29x,8,8
	.type	_ZN08NumbaEnv8__main__2_sB3v21B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dE23Literal_5bint_5d_281_29x,@object
	.comm	_ZN08NumbaEnv8__main__2_sB3v21B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dE23Literal_5bint_5d_281_29x,8,8
	.type	_ZN08NumbaEnv8__main__2_sB3v22B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dE23Literal_5bint_5d_282_29x,@object
	.comm	_ZN08NumbaEnv8__main__2_sB3v22B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dE23Literal_5bint_5d_282_29x,8,8
	.type	_ZN08NumbaEnv8__main__2_sB3v23B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dE23Literal_5bint_5d_283_29x,@object
	.comm	_ZN08NumbaEnv8__main__2_sB3v23B66c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsCAQUQzVBF6jCIJo8Y_2fWEITAA_3d_3dE23Literal_5bint_5d_283_29x,8,8
	.type	_ZN08NumbaEnv5numba7cpython8builtins6ol_min12_3clocals_3e4implB3v40B54c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsBAw4hWqFpgsIBZmgA_3dE15StarArgUniTupleIxLi2EE,@object
	.comm	_ZN08NumbaEnv5numba7cpython8builtins6ol_min12_3clocals_3e4implB3v40B54c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsBAw4hWqFpgsIBZmgA_3dE15StarArgUniTupleIxLi2EE,8,8
	.type	_ZN08NumbaEnv13_3cdynamic_3e33__numba_array_expr_0x7fadc2e26790B3v42B72c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsBAQ4s_2fqEpEUkESQI1_2bmEQRxHRNAA_3d_3dExx,@object
	.comm	_ZN08NumbaEnv13_3cdynamic_3e33__numba_array_expr_0x7fadc2e26790B3v42B72c8tJTIeFIjxB2IKSgI4CrvQCk0Z4yRYcWsBAQ4s_2fqEpEUkESQI1_2bmEQRxHRNAA_3d_3dExx,8,8
	.type	_ZN08NumbaEnv5numba2np7npyimpl15_broadcast_ontoB3v43B42c8tJTC_2fWQA93W1AaAIYBPIqRBFCjDSZRVAJmaQIAEx8int64_2ax8int64_2a,@object
	.comm	_ZN08NumbaEnv5numba2np7npyimpl15_broadcast_ontoB3v43B42c8tJTC_2fWQA93W1AaAIYBPIqRBFCjDSZRVAJmaQIAEx8int64_2ax8int64_2a,8,8
	.type	_ZN08NumbaEnv5numba2np8arrayobj15_call_allocatorB2v4B42c8tJTC_2fWQA93W1AaAIYBPIqRBFCjDSZRVAJmaQIAEN29typeref_5b_3cclass_20_27numba4core5types8npytypes14Array_27_3e_5dExj,@object
	.comm	_ZN08NumbaEnv5numba2np8arrayobj15_call_allocatorB2v4B42c8tJTC_2fWQA93W1AaAIYBPIqRBFCjDSZRVAJmaQIAEN29typeref_5b_3cclass_20_27numba4core5types8npytypes14Array_27_3e_5dExj,8,8
	.type	_ZN08NumbaEnv5numba2np8arrayobj18_ol_array_allocate12_3clocals_3e4implB2v5B42c8tJTIeFIjxB2IKSgI4CrvQClcaMQ5hEEUSJJgA_3dEN29typeref_5b_3cclass_20_27numba4core5types8npytypes14Array_27_3e_5dExj,@object
	.comm	_ZN08NumbaEnv5numba2np8arrayobj18_ol_array_allocate12_3clocals_3e4implB2v5B42c8tJTIeFIjxB2IKSgI4CrvQClcaMQ5hEEUSJJgA_3dEN29typeref_5b_3cclass_20_27numba4core5types8npytypes14Array_27_3e_5dExj,8,8
	.type	.const.pickledata.ba289d81f05c7020f3477c15734804df65abe209.23,@object
	.p2align	4, 0x0
.const.pickledata.ba289d81f05c7020f3477c15734804df65abe209.23:
	.ascii	"\200\004\225K\000\000\000\000\000\000\000\214\bbuiltins\224\214\013MemoryError\224\223\224\214'Allocation failed (probably too large).\224\205\224N\207\224."
	.size	.const.pickledata.ba289d81f05c7020f3477c15734804df65abe209.23, 86

	.type	.const.pickledata.ba289d81f05c7020f3477c15734804df65abe209.sha1.24,@object
	.p2align	4, 0x0
.const.pickledata.ba289d81f05c7020f3477c15734804df65abe209.sha1.24:
	.ascii	"\272(\235\201\360\\p \363G|\025sH\004\337e\253\342\t"
	.size	.const.pickledata.ba289d81f05c7020f3477c15734804df65abe209.sha1.24, 20

	.type	.const.picklebuf.ba289d81f05c7020f3477c15734804df65abe209.22,@object
	.p2align	4, 0x0
.const.picklebuf.ba289d81f05c7020f3477c15734804df65abe209.22:
	.quad	.const.pickledata.ba289d81f05c7020f3477c15734804df65abe209.23
	.long	86
	.zero	4
	.quad	.const.pickledata.ba289d81f05c7020f3477c15734804df65abe209.sha1.24
	.quad	0
	.long	0
	.zero	4
	.size	.const.picklebuf.ba289d81f05c7020f3477c15734804df65abe209.22, 40

	.section	".note.GNU-stack","",@progbits
