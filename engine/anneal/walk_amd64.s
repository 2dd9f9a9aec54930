//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Line for line the draw and try of walk.go, which say what is going on.

// func drawAssembly(s *state, batch []move)
TEXT ·drawAssembly(SB), NOSPLIT, $0-32
	MOVQ s+0(FP), DI
	MOVQ batch_base+8(FP), SI
	MOVQ batch_len+16(FP), CX
	MOVQ state_random(DI), R8
	MOVQ state_movable(DI), R9
	MOVQ $0xa0761d6478bd642f, R10
	MOVQ $0xe7037ed1a0b428db, R11

next:
	ADDQ    R10, R8
	MOVQ    R8, AX
	XORQ    R11, AX
	MULQ    R8
	XORQ    AX, DX                                      // random
	MOVL    DX, AX
	SHRQ    $32, DX
	MOVL    DX, move_chance(SI)
	IMULQ   R9, AX                                      // pick
	MOVL    AX, BX
	SHRQ    $32, AX
	MOVL    (state_choices+choice_token)(DI)(AX*8), DX
	MOVL    DX, move_a(SI)
	MOVWLZX (state_choices+choice_partners)(DI)(AX*8), DX
	MOVWLZX (state_choices+choice_next)(DI)(AX*8), AX
	IMULQ   DX, BX
	SHRQ    $32, BX
	ADDQ    AX, BX                                      // second
	MOVL    state_ring(DI)(BX*4), DX
	MOVL    DX, move_b(SI)
	ADDQ    $move__size, SI
	DECQ    CX
	JNE     next

	MOVQ R8, state_random(DI)
	RET

// func tryAssembly(s *state, batch []move) int
TEXT ·tryAssembly(SB), NOSPLIT, $24-40
	MOVQ   s+0(FP), DI
	MOVQ   batch_base+8(FP), SI
	MOVQ   batch_len+16(FP), AX
	IMUL3Q $move__size, AX, AX
	ADDQ   SI, AX
	MOVQ   AX, end-8(SP)
	MOVQ   $(const_presentBits*0x0001000100010001), AX
	MOVQ   AX, present-16(SP)
	MOVQ   $(1-(1<<32)), AX
	MOVQ   AX, bothWays-24(SP)
	MOVQ   state_cost(DI), R14

next:
	MOVBLZX (move_a+0)(SI), R8  // band
	MOVBLZX (move_a+1)(SI), R9  // stack
	MOVWLZX (move_a+2)(SI), R10 // number
	MOVBLZX (move_b+0)(SI), R11
	MOVBLZX (move_b+1)(SI), R12
	MOVWLZX (move_b+2)(SI), R13

	MOVWLZX state_tallies(DI)(R8*2), AX
	MOVWLZX state_tallies(DI)(R9*2), BX
	MOVWLZX state_tallies(DI)(R11*2), CX
	MOVWLZX state_tallies(DI)(R12*2), DX
	SHLQ    $16, BX
	SHLQ    $32, CX
	SHLQ    $48, DX
	ORQ     BX, AX
	ORQ     DX, CX
	ORQ     CX, AX                       // before

	MOVL  state_places(DI)(R13*4), BX
	MOVL  state_places(DI)(R10*4), CX
	SUBQ  CX, BX
	IMULQ bothWays-24(SP), BX         // shift

	MOVQ    AX, CX
	LEAQ    (AX)(BX*1), DX
	ANDQ    present-16(SP), CX
	ANDQ    present-16(SP), DX
	POPCNTQ CX, CX
	POPCNTQ DX, DX
	SUBQ    DX, CX             // delta

	MOVL move_chance(SI), DX
	SUBQ (state_thresholds+8*const_maxDelta)(DI)(CX*8), DX
	SARQ $63, DX                                           // passes

	ANDQ DX, BX
	ADDL BX, state_places(DI)(R10*4)
	SUBL BX, state_places(DI)(R13*4)
	ADDQ BX, AX                       // after
	MOVW AX, state_tallies(DI)(R8*2)
	SHRQ $16, AX
	MOVW AX, state_tallies(DI)(R9*2)
	SHRQ $16, AX
	MOVW AX, state_tallies(DI)(R11*2)
	SHRQ $16, AX
	MOVW AX, state_tallies(DI)(R12*2)

	ADDQ $move__size, SI
	ANDQ DX, CX
	ADDQ CX, R14
	JEQ  done
	CMPQ SI, end-8(SP)
	JNE  next

done:
	MOVQ R14, state_cost(DI)
	MOVQ SI, AX
	SUBQ batch_base+8(FP), AX
	XORL DX, DX
	MOVL $move__size, CX
	DIVL CX
	MOVQ AX, ret+32(FP)
	RET
